#include "store/answer_store.hpp"

#include "store/sqlite.hpp"
#include "support/support.hpp"

#include <unistd.h>

#include <map>

namespace jevcore::test {
namespace {

class StoreFile : public testing::Test {
protected:
  using Access = store::AnswerStore::Access;
  using Kept = schedule::KeptReply;

  void SetUp() override { std::filesystem::create_directory(folder); }
  void TearDown() override { std::filesystem::remove_all(folder); }

  store::AnswerStore open(Access access = Access::write) const { return {path, access, "STORE"}; }

  static std::string model_in(store::AnswerStore& answers, const Digest& digest) {
    return answers.find(digest).value().value_or(Kept{.model = "(none)"}).model;
  }

  static Result<void> write(store::AnswerStore& answers, const Digest& digest, const Kept& kept) {
    answers.keep(digest, kept);
    return answers.advance(Clock::now());
  }
  Result<void> write_once(const Digest& digest, const Kept& kept) const {
    auto answers = open();
    return write(answers, digest, kept);
  }

  /// Another program's transaction, for as long as the result lives.
  store::Database locked(const std::string& kind) const {
    auto database = store::open_database(path, SQLITE_OPEN_READWRITE).value();
    EXPECT_TRUE(store::execute(database, "BEGIN " + kind));
    return database;
  }

  void run_sql(const std::string& sql) const {
    const auto database = store::open_database(path, SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
    ASSERT_TRUE(store::execute(database.value(), sql));
  }

  /// Every file in the folder, with its bytes.
  std::map<std::string, std::string> files() const {
    std::map<std::string, std::string> found;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      std::ostringstream bytes;
      bytes << std::ifstream(entry.path()).rdbuf();
      found[entry.path().filename()] = bytes.str();
    }
    return found;
  }

  void expect_refused(const std::string& reason) const {
    const auto before = files();
    EXPECT_THAT(error_of(open().inspect()), HasSubstr(reason));
    EXPECT_THAT(error_of(open().find({})), HasSubstr(reason));
    EXPECT_THAT(error_of(write_once({}, {})), HasSubstr("STORE"));
    EXPECT_TRUE(files() == before);
  }

  io::Path folder = io::Path(testing::TempDir()) / fmt::format("jevcore-store-{}", getpid());
  io::Path path = folder / "answers.db";
};

TEST_F(StoreFile, IsSharedPrivateAndOneFileAtRest) {
  {
    auto first = open();
    auto second = open();
    ASSERT_TRUE(write(first, {1}, {.model = "one"}));
    ASSERT_TRUE(write(second, {2}, {.model = "two"}));
    EXPECT_EQ(model_in(first, {2}) + model_in(second, {1}), "twoone");
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      EXPECT_EQ(entry.status().permissions(), std::filesystem::perms(0600)) << entry.path();
    }
  }
  const auto at_rest = files();
  EXPECT_EQ(at_rest.size(), 1);
  {
    auto later = open();
    EXPECT_EQ(model_in(later, {1}), "one");
    EXPECT_EQ(model_in(later, {3}), "(none)");
  }
  EXPECT_TRUE(files() == at_rest);
}

TEST_F(StoreFile, ARefusalNeverReplacesAnAnswer) {
  auto answers = open();
  for (const Kept& kept : {Kept{Kept::Kind::too_long}, Kept{.model = "first"},
                           Kept{.model = "second"}, Kept{Kept::Kind::blocked}}) {
    ASSERT_TRUE(write(answers, {1}, kept));
  }
  EXPECT_EQ(model_in(answers, {1}), "second");
}

TEST_F(StoreFile, IsNotMadeByLookingOrReading) {
  auto answers = open(Access::read);
  EXPECT_TRUE(open().inspect());
  EXPECT_EQ(model_in(answers, {1}), "(none)");
  EXPECT_THAT(files(), IsEmpty());
}

TEST_F(StoreFile, MayStartEmpty) {
  std::ofstream(path) << "";
  EXPECT_TRUE(open().inspect());
  EXPECT_TRUE(write_once({1}, {}));
}

TEST_F(StoreFile, TextIsLeftAlone) {
  std::ofstream(path) << "x";
  expect_refused("not a store");
}

TEST_F(StoreFile, AnotherProgramsDatabaseIsLeftAlone) {
  run_sql("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)");
  expect_refused("not a store");
}

TEST_F(StoreFile, ALaterVersionIsLeftAlone) {
  ASSERT_TRUE(write_once({1}, {}));
  run_sql("PRAGMA user_version = 2");
  expect_refused("upgrade");
}

TEST_F(StoreFile, NeedsAFileInAFolderThatExists) {
  path = folder;
  EXPECT_THAT(error_of(open().inspect()), HasSubstr("not a regular file"));
  path = folder / "missing" / "answers.db";
  EXPECT_THAT(error_of(open().inspect()), HasSubstr("folder does not exist"));
}

TEST_F(StoreFile, IsOneFileOnceIdle) {
  auto answers = open();
  ASSERT_TRUE(write(answers, {1}, {.model = "one"}));
  EXPECT_GT(files().size(), 1);
  ASSERT_TRUE(answers.advance(answers.next_wake()));
  EXPECT_EQ(files().size(), 1);
  EXPECT_EQ(answers.next_wake(), never);
}

TEST_F(StoreFile, ALockIsReportedAsBusy) {
  ASSERT_TRUE(write_once({1}, {}));
  const auto lock = locked("EXCLUSIVE");
  EXPECT_TRUE(open().find({1}).error().is_busy);
}

TEST_F(StoreFile, WhatALockKeptOutIsWrittenLater) {
  ASSERT_TRUE(write_once({1}, {}));
  auto lock = locked("IMMEDIATE");
  auto answers = open();
  ASSERT_TRUE(write(answers, {2}, {.model = "two"}));
  EXPECT_THAT(error_of(answers.close({})), HasSubstr("locked"));
  lock.reset();
  ASSERT_TRUE(answers.advance(answers.next_wake()));
  auto later = open();
  EXPECT_EQ(model_in(later, {2}), "two");
}

TEST_F(StoreFile, AKilledProcessesLogServesItsOwnFileAndNoOther) {
  const auto restore = [&](const std::map<std::string, std::string>& saved) {
    for (const auto& [name, bytes] : saved) {
      std::ofstream(folder / name) << bytes;
    }
  };
  ASSERT_TRUE(write_once({1}, {.model = "one"}));
  const auto killed = [&] {
    auto answers = open();
    EXPECT_TRUE(write(answers, {2}, {.model = "two"}));
    return files();
  }();
  ASSERT_TRUE(write_once({3}, {.model = "three"}));
  const auto checked_out = files();
  const auto models = [&] {
    auto answers = open();
    return model_in(answers, {2}) + model_in(answers, {3});
  };

  restore(killed);
  EXPECT_EQ(models(), "two(none)");
  restore(killed);
  restore(checked_out);
  EXPECT_EQ(models(), "twothree");
}

}  // namespace
}  // namespace jevcore::test
