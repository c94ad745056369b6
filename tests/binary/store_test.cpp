// What a server leaves of its store, however it ends.
#include "binary/support/folder.hpp"
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

#include <csignal>
#include <filesystem>

namespace blackbox {
namespace {

class SignalStore : public testing::Test {
protected:
  SignalStore() { host.result("jev_ask", ask_about("text")); }

  bool is_one_file() const {
    return std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 1;
  }

  void expect_one_whole_file() {
    EXPECT_TRUE(is_one_file());
    EXPECT_EQ(Host(env).result("jev_ask", ask_about("text"))["egress"]["cached"], 1);
  }

  Folder folder;
  Provider provider;
  Env env = provider.env({{"JEV_STORE", native(folder / "answers.db")}});
  Host host{env};
};

TEST_F(SignalStore, AnIdleServerKeepsOneWholeFile) {
  host.process.wait_until("the log to go", [&] { return is_one_file(); });
  expect_one_whole_file();
}

TEST_F(SignalStore, ATerminatedServerLeavesOneWholeFile) {
  host.process.signal(SIGTERM);
  EXPECT_EQ(host.process.wait(), 128 + SIGTERM);
  expect_one_whole_file();
}

TEST_F(SignalStore, AServerWhoseHostHasGoneLeavesOneWholeFile) {
  host.process.close_output();
  EXPECT_EQ(host.process.wait(), 0);
  expect_one_whole_file();
}

}  // namespace

}  // namespace blackbox
