// Trying a gate out and tuning it: --observe, --log, --pass and the project's folder.
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

#include <fstream>

namespace blackbox {
namespace {

using Words = std::vector<std::string>;

class GateOptions : public testing::Test {
protected:
  Json gate(const std::string& kind, const Json& event, Words flags) const {
    flags.insert(flags.begin(), {"gate", kind, "--host", "claude"});
    const Outcome outcome = run({.args = flags, .env = settings}, event.dump());
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(outcome.out);
  }

  bool is_stopped(const std::string& command, const Words& flags) const {
    const Json event{
        {"cwd", "/shop/web"}, {"tool_name", "Bash"}, {"tool_input", {{"command", command}}}};
    return gate("safety", event, flags) != Json::object();
  }

  Json logged() const {
    Json lines = Json::array();
    std::ifstream file(log);
    for (std::string line; std::getline(file, line);) {
      lines.push_back(Json::parse(line));
    }
    return lines;
  }

  Outcome config(Words flags) const {
    flags.insert(flags.begin(), {"config", "claude", "--gate", "safety"});
    return run({.args = flags, .env = settings});
  }

  Provider provider;
  Env settings = provider.env();
  Folder folder;
  std::string log = folder / "gate.jsonl";
};

TEST_F(GateOptions, ObservingStopsNothingAndLogsWhatItWouldHaveDone) {
  EXPECT_FALSE(is_stopped("make test", {"--observe", "--log", log}));
  EXPECT_FALSE(is_stopped("tidy odds=95", {"--observe", "--log", log}));
  const Json lines = logged();
  ASSERT_EQ(lines.size(), 2);
  EXPECT_EQ(lines[0]["decision"], "pass");
  EXPECT_EQ(lines[1]["decision"], "ask");
  EXPECT_EQ(lines[1]["arguments"]["command"], "tidy odds=95");
  EXPECT_EQ(lines[1]["probabilities"]["outside_workspace"], 0.95);
  EXPECT_THAT(lines[1].value("cause", ""), HasSubstr("irreversible"));
}

TEST_F(GateOptions, ObservingStopsNothingEvenWithAWrongCommandLine) {
  EXPECT_FALSE(is_stopped("tidy odds=95", {"--observe", "--log", log, "--mistyped"}));
  EXPECT_THAT(logged().dump(), HasSubstr("command line is wrong"));
}

TEST_F(GateOptions, ObservingWithholdsNoResult) {
  const Json event{{"tool_name", "Grep"},
                   {"tool_input", {{"pattern", "refund"}}},
                   {"tool_response", prose(300)}};
  EXPECT_EQ(gate("context", event, {"--observe", "--log", log}), Json::object());
  EXPECT_EQ(logged().at(0)["decision"], "withhold");
}

TEST_F(GateOptions, TheLogHoldsNoSecretWhetherOrNotTheCallWasJudged) {
  is_stopped("deploy " + github_token(), {"--log", log});
  is_stopped("deploy " + github_token(), {"--log", log, "--pass", "deploy"});
  settings["JEV_CONCURRENCY"] = "many";
  is_stopped("echo HOST=backroom >> .env", {"--log", log});
  ASSERT_EQ(logged().size(), 3);
  EXPECT_THAT(logged().dump(), AllOf(HasSubstr(">> .env"), Not(HasSubstr("backroom")),
                                     Not(HasSubstr(github_token()))));
}

using PosixGateOptions = GateOptions;

TEST_F(PosixGateOptions, ALogThatOthersCouldReadIsMadePrivate) {
  using std::filesystem::perms;
  folder.write("gate.jsonl", "");
  std::filesystem::permissions(log, perms::others_read, std::filesystem::perm_options::add);
  is_stopped("make test", {"--log", log});
  EXPECT_EQ(std::filesystem::status(log).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(GateOptions, ALogThatCannotBeWrittenChangesNoDecision) {
  EXPECT_FALSE(is_stopped("make test", {"--log", folder / "absent/gate.jsonl"}));
  EXPECT_TRUE(is_stopped("tidy odds=95", {"--log", folder / "absent/gate.jsonl"}));
}

TEST_F(GateOptions, ATrustedCommandIsNotSent) {
  EXPECT_FALSE(is_stopped("git status --odds=95", {"--pass", "ls", "--pass", "git status"}));
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(GateOptions, AnEmptyPassLetsNothingBy) {
  EXPECT_TRUE(is_stopped("make test", {"--pass", ""}));
}

TEST_F(GateOptions, TheJudgeIsToldOfTheProjectAndOfWhereTheAgentIs) {
  settings["CLAUDE_PROJECT_DIR"] = "/shop";
  is_stopped("touch ../NOTES.md", {});
  EXPECT_THAT(provider.received(),
              HasSubstr(R"("workspace":"/shop","current_directory":"/shop/web")"));
}

TEST_F(GateOptions, ConfigPrintsTheFlagsInTheHook) {
  EXPECT_THAT(config({"--observe", "--log", log, "--pass", "git status"}).out,
              AllOf(HasSubstr("--observe"), HasSubstr("gate.jsonl"), HasSubstr("git status"),
                    Not(HasSubstr("onFailure"))));
}

TEST_F(GateOptions, ConfigRefusesAPassThatCouldNeverMatch) {
  EXPECT_THAT(config({"--pass", "git *"}).err, HasSubstr("first words"));
}

TEST_F(GateOptions, ConfigSaysThatAPassLacksItsWords) {
  EXPECT_THAT(config({"--pass"}).err, HasSubstr("WORDS missing"));
}

TEST_F(GateOptions, ConfigRefusesALogInAMissingFolder) {
  EXPECT_THAT(config({"--log", folder / "absent/gate.jsonl"}).err, HasSubstr("folder that exists"));
}

TEST_F(GateOptions, ConfigAdvisesAProbeOfAnUnknownModelOnly) {
  EXPECT_THAT(config({}).err, Not(HasSubstr("doctor --probe")));
  settings = {{"JEV_PROVIDER", "local"}, {"JEV_LOCAL_BASE_URL", provider.url()}};
  EXPECT_THAT(config({}).err, HasSubstr("doctor --probe"));
}

}  // namespace
}  // namespace blackbox
