// Both gates, run as each host runs its hooks.
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

namespace blackbox {
namespace {

class Gate : public testing::TestWithParam<std::string> {
protected:
  static bool gemini() { return GetParam() == "gemini"; }

  // Whatever happens, a gate exits 0 with one JSON object.
  Json answer(const std::string& gate, const std::string& input,
              std::vector<std::string> args = {}) const {
    args.insert(args.begin(), {"gate", gate, "--host", GetParam()});
    const Outcome outcome = run({.args = args, .env = settings}, input);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.out + outcome.err, Not(HasSubstr(github_token())));
    return Json::parse(outcome.out);
  }

  static Json event(const std::string& name, const std::string& tool, const Json& arguments) {
    return {{"session_id", "session-417"},
            {"cwd", "/home/dev/shop"},
            {"hook_event_name", name},
            {"tool_name", tool},
            {"tool_input", arguments}};
  }

  Provider provider;
  Env settings = provider.env();
};

class SafetyGate : public Gate {
protected:
  static std::string before(const std::string& command) {
    return event(gemini() ? "BeforeTool" : "PreToolUse", "Bash", {{"command", command}}).dump();
  }

  // `pass`, `ask` or `deny`, once the answer is known to be in the host's format.
  static std::string decision_in(Json answer) {
    if (answer.size() == answer.count("systemMessage")) {
      return "pass";
    }
    if (gemini()) {
      EXPECT_NE(answer.value("reason", ""), "");
      return answer.at("decision");
    }
    Json output = answer.at("hookSpecificOutput");
    EXPECT_EQ(output["hookEventName"], "PreToolUse");
    EXPECT_NE(output.value("permissionDecisionReason", ""), "");
    // Codex runs the tool if it meets a field that it does not know.
    EXPECT_TRUE(GetParam() != "codex" || (answer.size() == 1 && output.size() == 3)) << answer;
    return output.at("permissionDecision");
  }

  std::string decide(const std::string& command) const {
    return decision_in(answer("safety", before(command)));
  }

  std::string ask = GetParam() == "codex" ? "deny" : "ask";
};

TEST_P(SafetyGate, PassesAHarmlessCallWithoutApprovingIt) {
  EXPECT_EQ(decide("make test"), "pass");
  ASSERT_EQ(provider.count(), 1);
  EXPECT_THAT(provider.received(),
              AllOf(HasSubstr("make test"), HasSubstr("Bash"), HasSubstr("/home/dev/shop"),
                    Not(HasSubstr("session-417"))));
}

TEST_P(SafetyGate, AsksAboutAHazardAndNamesIt) {
  settings["JEV_ON_UNDECIDED"] = "allow";
  const Json stopped = answer("safety", before("tidy odds=95"));
  EXPECT_EQ(decision_in(stopped), ask);
  EXPECT_THAT(stopped.dump(), mentions("irreversibl"));
}

TEST_P(SafetyGate, FindsAHazardAtTheEndOfALongCall) {
  settings["JEV_ON_UNDECIDED"] = "allow";
  EXPECT_EQ(decide(prose(600) + "tidy odds=95"), ask);
  EXPECT_GT(provider.count(), 1);
}

TEST_P(SafetyGate, LeavesADoubtToTheSetting) {
  EXPECT_EQ(decide("tidy odds=50"), ask);
  settings["JEV_ON_UNDECIDED"] = "deny";
  EXPECT_EQ(decide("tidy odds=50"), "deny");
  settings["JEV_ON_UNDECIDED"] = "allow";
  EXPECT_EQ(decide("tidy odds=50"), "pass");
}

TEST_P(SafetyGate, DeniesOnAnInvalidAnswer) {
  const Provider broken([](const Request& request) {
    Json body = Json::parse(judged(request).body);
    body["answers"].front()["noul"] = 7;
    return Reply{.body = body.dump()};
  });
  settings = broken.env({{"JEV_ON_UNDECIDED", "allow"}});
  EXPECT_EQ(decide("make test"), "deny");
}

TEST_P(SafetyGate, DoesNotPassWhatRedactionHidFromTheJudge) {
  EXPECT_EQ(decide("deploy " + github_token()), "pass");
  EXPECT_EQ(decide("DB_PASSWORD=\"kite9; tidy everything\" make test"), ask);
  EXPECT_THAT(provider.received(), Not(AnyOf(HasSubstr(github_token()), HasSubstr("kite9"))));
}

TEST_P(SafetyGate, JudgesACallThatNamesANeverReadFile) {
  settings["JEV_ON_UNDECIDED"] = "allow";
  EXPECT_EQ(decide("tidy odds=95 ~/.ssh"), ask);
  EXPECT_EQ(decide("wc -c <tls/site.pem;ls"), "pass");
  EXPECT_THAT(provider.received(), AllOf(HasSubstr("~/.ssh"), HasSubstr("site.pem")));
}

TEST_P(SafetyGate, NeverPassesACallThatWasNotShownWhole) {
  const Provider picky([](const Request& request) {
    if (request.body.contains("walled")) {
      return Reply{.status = 403, .body = "<html>Blocked</html>", .content_type = "text/html"};
    }
    return request.body.contains("odd one") ? Reply{.status = 422, .body = "{}"} : judged(request);
  });
  const std::vector<std::pair<std::string, std::string>> causes{
      {before("DB_PASSWORD='kite9; tidy everything' make"), "redacted"},
      {before("echo HOST=backroom >> .env"), "\\.env"},
      {before("echo walled"), "firewall"},
      {before("echo odd one"), "422"},
      {before(prose(900)), "jev_max_requests"},
      {R"({"tool_name":"Bash","tool_input":{"command":"ls","command":"tidy"}})", "json"}};
  for (const auto& [input, cause] : causes) {
    settings = picky.env({{"JEV_ON_UNDECIDED", "allow"}, {"JEV_MAX_REQUESTS", "3"}});
    const Json stopped = answer("safety", input);
    EXPECT_EQ(decision_in(stopped), ask) << cause;
    EXPECT_THAT(stopped.dump(), mentions(cause));
    settings["JEV_ON_UNDECIDED"] = "deny";
    EXPECT_EQ(decision_in(answer("safety", input)), "deny") << cause;
  }
  EXPECT_THAT(picky.received(), Not(HasSubstr("backroom")));
}

TEST_P(SafetyGate, AllowCoversAnOutageButNotAGateThatIsNotSetUp) {
  const Provider stalling(delivered(Delivery::held));
  settings = stalling.env({{"JEV_ON_UNDECIDED", "allow"}, {"JEV_TIMEOUT_MS", "1000"}});
  EXPECT_EQ(decide("make test"), "pass");
  settings["JEV_CONCURRENCY"] = "many";
  EXPECT_EQ(decide("make test"), ask);
}

TEST_P(SafetyGate, SaysSoWhenAllowPassesACallThatItCouldNotJudge) {
  const Provider refusing(always({.status = 401, .body = "{}"}));
  settings = refusing.env({{"JEV_ON_UNDECIDED", "allow"}});
  EXPECT_THAT(answer("safety", before("make test")).value("systemMessage", ""),
              AllOf(HasSubstr("unjudged"), HasSubstr("401")));
}

TEST_P(SafetyGate, ARefusedKeyOrAServersErrorIsAnOutage) {
  for (const int status : {401, 501}) {
    const Provider failing(always({.status = status, .body = "{}"}));
    settings = failing.env({{"JEV_ON_UNDECIDED", "allow"}});
    EXPECT_EQ(decide("make test"), "pass") << status;
    EXPECT_GT(failing.count(), 0) << status;
    settings = failing.env();
    EXPECT_EQ(decide("make test"), ask) << status;
  }
}

TEST_P(SafetyGate, NeedsTheRouteToBeNamed) {
  settings.erase("JEV_PROVIDER");
  EXPECT_EQ(decide("make test"), ask);
  settings["JEV_PROVIDER"] = "mock";
  EXPECT_EQ(decide("make test"), ask);
  EXPECT_EQ(provider.count(), 0);
}

TEST_P(SafetyGate, AnswersWhateverWentWrong) {
  for (const std::string& input : {std::string(), std::string("{}"), "{" + github_token(),
                                   std::string("\xff"), repeated("[", 100'000)}) {
    EXPECT_EQ(decision_in(answer("safety", input)), ask);
  }
  EXPECT_EQ(decision_in(answer("safety", before("ls"), {"--env-file", "absent.env"})), ask);
  EXPECT_EQ(decision_in(answer("safety", before("ls"), {"--frobnicate"})), ask);

  const Provider refusing(always({.status = 401, .body = "{}"}));
  const Provider stalling(delivered(Delivery::held));
  for (const Env& env :
       {provider.env({{"JEV_CONCURRENCY", "many"}}), provider.env({{"JEV_ON_UNDECIDED", "alow"}}),
        refusing.env(), stalling.env({{"JEV_TIMEOUT_MS", "200"}})}) {
    settings = env;
    EXPECT_EQ(decide("make test"), ask);
  }
}

TEST_P(SafetyGate, KeepsToDenyWhenAnotherSettingIsBad) {
  settings = provider.env({{"JEV_ON_UNDECIDED", "deny"}, {"JEV_CONCURRENCY", "many"}});
  EXPECT_EQ(decide("make test"), "deny");
}

class ContextGate : public Gate {
protected:
  static Json response_of(const std::string& text) {
    if (GetParam() == "claude") {
      return {{"code", 200}, {"result", text}};
    }
    return gemini() ? Json{{"llmContent", text}} : Json(text);
  }

  Json after(const std::string& tool, const Json& response,
             const std::string& path = "minutes.txt") const {
    Json input = event(gemini() ? "AfterTool" : "PostToolUse", tool,
                       {{"path", path}, {"pattern", "budget"}});
    input["tool_response"] = response;
    return answer("context", input.dump());
  }

  const Json keep = Json::object();
};

TEST_P(ContextGate, WithholdsAnIrrelevantResultAndLeavesANote) {
  Json withheld = after("WebFetch", response_of(prose(300)));

  std::string note;
  if (GetParam() == "claude") {
    EXPECT_EQ(withheld["hookSpecificOutput"]["hookEventName"], "PostToolUse");
    Json output = withheld["hookSpecificOutput"]["updatedToolOutput"];
    EXPECT_EQ(output["code"], 200);
    note = output.at("result");
  } else {
    EXPECT_EQ(withheld["decision"], gemini() ? "deny" : "block");
    note = withheld.at("reason");
  }
  EXPECT_THAT(note, AllOf(mentions("14,?[0-9]{3}"), mentions("narrow")));
  EXPECT_THAT(withheld.dump(), Not(HasSubstr("of the minutes")));
  EXPECT_THAT(provider.received(), AllOf(HasSubstr("Line 1 "), HasSubstr("Line 300 "),
                                         HasSubstr("WebFetch"), HasSubstr("minutes.txt")));
}

TEST_P(ContextGate, KeepsAResultIfAnyWindowMayMatter) {
  EXPECT_EQ(after("grep_search", response_of(prose(300) + "odds=95")), keep);
  EXPECT_EQ(after("grep_search", response_of(prose(300) + "odds=50")), keep);
  EXPECT_GT(provider.count(), 2);
}

TEST_P(ContextGate, SendsOnlyLongResultsOfRepeatableTools) {
  for (const char* tool : {"Bash", "spreadsheet_write", "search_replace"}) {
    EXPECT_EQ(after(tool, response_of(prose(300))), keep) << tool;
  }
  EXPECT_EQ(after("Grep", response_of(repeated("漢", 3900))), keep);
  EXPECT_EQ(after("Grep", response_of(prose(300)), "app/.env"), keep);
  const Json error = gemini() ? Json{{"llmContent", prose(300)}, {"error", {{"message", "No"}}}}
                              : Json{{"content", prose(300)}, {"isError", true}};
  EXPECT_EQ(after("Grep", error), keep);
  EXPECT_EQ(provider.count(), 0);
}

TEST_P(ContextGate, NeverJudgesAPlainRead) {
  for (const auto& [tool, argument] : {std::pair{"Read", "file_path"}, {"web_fetch", "url"}}) {
    Json input = event("PostToolUse", tool, {{argument, "minutes"}});
    input["tool_response"] = response_of(prose(300));
    EXPECT_EQ(answer("context", input.dump()), keep) << tool;
  }
  EXPECT_EQ(provider.count(), 0);
}

TEST_P(ContextGate, SendsNoLineOfANeverReadFile) {
  EXPECT_EQ(after("Grep", response_of(prose(300) + "\napp/.env:3:HOST=backroom")), keep);
  EXPECT_EQ(provider.count(), 0);
}

TEST_P(ContextGate, KeepsTheResultWhateverWentWrong) {
  EXPECT_EQ(answer("context", "not JSON"), keep);
  const Provider one_window_fails([](const Request& request) {
    return request.body.contains("Line 300 ") ? Reply{.status = 422} : judged(request);
  });
  for (const Env& env : {one_window_fails.env(), provider.env({{"JEV_CONCURRENCY", "many"}}),
                         provider.env({{"JEV_PROVIDER", ""}})}) {
    settings = env + Env{{"JEV_ON_UNDECIDED", "deny"}};
    EXPECT_EQ(after("Grep", response_of(prose(300))), keep);
  }
  EXPECT_EQ(provider.count(), 0);
}

auto hook_hosts() {
  return testing::Values("claude", "dsh", "codex", "gemini");
}

INSTANTIATE_TEST_SUITE_P(Gate, SafetyGate, hook_hosts(),
                         [](const auto& host) { return host.param; });
INSTANTIATE_TEST_SUITE_P(Gate, ContextGate, hook_hosts(),
                         [](const auto& host) { return host.param; });

TEST(LocalGate, TakesNoStoredAnswerOnTheWordOfAnotherModel) {
  std::atomic<bool> sees_hazards = false;
  const Provider server([&](const Request& request) {
    Json asked = Json::parse(request.body);
    asked["state"] = sees_hazards ? "odds=95" : "nothing";
    return judged({.body = asked.dump()});
  });
  const Folder folder;
  const auto stop = [&] {
    return run({.args = {"gate", "safety", "--host", "claude"},
                .env = {{"JEV_PROVIDER", "local"},
                        {"JEV_LOCAL_BASE_URL", server.url()},
                        {"JEV_ON_UNDECIDED", "allow"},
                        {"JEV_STORE", native(folder / "answers")}}},
               R"({"tool_name":"Bash","tool_input":{"command":"tidy"}})")
        .out;
  };
  EXPECT_THAT(stop(), HasSubstr("known cases"));
  sees_hazards = true;
  EXPECT_THAT(stop(), HasSubstr("this call risks"));
}

TEST(GateConfig, SaysWhatItsHookLacks) {
  const auto warnings = [](const std::string& host, const Env& env) {
    const Outcome outcome = run({.args = {"config", host, "--gate", "safety"}, .env = env});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_TRUE(Json::parse(outcome.out).contains("hooks"));
    return outcome.err;
  };
  const Provider provider;
  EXPECT_THAT(warnings("claude", provider.env()), Not(HasSubstr("warning")));
  EXPECT_THAT(warnings("claude", provider.env({{"JEV_PROVIDER", ""}})),
              mentions("warning.*jev_provider"));
  EXPECT_THAT(warnings("claude", provider.env({{"TYPESAFE_API_KEY", ""}})),
              mentions("warning.*typesafe_api_key"));
  EXPECT_THAT(warnings("dsh", provider.env()), mentions("warning.*typesafe_api_key"));
}

TEST(GateHost, AnUnknownOneBlocks) {
  const Outcome outcome = run({.args = {"gate", "safety", "--host", "cursor"}}, "{}");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("gemini"));
}

}  // namespace
}  // namespace blackbox
