#include "io/inbox.hpp"
#include "io/stream_reader.hpp"
#include "io/worker.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <thread>

namespace jevcore::test {
namespace {

TEST(Threads, WhatAWorkerPostsArrivesOnceAndInOrder) {
  const auto inbox = std::make_shared<io::Inbox>();
  int next = 0;
  io::Worker worker;
  for (int n = 0; n < 2000; ++n) {
    worker.run([inbox, n, &next] { inbox->post([n, &next] { EXPECT_EQ(n, next++); }); });
  }
  while (next < 2000) {
    inbox->wait(never);
    inbox->run_tasks();
  }
}

TEST(Threads, APostEndsASleepThatIsNotTheInboxsOwn) {
  io::Inbox inbox;
  io::Inbox elsewhere;
  std::jthread poster;
  bool ran = false;
  inbox.wait_in(
      [&] {
        poster = std::jthread([&] { inbox.post([&] { ran = true; }); });
        elsewhere.wait(never);
      },
      [&] { elsewhere.post([] {}); });
  inbox.run_tasks();
  EXPECT_TRUE(ran);
}

TEST(Threads, WaitingOnASilentStreamEndsWithAPostOrAtItsTime) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const auto inbox = std::make_shared<io::Inbox>();
  io::StreamReader reader(io::File::open("/dev/fd/" + std::to_string(ends[0])).value(), inbox);
  io::Worker worker;
  int answered = 0;
  for (int asked = 1; asked <= 2000; ++asked) {
    worker.run([inbox, &answered] { inbox->post([&answered] { ++answered; }); });
    while (answered < asked) {
      reader.wait(never);
      inbox->run_tasks();
    }
  }
  // A ring that came too late for its sleep may end one more, but must not end them all.
  int waits = 0;
  for (const Time until = Clock::now() + Millis(20); Clock::now() < until; ++waits) {
    reader.wait(until);
  }
  EXPECT_LE(waits, 2);
  const auto chunk = reader.take();
  EXPECT_TRUE(chunk.bytes.empty() && !chunk.last);
  close(ends[0]);
  close(ends[1]);
}

TEST(Threads, AStreamArrivesWholeAndOnlyABoundedWayAhead) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  const auto inbox = std::make_shared<io::Inbox>();
  io::StreamReader reader(io::File::open("/dev/fd/" + std::to_string(ends[0])).value(), inbox);
  std::string sent;
  for (int n = 0; n < 300'000; ++n) {
    sent += std::to_string(n);
  }
  const std::jthread writer([&] {
    EXPECT_EQ(write(ends[1], sent.data(), sent.size()), sent.size());
    close(ends[1]);
  });
  std::string received;
  for (bool last = false; !last;) {
    reader.wait(never);
    inbox->run_tasks();
    std::this_thread::sleep_for(Millis(2));
    const auto chunk = reader.take();
    EXPECT_LE(chunk.bytes.size(), 200'000);
    received += chunk.bytes;
    last = chunk.last;
  }
  close(ends[0]);
  EXPECT_TRUE(received == sent);
}

}  // namespace
}  // namespace jevcore::test
