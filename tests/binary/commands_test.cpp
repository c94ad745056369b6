// ask, rank and check from a shell: exit codes, --json, --dry-run and input files.
#include "binary/support/workspace.hpp"

namespace blackbox {
namespace {

class Commands : public Workspace {
protected:
  Commands() { folder.write("root/questions.json", ask_about("")["questions"].dump()); }

  Outcome command(const std::vector<std::string>& args, const std::string& input = "") const {
    return run({.args = args, .env = settings, .directory = root}, input);
  }

  Outcome check(const std::string& evidence) const {
    return command({"check", "--claim", "It rained.", "--evidence", "-"}, evidence);
  }

  // One use of each command, reading standard input.
  static std::vector<std::vector<std::string>> each_with(const std::vector<std::string>& more) {
    std::vector<std::vector<std::string>> uses{
        {"ask", "--questions", "questions.json", "--state", "-"},
        {"ask", "--questions", "questions.json", "--items", "-"},
        {"rank", "--query", "which?", "--candidates", "-"},
        {"check", "--claim", "It rained.", "--evidence", "-"}};
    for (auto& args : uses) {
      args.insert(args.end(), more.begin(), more.end());
    }
    return uses;
  }

  Env settings = provider.env();
};

TEST_F(Commands, AScriptGetsAFailureAsJsonWithoutTheKey) {
  const Outcome outcome =
      command({"check", "--claim", "c", "--evidence", typesafe_key(), "--json"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(Json::parse(outcome.out).value("error", ""),
              AllOf(HasSubstr("[redacted"), Not(HasSubstr(typesafe_key()))));
}

TEST_F(Commands, AScriptGetsAUsageErrorAsJson) {
  const Outcome outcome = command({"rank", "--query", "q", "--mistyped", "--json"});
  EXPECT_THAT(Json::parse(outcome.out).value("error", ""), HasSubstr("--mistyped"));
}

TEST_F(Commands, CheckExitsByItsVerdict) {
  const std::map<std::string, std::pair<int, std::string>> cases{
      {"odds=95", {0, "supported"}},
      {"against=95", {1, "contradicted"}},
      {"odds=95 against=95", {3, "conflicted"}},
      {"odds=55", {3, "undecided"}},
      {"silence", {3, "insufficient"}}};
  for (const auto& [evidence, expected] : cases) {
    const Outcome outcome = check(evidence);
    EXPECT_EQ(outcome.status, expected.first) << evidence;
    EXPECT_THAT(outcome.out, mentions(expected.second));
  }
}

TEST_F(Commands, APathInBracketsIsAPath) {
  add({"[slug]/a.txt", "slug/b.txt"});
  EXPECT_EQ(command({"rank", "--query", "[which]", "[slug]"}).status, 0);
  EXPECT_THAT(sent(), ElementsAre("[slug]/a.txt"));
  EXPECT_THAT(provider.received(), HasSubstr(R"("[which]")"));
}

TEST_F(Commands, APrivateKeyIsKeptInWhenItsLinesAreEntries) {
  std::string line;
  while (line.size() < 64) {
    line += "aB3dE6gH";
  }
  const std::string armour = std::string(" PRIVATE") + " KEY-----\n";
  const std::string log = "-----BEGIN" + armour + line + "\n" + line + "\n-----END" + armour;
  for (const auto& args : each_with({})) {
    EXPECT_THAT(command(args, log).err, HasSubstr("private-key"));
  }
  EXPECT_THAT(provider.received(), Not(HasSubstr(line)));
}

TEST_F(Commands, AFileWithBareCarriageReturnsHasLines) {
  EXPECT_EQ(check("one\rtwo\r").status, 3);
  EXPECT_THAT(provider.received(), HasSubstr(R"("one\ntwo\n")"));
}

TEST_F(Commands, TheReportAndTheReceiptGoToStderr) {
  for (const auto& args : each_with({})) {
    const Outcome outcome = command(args, "odds=95");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, testing::StartsWith("[jevcore] provider=live"));
    EXPECT_THAT(lines_of(outcome.err).back(),
                AllOf(HasSubstr("1 request"),
                      HasSubstr(std::to_string(provider.requests().back().body.size()))));
    EXPECT_THAT(outcome.out, Not(HasSubstr("[jevcore]")));
  }
}

TEST_F(Commands, SyntheticAnswersPassOnlyWhenAskedFor) {
  for (const auto& args : each_with({})) {
    SCOPED_TRACE(args[0] + " " + args[3]);
    settings = {};
    const Outcome unasked = command(args, "text");
    EXPECT_EQ(unasked.status, 3);
    EXPECT_THAT(unasked.err, mentions("synthetic"));
    settings = {{"JEV_PROVIDER", "mock"}};
    EXPECT_EQ(command(args, "text").status, args[0] == "check" ? 3 : 0);
  }
}

TEST_F(Commands, FailuresAndIncompleteResultsExitTwo) {
  const Provider refusing(always({.status = 401, .body = R"({"detail":"Who is this?"})"}));
  const Provider silent(always({.body = R"({"model":"jev-loopback","answers":{}})"}));
  for (const auto& args : each_with({})) {
    SCOPED_TRACE(args[0] + " " + args[3]);
    settings = refusing.env();
    const Outcome refused = command(args, "text");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.out + refused.err, HasSubstr("TYPESAFE_API_KEY"));
    settings = silent.env();
    EXPECT_EQ(command(args, "text").status, 2);
  }
}

TEST_F(Commands, UsageErrorsExitTwoAndNameTheFault) {
  folder.write("root/broken.json", "{\n\"q\": {\n\"type\": noul}}");
  folder.write("root/latin.txt", "fine\ncaf\xE9\n");
  const std::map<std::string, std::vector<std::string>> cases{
      {"judge", {"judge"}},
      {"--frobnicate", {"--frobnicate"}},
      {"--evidence", {"check", "--claim", "It rained."}},
      {"claim", {"check", "--claim", "", "--evidence", "questions.json"}},
      {"absent\\.txt", {"check", "--claim", "It rained.", "--evidence", "absent.txt"}},
      {"absent\\.env", {"doctor", "--env-file", "absent.env"}},
      {"--state.*--items|--items.*--state", {"ask", "--questions", "questions.json"}},
      {"standard input", {"ask", "--questions", "-", "--state", "-"}},
      {"broken\\.json.*line 3", {"ask", "--questions", "broken.json", "--state", "-"}},
      {"latin\\.txt.*(utf-8.*line 2|line 2.*utf-8)",
       {"rank", "--query", "which?", "--candidates", "latin.txt"}},
      {"--candidates", {"rank", "--query", "which?"}},
      {"top", {"rank", "--query", "which?", "--candidates", "-", "--top", "-1"}},
      {"claude-desktop", {"config", "emacs"}}};
  for (const auto& [fault, args] : cases) {
    const Outcome outcome = command(args, "text");
    EXPECT_EQ(outcome.status, 2) << fault;
    EXPECT_THAT(outcome.out + outcome.err, mentions(fault));
  }
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(Commands, HelpWorksWhateverTheSettings) {
  settings = {{"JEV_PROVIDER", "nonsense"}};
  for (const std::string name : {"ask", "rank", "check", "doctor", "config", "gate"}) {
    const Outcome outcome = command({name, "--help"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, HasSubstr("jevcore-mcp " + name));
  }
  EXPECT_THAT(command({"--version"}).out, mentions("[0-9]+\\.[0-9]+\\.[0-9]+"));
}

TEST_F(Commands, JsonIsTheToolsResult) {
  const std::vector<std::pair<std::string, Json>> calls{
      {"jev_ask", ask_about("odds=95")},
      {"jev_rank", {{"query", "which?"}, {"candidates", {"odds=95"}}}},
      {"jev_check", {{"claim", "It rained."}, {"evidence", "odds=95"}}}};
  auto uses = each_with({"--json"});
  uses.erase(uses.begin() + 1);
  Host host(settings);
  for (size_t use = 0; use < uses.size(); ++use) {
    Json printed = Json::parse(command(uses[use], "odds=95").out);
    Json returned = host.result(calls[use].first, calls[use].second);
    // Only a command's candidates come from a file.
    if (printed.contains("ranking")) {
      EXPECT_EQ(printed["ranking"][0].erase("line"), 1);
    }
    EXPECT_EQ(printed.erase("latencyMs"), returned.erase("latencyMs"));
    EXPECT_EQ(printed, returned);
  }
}

TEST_F(Commands, DryRunPrintsExactlyWhatWouldBeSent) {
  settings["JEV_MAX_STATE_CHARS"] = "2000";
  for (auto args : each_with({"--dry-run"})) {
    SCOPED_TRACE(args[0] + " " + args[3]);
    const std::string input = github_token() + "\n" + prose(args[3] == "--state" ? 5 : 60);
    const Provider fresh;
    settings["TYPESAFE_BASE_URL"] = fresh.url();

    const Outcome dry = command(args, input);
    EXPECT_EQ(dry.status, 0);
    EXPECT_EQ(fresh.count(), 0);
    EXPECT_THAT(dry.out, AllOf(HasSubstr("[redacted:"), Not(HasSubstr(github_token()))));

    args.pop_back();
    command(args, input);
    std::vector<std::string> bodies;
    std::ranges::transform(fresh.requests(), std::back_inserter(bodies), &Request::body);
    EXPECT_THAT(lines_of(dry.out), testing::UnorderedElementsAreArray(bodies));
  }
}

TEST_F(Commands, AStateFileIsJsonOnlyIfItIsAnObjectOrArray) {
  const std::map<std::string, Json> states{{"\xEF\xBB\xBF{\"a\": 1}\r\n", {{"a", 1}}},
                                           {"[1, 2]", {1, 2}},
                                           {"42", "42"},
                                           {"[INFO] started", "[INFO] started"}};
  for (const auto& [content, state] : states) {
    EXPECT_EQ(command(each_with({})[0], content).status, 0);
    EXPECT_EQ(provider.requests().back().state(), state);
  }
}

TEST_F(Commands, ALogThatLooksLikeJsonIsAListOfLines) {
  const std::string log = "[2026-01-05] started\n{worker 1} odds=95\n\"GET /\" 200\n[3]\n";
  const Outcome outcome = command(each_with({"--json"})[2], log);
  Json result = Json::parse(outcome.out);
  EXPECT_EQ(result["total"], 4);
  EXPECT_EQ(result["ranking"][0]["candidate"], "{worker 1} odds=95");
}

TEST_F(Commands, RankPrintsEveryCandidateUnlessTop) {
  const std::string input = prose(150) + "the best, odds=95\n";
  const std::string all = command(each_with({})[2], input).out;
  EXPECT_THAT(lines_of(all), testing::Contains(HasSubstr("of the minutes")).Times(150));
  EXPECT_LT(all.find("the best"), all.find("of the minutes"));

  const std::string top = command(each_with({"--top", "3"})[2], input).out;
  EXPECT_THAT(lines_of(top), testing::Contains(HasSubstr("of the minutes")).Times(2));
}

TEST_F(Commands, RankReadsPathsWithoutRootsButNotWhatIsNeverRead) {
  add({"docs/文.md", "docs/site.pem", "../outside.txt"});
  const Outcome outcome = command({"rank", "--query", "哪个？", "docs", "../outside.txt"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, HasSubstr("文.md"));
  EXPECT_EQ(provider.requests().at(0).state()["query"], "哪个？");

  EXPECT_EQ(command({"rank", "--query", "which?", "docs/site.pem"}).status, 2);
  EXPECT_THAT(sent(), UnorderedElementsAre("docs/文.md", "../outside.txt"));
}

TEST_F(Commands, SkillPrintsTheServersResource) {
  Host host;
  Json resource = host.reply(host.request("resources/read", {{"uri", "skill://jevcore/SKILL.md"}}));
  EXPECT_EQ(command({"skill"}).out, resource["result"]["contents"][0]["text"].get<std::string>());
}

}  // namespace
}  // namespace blackbox
