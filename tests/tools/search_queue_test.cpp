#include "tools/search_queue.hpp"

#include "support/support.hpp"

namespace jevcore::test {
namespace {

class Searches : public testing::Test {
protected:
  Searches() {
    for (schedule::CallId id = 1; id <= 5; ++id) {
      queue.add(id, [this, id] { started.push_back(id); });
    }
  }

  tools::SearchQueue queue;
  std::vector<schedule::CallId> started;
};

TEST_F(Searches, WaitUntilAnEarlierOneEnds) {
  EXPECT_THAT(started, testing::ElementsAre(1, 2, 3));
  queue.remove(2);
  EXPECT_THAT(started, testing::ElementsAre(1, 2, 3, 4));
}

TEST_F(Searches, ThatProveSmallMakeRoomAtOnce) {
  queue.note_held(1, 0);
  queue.note_held(2, 0);
  EXPECT_EQ(started.size(), 5);
}

TEST_F(Searches, ThatEndWhileWaitingNeverStart) {
  queue.remove(4);
  queue.remove(1);
  EXPECT_THAT(started, testing::ElementsAre(1, 2, 3, 5));
}

}  // namespace
}  // namespace jevcore::test
