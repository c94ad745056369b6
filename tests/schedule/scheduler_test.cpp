#include "schedule/scheduler.hpp"

#include "judge/simulation.hpp"

namespace jevcore::test {
namespace {

using Kind = provider::Failure::Kind;
using namespace std::chrono_literals;

TEST(Scheduler, KeepsEverySlotBusyAndNoMore) {
  Simulation sim;
  std::vector<std::size_t> progress;
  const auto id =
      sim.submit(sim.items(63), {.on_progress = [&](std::size_t done, std::size_t total) {
                   EXPECT_EQ(total, 63);
                   progress.push_back(done);
                 }});
  sim.run_until();
  EXPECT_EQ(sim.ends[id].receipt.latency, 8 * 200ms);
  EXPECT_EQ(sim.ends[id].receipt.input_tokens, 6300);
  EXPECT_EQ(sim.peak, 8);
  EXPECT_EQ(progress.size(), 63);
  EXPECT_EQ(std::ranges::adjacent_find(progress, std::greater_equal{}), progress.end());
}

TEST(Scheduler, ASmallCallDoesNotWaitForALargeOne) {
  Simulation sim;
  sim.submit(sim.items(400));
  sim.run_until(Time(100ms));
  const auto small = sim.submit(sim.items(1, "small"));
  sim.run_until();
  EXPECT_EQ(sim.ends[small].receipt.latency, 300ms);
}

TEST(Scheduler, RetriesTwiceWithBackoff) {
  Simulation sim;
  sim.respond = [](const Seen&) { return failing(Kind::transient); };
  EXPECT_THAT(sim.run(sim.items(1)).error.value_or(""), HasSubstr("3 requests"));
  ASSERT_EQ(sim.seen.size(), 3);
  EXPECT_NEAR(in_seconds(sim.seen[1].at - sim.seen[0].at - 200ms), 0.4375, 0.063);
  EXPECT_NEAR(in_seconds(sim.seen[2].at - sim.seen[1].at - 200ms), 0.875, 0.126);
  EXPECT_EQ(schedule::backoff(9, 0), 5000ms);
}

TEST(Scheduler, A429HoldsBackEveryCallForAtLeastItsWait) {
  Simulation sim;
  sim.respond = [&](const Seen& seen) {
    return sim.seen.size() == 1 ? failing(Kind::rate_limited, 3s) : all_nouls(seen);
  };
  sim.submit(sim.items(1));
  sim.run_until(Time(1s));
  EXPECT_FALSE(sim.run(sim.items(1, "other")).error);
  ASSERT_EQ(sim.seen.size(), 3);
  EXPECT_EQ(sim.seen[1].at, 3200ms);
  EXPECT_EQ(sim.seen[2].at, 3200ms);
}

TEST(Scheduler, AWaitStartsOnceItsReplyHasBeenRead) {
  Simulation sim;
  sim.time_to_collect = 50ms;
  sim.respond = [](const Seen&) { return failing(Kind::transient, 3s); };
  sim.run(sim.items(1));
  EXPECT_EQ(sim.seen.at(1).at, 3250ms);
}

TEST(Scheduler, AWaitPastTheDeadlineFailsAtOnceAndIsNamed) {
  for (const Kind kind : {Kind::rate_limited, Kind::transient}) {
    Simulation sim;
    sim.respond = [&](const Seen&) { return failing(kind, 120s); };
    const auto end = sim.run(sim.items(100));
    EXPECT_THAT(end.error.value_or(""), HasSubstr("120 s"));
    EXPECT_EQ(end.receipt.latency, 200ms);
    EXPECT_EQ(sim.seen.size(), 8);
  }
}

TEST(Scheduler, ARateLimitLosesNothingWhileOthersSucceed) {
  for (const std::optional<Millis> wait : {std::optional<Millis>(), {10ms}}) {
    Simulation sim;
    Random random(1);
    sim.respond = [&](const Seen& seen) {
      return random.below(2) == 0 ? failing(Kind::rate_limited, wait) : all_nouls(seen);
    };
    const auto plan = sim.items(200);
    sim.run(plan);
    EXPECT_EQ(judge::count_incomplete(plan->take_results()), 0);
  }
}

TEST(Scheduler, AProviderThatTakesTwoAtATimeIsKeptBusy) {
  Simulation sim;
  std::array<Millis, 2> free_at{};
  const auto has_room = [&](Millis at) { return std::ranges::min(free_at) <= at; };
  sim.latency = [&] { return has_room(sim.seen.back().at) ? 100ms : 1ms; };
  sim.respond = [&](const Seen& seen) -> Outcome {
    if (!has_room(seen.at)) {
      return failing(Kind::rate_limited);
    }
    *std::ranges::min_element(free_at) = seen.at + 100ms;
    return all_nouls(seen);
  };
  const auto plan = sim.items(300);
  EXPECT_LT(sim.run(plan).receipt.latency, 25s);
  EXPECT_EQ(judge::count_incomplete(plan->take_results()), 0);
}

TEST(Scheduler, AStoppedCallDoesNotWaitOutStalledRequests) {
  Simulation sim;
  sim.latency = [&] { return sim.seen.size() == 1 ? 200ms : 10'000ms; };
  sim.respond = [](const Seen&) { return failing(Kind::fatal); };
  const auto end = sim.run(sim.items(20));
  EXPECT_THAT(end.error.value_or(""), HasSubstr("scripted"));
  EXPECT_EQ(end.receipt.latency, 900ms);
}

TEST(Scheduler, WorkThatWasGoingWellSitsOutAWindowOfSeconds) {
  Simulation sim;
  const auto plan = sim.items(30);
  sim.respond = [](const Seen& seen) {
    return seen.at >= 400ms && seen.at < 6s ? failing(Kind::rate_limited) : all_nouls(seen);
  };
  sim.run(plan);
  EXPECT_EQ(judge::count_incomplete(plan->take_results()), 0);
}

TEST(Scheduler, AnUnendingRateLimitIsNotHammered) {
  Simulation sim;
  sim.respond = [](const Seen&) { return failing(Kind::rate_limited, 0ms); };
  EXPECT_TRUE(sim.run(sim.items(400)).error);
  EXPECT_LE(sim.seen.size(), 40);
}

TEST(Scheduler, ARefusedKeyStopsTheRestAndKeepsWhatCameBefore) {
  Simulation sim;
  sim.respond = [&](const Seen& seen) {
    return sim.seen.size() > 10 ? failing(Kind::fatal) : all_nouls(seen);
  };
  const auto plan = sim.items(100);
  const auto end = sim.run(plan);
  EXPECT_FALSE(end.error);
  EXPECT_THAT(end.stopped.value_or(""), HasSubstr("scripted"));
  EXPECT_EQ(sim.seen.size(), 16);
  EXPECT_EQ(judge::count_incomplete(plan->take_results()), 90);
}

TEST(Scheduler, AFailedRequestCostsOnlyItsOwnEntry) {
  Simulation sim;
  sim.respond = [](const Seen& seen) {
    return seen.state == "item 3" ? failing(Kind::refused) : all_nouls(seen);
  };
  const auto plan = sim.items(20);
  sim.run(plan);
  const auto results = plan->take_results();
  EXPECT_EQ(judge::count_incomplete(results), 1);
  EXPECT_EQ(results[3].error, "scripted");
}

TEST(Scheduler, TheDeadlineKeepsPartialResultsAndClosesTransfers) {
  Simulation sim({.timeout = 500ms});
  const auto plan = sim.items(100);
  const auto end = sim.run(plan);
  const auto results = plan->take_results();
  EXPECT_EQ(end.receipt.latency, 500ms);
  EXPECT_EQ(end.receipt.requests, 24);
  EXPECT_FALSE(end.stopped);
  EXPECT_EQ(sim.aborted, 8);
  EXPECT_EQ(judge::count_incomplete(results), 84);
  EXPECT_THAT(results.back().error, HasSubstr("JEV_TIMEOUT_MS"));
}

TEST(Scheduler, TheDeadlineRunsWhileAPlanIsBeingMade) {
  Simulation sim({.timeout = 500ms});
  EXPECT_THAT(sim.run(nullptr).error.value_or(""), HasSubstr("Nothing was sent"));
}

TEST(Scheduler, ACancelledCallSendsAndSaysNothingMore) {
  Simulation sim;
  const auto cancelled = sim.submit(sim.items(100));
  sim.run_until(Time(100ms));
  sim.scheduler.cancel(cancelled);
  EXPECT_EQ(sim.run(sim.items(1, "other")).receipt.latency, 200ms);
  EXPECT_EQ(sim.aborted, 8);
  EXPECT_EQ(sim.seen.size(), 9);
  EXPECT_FALSE(sim.ends.contains(cancelled));
}

TEST(Scheduler, TheBudgetStopsRequestsButNotTheCache) {
  Simulation sim({.concurrency = 1, .cache_lifetime = 300s, .input_budget = 1100});
  sim.respond = [](const Seen& seen) {
    auto reply = all_nouls(seen);
    reply.input_tokens = seen.state == "item 0" ? std::nullopt : reply.input_tokens;
    return reply;
  };
  EXPECT_EQ(sim.run(sim.items(10)).receipt.requests, 2);
  EXPECT_THAT(sim.run(sim.items(1, "new")).error.value_or(""), HasSubstr("JEV_INPUT_BUDGET"));
  EXPECT_EQ(sim.run(sim.items(2)).receipt.cached, 2);
}

TEST(Scheduler, WidensWhileNothingIsRefused) {
  Simulation sim({.widest = 32});
  EXPECT_EQ(sim.run(sim.items(63)).receipt.latency, 3 * 200ms);
  EXPECT_EQ(sim.run(sim.items(63)).receipt.latency, 2 * 200ms);
  EXPECT_EQ(sim.peak, 32);
}

TEST(Scheduler, NarrowsAgainAtARefusal) {
  Simulation sim({.widest = 32});
  sim.run(sim.items(63));
  sim.respond = [&](const Seen& seen) {
    return sim.seen.size() == 64 ? failing(Kind::overloaded) : all_nouls(seen);
  };
  sim.run(sim.items(1));
  sim.peak = 0;
  sim.run(sim.items(40));
  EXPECT_EQ(sim.peak, 8);
}

}  // namespace
}  // namespace jevcore::test
