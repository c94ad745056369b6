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
    EXPECT_THAT(error_of(open().keep({}, {})), HasSubstr("STORE"));
    EXPECT_TRUE(files() == before);
  }

  io::Path folder = io::Path(testing::TempDir()) / fmt::format("jevcore-store-{}", getpid());
  io::Path path = folder / "answers.db";
};

TEST_F(StoreFile, IsSharedPrivateAndOneFileAtRest) {
  {
    auto first = open();
    auto second = open();
    ASSERT_TRUE(first.keep({1}, {.model = "one"}));
    ASSERT_TRUE(second.keep({2}, {.model = "two"}));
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

TEST_F(StoreFile, AnAnswerReplacesARefusalAndIsNeverReplaced) {
  auto answers = open();
  for (const Kept& kept : {Kept{Kept::Kind::too_long}, Kept{.model = "first"},
                           Kept{.model = "second"}, Kept{Kept::Kind::blocked}}) {
    ASSERT_TRUE(answers.keep({1}, kept));
  }
  EXPECT_EQ(model_in(answers, {1}), "first");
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
  EXPECT_TRUE(open().keep({1}, {}));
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
  ASSERT_TRUE(open().keep({1}, {}));
  run_sql("PRAGMA user_version = 2");
  expect_refused("upgrade");
}

TEST_F(StoreFile, NeedsAFileInAFolderThatExists) {
  path = folder;
  EXPECT_THAT(error_of(open().inspect()), HasSubstr("not a regular file"));
  path = folder / "missing" / "answers.db";
  EXPECT_THAT(error_of(open().inspect()), HasSubstr("folder does not exist"));
}

}  // namespace
}  // namespace jevcore::test
