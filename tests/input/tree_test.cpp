#include "input/tree.hpp"

#include "support/support.hpp"

#include <sys/inotify.h>
#include <unistd.h>

#include <array>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <map>
#include <string>
#include <vector>

namespace jevcore::test {
namespace {

using Names = std::vector<std::string>;

class Trees : public testing::Test {
protected:
  Trees() { std::filesystem::create_directories(root); }
  ~Trees() override {
    std::error_code error;
    std::filesystem::remove_all(top, error);
  }

  void write(const std::string& name, std::string_view text) const {
    std::filesystem::create_directories((root / name).parent_path());
    std::ofstream(root / name, std::ios::binary) << text;
  }

  void add(const Names& names) const {
    for (const std::string& name : names) {
      write(name, "text\n");
    }
  }

  /// A file that takes no room on the disk.
  void add_sparse(const std::string& name, std::string_view start, std::size_t bytes) const {
    write(name, start);
    std::filesystem::resize_file(root / name, bytes);
  }

  Result<input::Tree> all(const Names& paths, const Names& exclude = {}) const {
    return input::read_all({paths, exclude}, mebibyte, access, stop);
  }

  Result<input::Tree> likeliest(std::string_view query, std::size_t most_bytes) const {
    return input::read_likeliest({{"."}}, query, most_bytes, access, stop);
  }

  static Names names_in(const Result<input::Tree>& tree) {
    if (!tree) {
      return {tree.error().message};
    }
    Names names;
    names.reserve(tree->files.size());
    for (const auto& file : tree->files) {
      names.push_back(file.path);
    }
    return names;
  }

  static std::map<std::string, Names> skipped_in(const Result<input::Tree>& tree) {
    std::map<std::string, Names> by_reason;
    for (const auto& group : tree.value().skipped.groups) {
      by_reason[group.reason] = group.paths;
    }
    return by_reason;
  }

  io::Path top = std::filesystem::canonical(testing::TempDir()) / fmt::format("tree-{}", getpid());
  io::Path root = top / "root";
  io::FileAccess access{.roots = {root, top / "second"}};
  std::atomic<bool> stop;
};

TEST_F(Trees, FilesComeOnceInTheOrderOfThePathsAndThenByName) {
  add({"a.md", "z.diff", "logs/b.log", "logs/a.log", "logs/old/c.log"});
  std::filesystem::create_symlink("z.diff", root / "link.diff");
  EXPECT_THAT(names_in(all({"z.diff", "logs/*.{log,txt}", "."})),
              ElementsAre("z.diff", "logs/a.log", "logs/b.log", "a.md", "logs/old/c.log"));
}

TEST_F(Trees, NoFolderIsListedTwiceAndAnExcludedOneNotAtAll) {
  add({"src/a.c", "src/deep/b.h", "src/vendor/c.c"});
  const int watcher = inotify_init1(IN_NONBLOCK);
  std::map<int, std::string> watched;
  for (const char* folder : {"src", "src/deep", "src/vendor"}) {
    // The system merges equal events in a row, so the closing is watched too.
    watched[inotify_add_watch(watcher, (root / folder).c_str(), IN_OPEN | IN_CLOSE)] = folder;
  }

  const auto found =
      io::find_files({"src/deep", "{src,.}/**/*.{c,h,md}", "src", "."}, {"vendor"}, access, stop);

  EXPECT_EQ(found.value().files.size(), 2);
  std::array<char, 4096> events{};
  const auto size = read(watcher, events.data(), events.size());
  close(watcher);
  Names opened;
  for (ssize_t at = 0; at < size;) {
    inotify_event event{};
    std::memcpy(&event, &events.at(at), sizeof event);
    if (event.len == 0 && (event.mask & IN_OPEN) != 0) {
      opened.push_back(watched.at(event.wd));
    }
    at += static_cast<ssize_t>(sizeof event + event.len);
  }
  EXPECT_THAT(opened, ElementsAre("src", "src/deep"));
}

TEST_F(Trees, ExcludeFollowsTheHabitsOfGitignore) {
  add({"a.lock", "build", "src/[id]/p.ts", "src/b.lock", "src/build/c.o", "src/vendor/d.c"});
  const Names everything = names_in(all({"."}));
  const std::map<std::string, Names> removed{{"vendor", {"src/vendor/d.c"}},
                                             {"**/vendor/**", {"src/vendor/d.c"}},
                                             {"./src/vendor/", {"src/vendor/d.c"}},
                                             {(root / "src/vendor").string(), {"src/vendor/d.c"}},
                                             {"../root/src/v*", {"src/vendor/d.c"}},
                                             {"*.lock", {"a.lock", "src/b.lock"}},
                                             {"./*.lock", {"a.lock"}},
                                             {"src/*.{lock,md}", {"src/b.lock"}},
                                             {"build", {"build", "src/build/c.o"}},
                                             {"build/", {"src/build/c.o"}},
                                             {"/build", {"build"}},
                                             {"src/[id]", {"src/[id]/p.ts"}},
                                             {"root", {}},
                                             {"**/root/**", {}},
                                             {"vend", {}},
                                             {"", {}}};
  for (const auto& [pattern, gone] : removed) {
    Names kept = everything;
    std::erase_if(kept,
                  [&](const std::string& name) { return std::ranges::count(gone, name) > 0; });
    EXPECT_EQ(names_in(all({"."}, {pattern})), kept) << pattern;
    EXPECT_EQ(names_in(all(everything, {pattern})), kept) << pattern << ", with files named";
  }
  EXPECT_THAT(error_of(all({"."}, {"!vendor"})), HasSubstr("without the !"));
}

TEST_F(Trees, ExcludeAlsoStartsAtANamedFolderWhereverThatIs) {
  add({"../second/a.c", "../second/gen/x/b.c", "../second/lib/vendor/c.c"});
  const std::string second = top / "second";
  EXPECT_THAT(names_in(all({second}, {"gen/x", "vendor"})), ElementsAre(second + "/a.c"));
  EXPECT_THAT(names_in(all({second + "/gen/x/b.c"}, {"**/gen/**"})), IsEmpty());
}

TEST_F(Trees, ALinkDoesNotBringInWhatIsExcluded) {
  add({"a.c", "vendor/b.c"});
  std::filesystem::create_symlink("vendor/b.c", root / "b.c");
  EXPECT_THAT(names_in(all({".", "b.c"}, {"vendor"})), ElementsAre("a.c"));
}

TEST_F(Trees, WhatIsSkippedComesWithItsReasonAndTheFirstFewNames) {
  add({"a.c", ".1", ".2", ".3", ".4/b.c", ".named", "site.pem", "vendor/c.c", "vendor/d.c"});
  write("image.png", std::string("\x89PNG\0", 5));
  add_sparse("large.bin", "", io::max_file_bytes + 1);
  std::filesystem::create_symlink("vendor", root / "door");

  const auto tree = all({".", "**/*", ".named"}, {"vendor/"});

  EXPECT_THAT(names_in(tree), ElementsAre("a.c", ".named"));
  EXPECT_EQ(tree.value().skipped.count, 9);
  EXPECT_EQ(skipped_in(tree),
            (std::map<std::string, Names>{{"hidden", {".1", ".2", ".3"}},
                                          {"may hold credentials", {"site.pem"}},
                                          {"excluded", {"vendor"}},
                                          {"a link that is not followed", {"door"}},
                                          {"not UTF-8 text", {"image.png"}},
                                          {"larger than 4 MiB", {"large.bin"}}}));
}

TEST_F(Trees, AllThatIsPassedOverIsUnreadExceptGitMediaAndWhatIsExcluded) {
  add({"a.log", ".git/config", ".results", ".cover.PNG", ".shots.png/a.txt", "a.pem", "b.lock"});
  write("latin.log", "caf\xE9\n");
  write("clip.mp4", std::string(3, '\0'));
  write("clip.ts", std::string(3, '\0'));
  add_sparse("large.log", "text\n", io::max_file_bytes + 1);
  EXPECT_EQ(all({"."}, {"*.lock"}).value().skipped.unread,
            (std::map<std::string, std::string>{{".results", "hidden"},
                                                {".shots.png", "hidden"},
                                                {"a.pem", "may hold credentials"},
                                                {"clip.ts", "not UTF-8 text"},
                                                {"large.log", "larger than 4 MiB"},
                                                {"latin.log", "not UTF-8 text"}}));
}

TEST_F(Trees, AFileNamedInAnExcludedFolderIsUnread) {
  add({"a.md", "build/test.log"});
  EXPECT_THAT(all({".", "build/test.log"}, {"build"}).value().skipped.describe_unread(),
              HasSubstr("build/test.log (named, but in an excluded folder)"));
}

TEST_F(Trees, ARankingRepairsAStrayByte) {
  write("a.c",
        "/* by Ren\xE9"
        "e */\r\nint retry;\r\n");
  EXPECT_EQ(likeliest("retry", mebibyte).value().files.at(0).text,
            "/* by Ren\uFFFDe */\nint retry;\n");
}

TEST_F(Trees, ARankingDoesNotTakeAnotherEncodingOrAPdfForText) {
  write("cyrillic.txt", repeat("\xEE\xF8\xE8\xE1\xEA\xE0 ", 9));
  write("report.dat", "%PDF-1.4\n%\xE2\n" + repeat("1 0 obj\n", 99));
  EXPECT_EQ(likeliest("query", mebibyte).value().skipped.unread.size(), 2);
}

TEST_F(Trees, EvidenceOverTheLimitIsRefused) {
  write("many/a.log", std::string(mebibyte, 'a'));
  EXPECT_TRUE(all({"many"}));
  write("many/b.log", "b");
  EXPECT_THAT(error_of(all({"many"})), HasSubstr("the limit"));
}

TEST_F(Trees, AnEncodingAppliesToEveryFile) {
  write("a.txt", "caf\xE9");
  const auto tree = input::read_all({{"."}, {}, "windows-1252"}, mebibyte, access, stop);
  EXPECT_EQ(tree.value().files.at(0).text, "café");
}

TEST_F(Trees, OfTooMuchTextTheLikeliestFilesAreKeptInWalkOrder) {
  const std::string filler = repeat("The chart is drawn and saved.\n", 100);
  for (const char* name : {"a.txt", "b.txt", "c.txt", "retry_delay.txt"}) {
    write(name, filler);
  }
  write("m.txt", filler + "int retryDelay();");

  const auto tree = likeliest("the delay before a retry", 2 * filler.size() + 100);

  EXPECT_THAT(names_in(tree), ElementsAre("m.txt", "retry_delay.txt"));
  EXPECT_EQ(tree.value().total, 5);
  EXPECT_EQ(tree.value().files.at(0).index, 3);
  EXPECT_EQ(tree.value().files.at(1).text, filler);
  EXPECT_THAT(names_in(likeliest("the delay before a retry", 3 * filler.size() + 100)),
              ElementsAre("a.txt", "m.txt", "retry_delay.txt"));
  EXPECT_EQ(names_in(likeliest("retry", 5 * filler.size() + 100)).size(), 5);
}

TEST_F(Trees, ALongFileIsJudgedByItsBestStretch) {
  const std::string filler = repeat("The chart is drawn and saved.\n", 2000);
  write("a_scattered.txt", "retry\n" + filler + "delay\n" + filler);
  write("b_together.txt", filler + "retry delay\n" + filler);
  EXPECT_THAT(names_in(likeliest("retry delay", 3 * filler.size())), ElementsAre("b_together.txt"));
}

TEST_F(Trees, TooLargeATreeIsRefusedAndTheLimitIsNamed) {
  for (std::size_t file = 0; file <= io::max_tree_bytes / io::max_file_bytes; ++file) {
    add_sparse(fmt::format("{}.txt", file), "", io::max_file_bytes);
  }
  EXPECT_THAT(error_of(likeliest("query", mebibyte)), HasSubstr("over 2048 MiB"));
  EXPECT_TRUE(io::find_files({"."}, {"0.txt"}, access, stop));
}

TEST_F(Trees, AStopEndsTheWalk) {
  add({"a.txt"});
  stop = true;
  EXPECT_EQ(error_of(all({"."})), "stopped");
}

TEST_F(Trees, SourceAndTemplatesNamedAfterCredentialsAreRead) {
  const Names names{"credentials.py",   "CredentialsProvider.java", "credentials/chain.go",
                    "credentials.d.ts", "docs/credentials.md",      "credentials.example.json",
                    ".env.example",     ".env.local.sample",        "credentials.json.template",
                    "id_rsa.pub",       "id_rsa_test.go",           "cache.key/index.js"};
  add(names);
  EXPECT_EQ(names_in(all(names)), names);
  EXPECT_TRUE(all({"credentials"}));
  EXPECT_TRUE(std::ranges::none_of(names, io::is_never_read_path));
}

TEST_F(Trees, FilesThatHoldCredentialsAreNot) {
  for (const char* name :
       {"credentials", "credentials.json", "Credentials.YML", "credentials.json.bak",
        "credentials.prod", "credentials.json:a.py", ".credentials.json", "gcp-credentials.json",
        ".env.local.php", ".env.example.local", ".envs/production", ".ssh/example.py", "id_rsa.old",
        "example.pem"}) {
    add({name});
    EXPECT_THAT(error_of(all({name})), HasSubstr("never read")) << name;
    EXPECT_TRUE(io::is_never_read_path(name)) << name;
  }
  EXPECT_THAT(names_in(all({"."})), IsEmpty());
}

}  // namespace
}  // namespace jevcore::test
