// The tools' file arguments among links, pipes, devices and git repositories.
#include "binary/support/workspace.hpp"

#include <pty.h>
#include <sys/stat.h>

namespace blackbox {
namespace {

class PosixFiles : public Workspace {
protected:
  void link(const std::string& name, const std::string& target) const {
    std::filesystem::create_symlink(target, root + "/" + name);
  }
};

TEST_F(PosixFiles, ALinkWithinTheRootIsFollowed) {
  add({"docs/a.txt"});
  link("shortcut.txt", "docs/a.txt");
  Host(env()).result("jev_check", checking("shortcut.txt"));
  EXPECT_THAT(sent(), ElementsAre("docs/a.txt"));
}

TEST_F(PosixFiles, TheRootMayItselfBeALink) {
  add({"a.txt"});
  link("../alias", root);
  Host host(provider.env({{"JEV_FILE_ROOTS", folder / "alias"}}));
  for (const std::string& path : {std::string("a.txt"), folder / "alias/a.txt", root + "/a.txt"}) {
    EXPECT_EQ(host.result("jev_rank", ranking_of({path}))["total"], 1) << path;
  }
}

TEST_F(PosixFiles, ALinkCannotLeaveTheRoot) {
  add({"a.txt", "../outside/b.txt", "../c.txt"});
  link("file.txt", "../outside/b.txt");
  link("door", folder / "outside");
  Host host(env());

  for (const char* path : {"file.txt", "door/b.txt", "door/../c.txt"}) {
    expect_refused(host, path, "jev_file_roots|no such|not exist");
  }
  for (const char* path : {".", "**/*.txt", "door", "door/*", "*/b.txt"}) {
    host.reply(host.start("jev_rank", ranking_of({path})));
  }
  EXPECT_THAT(sent(), ElementsAre("a.txt"));
}

TEST_F(PosixFiles, ALinkCannotRenameWhatIsNeverRead) {
  add({"a.txt", ".env", ".ssh/config"});
  const std::string settings = folder.write("root/settings", "# the text of <settings>\n");
  link("notes.txt", ".env");
  link("docs", ".ssh");
  link("options.txt", "settings");
  std::filesystem::create_hard_link(settings, root + "/twin.txt");
  Host host(Launch{.args = {"--env-file", settings}, .env = env()});

  for (const char* path : {"notes.txt", "docs/config", "options.txt", "twin.txt"}) {
    expect_refused(host, path, "never|env-file");
  }
  host.result("jev_rank", ranking_of({"."}));
  EXPECT_THAT(sent(), ElementsAre("a.txt"));
}

TEST_F(PosixFiles, NeitherAColonNorALinkedFolderHidesAName) {
  add({"a.txt", "host:443.key", "dot/ssh/config", ".hidden/b.txt"});
  link(".ssh", "dot/ssh");
  link("b.txt", ".hidden/b.txt");
  Host host(env());

  expect_refused(host, "host:443.key", "never");
  expect_refused(host, ".ssh/config", "never");
  host.result("jev_rank", ranking_of({"{.,absent}/*.{txt,key}"}));
  EXPECT_THAT(sent(), ElementsAre("a.txt"));
}

TEST_F(PosixFiles, LoopsAndDanglingLinksDoNotStopAWalk) {
  add({"docs/a.txt"});
  link("docs/up", "..");
  link("itself", "itself");
  link("dangling", "absent");
  Host host(env());

  EXPECT_EQ(host.result("jev_rank", ranking_of({"."}))["total"], 1);
  expect_refused(host, "itself", "link");
  expect_refused(host, "dangling", "no such|not exist|not found");
}

TEST_F(PosixFiles, APipeIsNotRead) {
  add({"a.txt"});
  checked(mkfifo((root + "/pipe.txt").c_str(), 0600), "mkfifo");
  Host host(env());

  expect_refused(host, "pipe.txt", "regular");
  Json result = host.result("jev_rank", ranking_of({"."}));
  EXPECT_EQ(result["total"], 1);
  EXPECT_EQ(result["skipped"], 1);
}

// A pseudo-terminal is the one device that a test can make without privileges.
TEST_F(PosixFiles, ADeviceIsNotRead) {
  int master = -1;
  int slave = -1;
  checked(openpty(&master, &slave, nullptr, nullptr, nullptr), "openpty");
  std::array<char, 64> name{};
  ASSERT_EQ(ttyname_r(slave, name.data(), name.size()), 0);
  const std::filesystem::path device = name.data();
  Host host(provider.env({{"JEV_FILE_ROOTS", device.parent_path()}}));

  expect_refused(host, device, "regular");
  close(slave);
  close(master);
}

TEST_F(PosixFiles, ANameThatIsNotUtf8DoesNotBreakTheReply) {
  add({"a.txt"});
  folder.write("root/caf\xE9.txt", "text");
  Json result = Host(env()).result("jev_rank", ranking_of({"."}));
  EXPECT_EQ(result["total"].get<int>() + result.value("skipped", 0), 2);
}

class PosixGit : public Workspace {
protected:
  void git(const std::string& repository, const std::vector<std::string>& args) const {
    run_tool("git", {.args = args, .directory = root + "/" + repository});
  }

  void rank(const std::vector<std::string>& paths) const {
    Host(env()).result("jev_rank", ranking_of(paths));
  }
};

TEST_F(PosixGit, WhatGitIgnoresIsPassedOver) {
  add({"a.txt", "debug.log", "keep.log", "tracked.log", "build/out.txt", "src/b.txt", "src/gen.txt",
       "private.txt", "日志 \"一\".log", "-n.txt"});
  git(".", {"init"});
  folder.write("root/.gitignore", "*.log\n!keep.log\n/build/\n");
  folder.write("root/src/.gitignore", "gen.txt\r\n");
  folder.write("root/.git/info/exclude", "private.txt\n");
  git(".", {"add", "--force", "tracked.log"});

  rank({"."});
  rank({"**/*.log", "**/*.txt", "src"});

  EXPECT_THAT(sent(),
              UnorderedElementsAre("a.txt", "keep.log", "tracked.log", "src/b.txt", "-n.txt"));
}

TEST_F(PosixGit, AnIgnoredFileIsReadWhenNamed) {
  add({"debug.log"});
  git(".", {"init"});
  folder.write("root/.gitignore", "*.log\n");
  rank({"debug.log"});
  EXPECT_THAT(sent(), ElementsAre("debug.log"));
}

TEST_F(PosixGit, AnIgnoredLogKeepsAClaimFromSupported) {
  folder.write("root/a.log", "odds=95");
  add({"b.log"});
  git(".", {"init"});
  folder.write("root/.gitignore", "b.log\n");
  Json result = Host(env()).result("jev_check", checking("*.log"));
  EXPECT_EQ(result["verdict"], "unknown");
  EXPECT_THAT(result.value("error", ""), HasSubstr("b.log (ignored by git)"));
}

TEST_F(PosixGit, AWorktreeInsideTheTreeIsRankedOnlyWhenNamed) {
  add({"a.txt"});
  git(".", {"init"});
  git(".", {"-c", "user.name=a", "-c", "user.email=a@example.test", "commit", "--allow-empty",
            "--message=first"});
  git(".", {"worktree", "add", "hotfix"});
  add({"hotfix/b.txt"});
  rank({"."});
  EXPECT_THAT(sent(), ElementsAre("a.txt"));
  rank({"hotfix"});
  EXPECT_THAT(sent(), ElementsAre("a.txt", "hotfix/b.txt"));
}

TEST_F(PosixGit, AFolderWhoseOwnRepositoryLiesElsewhereIsNoWorktree) {
  add({"library/a.txt"});
  git("library", {"init", "--separate-git-dir", folder / "modules"});
  rank({"."});
  EXPECT_THAT(sent(), ElementsAre("library/a.txt"));
}

// An empty ranking would read as "nothing here is relevant".
TEST_F(PosixGit, AFolderOfIgnoredFilesSaysWhyNothingWasRanked) {
  add({"build/out.txt"});
  git(".", {"init"});
  folder.write("root/.gitignore", "build/\n");
  Json result = Host(env()).result("jev_rank", ranking_of({"build"}));
  EXPECT_EQ(result["skipped"], 1);
  EXPECT_THAT(result.value("note", ""), mentions("ignore"));
  EXPECT_THAT(sent(), IsEmpty());
}

TEST_F(PosixGit, RulesFromAboveTheRootApply) {
  add({"a.txt", "debug.log"});
  git("..", {"init"});
  folder.write(".gitignore", "*.log\n");
  rank({"."});
  EXPECT_THAT(sent(), ElementsAre("a.txt"));
}

TEST_F(PosixGit, EachNestedRepositoryHasItsOwnRules) {
  add({"loose.log", "outer/a.log", "outer/a.tmp", "outer/inner/b.log", "outer/inner/b.tmp"});
  git("outer", {"init"});
  git("outer/inner", {"init"});
  folder.write("root/outer/.gitignore", "*.log\n");
  folder.write("root/outer/inner/.gitignore", "*.tmp\n");
  rank({"."});
  EXPECT_THAT(sent(), UnorderedElementsAre("loose.log", "outer/a.tmp", "outer/inner/b.log"));
}

// A server started from a git hook inherits these.
TEST_F(PosixGit, InheritedGitVariablesDoNotChangeTheRules) {
  add({"a.txt", "debug.log", "../other/b.txt"});
  git(".", {"init"});
  git("../other", {"init"});
  folder.write("root/.gitignore", "*.log\n");
  Host(env() + Env{{"GIT_DIR", folder / "other/.git"}, {"GIT_WORK_TREE", folder / "other"}})
      .result("jev_rank", ranking_of({"."}));
  EXPECT_THAT(sent(), ElementsAre("a.txt"));
}

TEST_F(PosixGit, ARepositoryRunsNothing) {
  add({"a.txt", "debug.log"});
  git(".", {"init"});
  folder.write("root/.gitignore", "*.log\n");
  git(".", {"add", "a.txt"});
  const std::string trace = folder / "ran";
  const auto script = [&](const std::string& name) {
    std::string path = folder.write("root/" + name, "#!/bin/sh\ntouch '" + trace + "'\n");
    std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    return path;
  };
  script(".git/hooks/post-index-change");
  git(".", {"config", "core.fsmonitor", script(".git/monitor")});
  // An empty entry in PATH means the working directory, which must not become the repository.
  script("git");

  Host(env() + Env{{"PATH", std::string(":") + secure_getenv("PATH")}})
      .result("jev_rank", ranking_of({"."}));

  EXPECT_THAT(sent(), ElementsAre("a.txt"));
  EXPECT_FALSE(std::filesystem::exists(trace));
  git(".", {"ls-files", "--others"});
  EXPECT_TRUE(std::filesystem::exists(trace)) << "plain git should have run the monitor";
}

TEST_F(PosixGit, IgnoredFilesStayUnsentWhenGitCannotAnswer) {
  add({"a.txt", "debug.log"});
  git(".", {"init"});
  folder.write("root/.gitignore", "*.log\n");
  folder.write("root/.git/index", "damaged");
  Host host(env());
  host.reply(host.start("jev_rank", ranking_of({"."})));
  EXPECT_THAT(sent(), Not(testing::Contains("debug.log")));
}

}  // namespace
}  // namespace blackbox
