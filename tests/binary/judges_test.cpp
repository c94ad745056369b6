// The routes that speak other protocols than System One.
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

namespace blackbox {
namespace {

Reply as_chat_server(const Request& request) {
  if (request.path == "/v1/models") {
    return {.body = R"({"data":[{"id":"smol:latest"},{"id":"tiny"}]})"};
  }
  if (request.path != "/v1/chat/completions") {
    return {.status = 404};
  }
  if (Json::parse(request.body).at("model") != "tiny") {
    return {.status = 404, .body = R"({"error":{"message":"model not found"}})"};
  }
  return {.body =
              R"({"choices":[{"message":{"content":"Yes"},"logprobs":{"content":[{"top_logprobs":[
      {"token":"Yes","logprob":-0.05},{"token":"No","logprob":-4}]}]}}]})"};
}

class Judges : public testing::Test {
protected:
  Env chat(const std::string& model = "tiny") const {
    return {{"JEV_PROVIDER", "chat"},
            {"JEV_CHAT_BASE_URL", server.url()},
            {"JEV_CHAT_MODEL", model},
            {"OPENAI_API_KEY", "for-another-route"}};
  }

  static Launch asking(const Env& env, const std::vector<std::string>& more) {
    Launch launch{.args = {"ask", "--question", "Which?", "--state", "-"}, .env = env};
    launch.args.insert(launch.args.end(), more.begin(), more.end());
    return launch;
  }

  Provider server{as_chat_server};
};

TEST_F(Judges, OpenAiGetsItsOwnKeyAtItsOwnPath) {
  Provider openai(
      always({.body = R"({"answers":[{"type":"predicate","name":"q","probability":0.9}]})"}));
  Host host(openai.env({{"JEV_PROVIDER", "openai"},
                        {"OPENAI_BASE_URL", openai.url() + "/v1"},
                        {"OPENAI_API_KEY", "its-own-key"}}));
  EXPECT_EQ(host.result("jev_ask", ask_about("text"))["answers"]["q"]["band"], "yes");
  EXPECT_EQ(openai.requests().at(0).path, "/v1/decisions");
  EXPECT_EQ(openai.requests().at(0).authorization, "Bearer its-own-key");
}

TEST_F(Judges, ChatAnswersWithNoKeyAndSaysThatItIsUncalibrated) {
  Host host(chat());
  EXPECT_EQ(host.result("jev_ask", ask_about("text"))["answers"]["q"]["band"], "yes");
  EXPECT_EQ(server.requests().back().authorization, "");
  EXPECT_THAT(host.process.err, AllOf(HasSubstr("egress=LOCAL"), HasSubstr("not calibrated")));
}

TEST_F(Judges, ADryRunShowsWhatChatIsSent) {
  const std::string shown = run(asking(chat(), {"--dry-run"}), "text").out;
  EXPECT_EQ(server.count(), 0);
  run(asking(chat(), {}), "text");
  EXPECT_EQ(shown, server.requests().back().body + "\n");
}

TEST_F(Judges, MoreOptionsThanChatCanReportAreRefusedUnsent) {
  std::vector<std::string> options;
  options.reserve(21);
  for (int i = 0; i < 21; ++i) {
    options.push_back("--option=o" + std::to_string(i));
  }
  EXPECT_THAT(run(asking(chat(), options), "text").err, HasSubstr("21 options"));
  EXPECT_EQ(server.count(), 0);
}

TEST_F(Judges, AProbeListsTheModelsWhenOursIsMissing) {
  for (const std::string model : {"absent", ""}) {
    const Outcome probed = run({.args = {"doctor", "--probe"}, .env = chat(model)});
    EXPECT_EQ(probed.status, 2);
    EXPECT_THAT(probed.out, HasSubstr("the server has: smol:latest, tiny"));
  }
}

TEST_F(Judges, DoctorPointsOutAKeyThatSelectsNothing) {
  EXPECT_THAT(run({.args = {"doctor"}, .env = {{"OPENAI_API_KEY", "for-another-route"}}}).out,
              AllOf(HasSubstr("Route: mock"), HasSubstr("JEV_PROVIDER=openai")));
}

}  // namespace

}  // namespace blackbox
