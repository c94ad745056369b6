// What a person sees, on a pseudo-terminal.
#include "binary/support/workspace.hpp"

namespace blackbox {
namespace {

class Terminal : public Workspace {
protected:
  std::string screen(const std::vector<std::string>& args, const std::string& input,
                     const Env& more = {}) const {
    const Env env = provider.env({{"TERM", "xterm-256color"}, {"LANG", "C.UTF-8"}}) + more;
    return run({.args = args, .env = env, .directory = root, .terminal = true}, input).out;
  }

  // Set the title, ring the bell, erase the screen in its one-character form, rub out, delete.
  std::string hostile =
      "\x1b]0;title\x07\xC2\x9B"
      "2J\x08\x7f";
  testing::Matcher<std::string> harmless = Not(mentions("\x1b]|\x07|\xC2\x9B|\x08|\x7f"));
  testing::Matcher<std::string> coloured = mentions("\x1b\\[[0-9;]*m");
  testing::Matcher<std::string> has_bar = mentions("██|####");
  std::vector<std::string> rank{"rank", "--query", "which?", "--candidates", "-"};
  std::vector<std::string> check{"check", "--claim", "It rained.", "--evidence", "-"};
};

TEST_F(Terminal, ProbabilitiesHaveBarsAndColour) {
  folder.write("root/questions.json", ask_about("")["questions"].dump());
  const std::vector<std::string> ask{"ask", "--questions", "questions.json", "--state", "-"};
  for (const auto& args : {ask, rank, check}) {
    EXPECT_THAT(screen(args, "odds=95"), has_bar);
    EXPECT_THAT(screen(args, "odds=95", {{"NO_COLOR", "1"}}), AllOf(has_bar, Not(coloured)));
  }
  EXPECT_THAT(screen(check, "odds=95"), coloured);
  EXPECT_THAT(screen(check, "odds=95", {{"NO_COLOR", ""}}), coloured);
}

TEST_F(Terminal, APipeGetsNeitherColourNorProgress) {
  const Outcome outcome =
      run({.args = rank, .env = provider.env({{"TERM", "xterm-256color"}})}, prose(500));
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.out + outcome.err, Not(mentions("\x1b|\r")));
}

TEST_F(Terminal, LongWorkShowsProgress) {
  Provider slow([](const Request& request) {
    std::this_thread::sleep_for(50ms);
    return judged(request);
  });
  EXPECT_THAT(screen(rank, prose(16 * 12), slow.env({{"JEV_CONCURRENCY", "1"}})),
              mentions("\r[^\n]*[0-9] ?(/|of) ?(12|192)"));
}

TEST_F(Terminal, ControlCharactersInInputAreEscaped) {
  const Json questions{
      {"id" + hostile,
       {{"type", "choice"}, {"instructions", "Which?"}, {"criteria", {"a" + hostile, "b"}}}},
      {"level", {{"type", "score"}, {"instructions", "How?"}, {"criteria", {hostile, "high"}}}}};
  folder.write("root/questions.json", questions.dump());
  folder.write("root/docs/name" + hostile, "text");
  const std::vector<std::vector<std::string>> uses{
      rank,
      {"rank", "--query", "which?", "--candidates", "-", "--json"},
      {"rank", "--query", "which?", "--candidates", "-", "--dry-run"},
      {"rank", "--query", "which?", "docs"},
      {"ask", "--questions", "questions.json", "--state", "-"},
      {"ask", "--questions", "questions.json", "--items", "-"},
      {"check", "--claim", "It rained.", "--evidence", "absent" + hostile},
      {"check", "--claim", "It rained.", "--evidence", "-", "--option" + hostile}};
  for (const auto& args : uses) {
    EXPECT_THAT(screen(args, "text " + hostile), AllOf(HasSubstr("title"), harmless))
        << testing::PrintToString(args);
  }
}

TEST_F(Terminal, ControlCharactersInSettingsAndLogsAreEscaped) {
  EXPECT_THAT(screen(check, "text " + hostile, {{"JEV_LOG_LEVEL", "debug"}}),
              AllOf(HasSubstr("title"), harmless));
  for (const char* variable : {"JEV_CONCURRENCY", "TYPESAFE_MODEL", "JEV_FILE_ROOTS"}) {
    EXPECT_THAT(screen(check, "text", {{variable, hostile + "x"}}), harmless) << variable;
    EXPECT_THAT(screen({"doctor"}, "", {{variable, hostile + "x"}}), harmless) << variable;
  }
}

TEST_F(Terminal, ControlCharactersFromTheProviderAreEscaped) {
  const Provider refusing(always({.status = 400, .body = Json{{"detail", hostile}}.dump()}));
  const Provider oddly_named([&](const Request& request) {
    Json body = Json::parse(judged(request).body);
    body["model"] = hostile;
    return Reply{.body = body.dump()};
  });
  EXPECT_THAT(screen(check, "text", refusing.env()), AllOf(HasSubstr("title"), harmless));
  for (const Provider* source : {&refusing, &oddly_named}) {
    EXPECT_THAT(screen(rank, "text", source->env()), harmless);
    EXPECT_THAT(screen({"doctor", "--probe"}, "", source->env()), harmless);
  }
}

TEST_F(Terminal, ACandidateCannotForgeARow) {
  const std::string shown = screen(rank, R"(["first\nforged row", "second\rforged row"])");
  EXPECT_THAT(shown, AllOf(HasSubstr("forged row"), Not(mentions("[\r\n]forged row"))));
}

}  // namespace
}  // namespace blackbox
