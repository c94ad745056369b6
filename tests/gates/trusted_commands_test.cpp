#include "gates/trusted_commands.hpp"

#include "support/support.hpp"

namespace jevcore::test {
namespace {

bool passes_unsent(const std::string& tool, const Json& arguments) {
  const std::vector<std::string> openings{"git status", "git  log", "make test", ""};
  return gates::is_trusted({tool, arguments}, openings);
}

bool passes_unsent(const std::string& command) {
  return passes_unsent("Bash", {{"command", command}});
}

TEST(TrustedCommands, ASimpleCommandThatStartsWithTheWordsPasses) {
  for (const char* command : {"git status", " git  status --short src/a_b.c ",
                              "git log --format=oneline HEAD~3..v1.2+x", "make test -j8"}) {
    EXPECT_TRUE(passes_unsent(command)) << command;
  }
}

TEST(TrustedCommands, OnlyWholeWordsMatch) {
  for (const char* command : {"", "git", "git statusx", "Git status", "sudo git status", "ls"}) {
    EXPECT_FALSE(passes_unsent(command)) << command;
  }
}

TEST(TrustedCommands, EveryByteOutsideTheListIsJudged) {
  std::string passed;
  for (int byte = 0; byte < 256; ++byte) {
    const char sign = static_cast<char>(byte);
    if (std::isalnum(byte) == 0 && passes_unsent(std::string("git status ") + sign + "x")) {
      passed += sign;
    }
  }
  EXPECT_EQ(passed, " +,-./:_");
}

TEST(TrustedCommands, AVariableOrAHomeFolderIsJudged) {
  for (const char* command : {"PAGER=tidy git log", "make test CC=tidy", "git status ~root",
                              "git log --output=~/a", "git log a,@b"}) {
    EXPECT_FALSE(passes_unsent(command)) << command;
  }
}

TEST(TrustedCommands, AnotherToolIsJudged) {
  EXPECT_FALSE(passes_unsent("mcp__remote__Bash", {{"command", "git status"}}));
}

TEST(TrustedCommands, AnArgumentThatCouldChangeWhatRunsIsJudged) {
  EXPECT_TRUE(passes_unsent("Bash", {{"command", "git status"}, {"description", "Look; $x"}}));
  for (const char* name : {"env", "workdir", "dir_path", "shell", "dangerouslyDisableSandbox"}) {
    EXPECT_FALSE(passes_unsent("Bash", {{"command", "git status"}, {name, "x"}})) << name;
  }
}

}  // namespace
}  // namespace jevcore::test
