// What a job of many requests, and a command with no host waiting, sit out and give up on.
#include "judge/simulation.hpp"
#include "schedule/text_plan.hpp"

#include <set>

namespace jevcore::test {
namespace {

using namespace std::chrono_literals;

class Outages : public testing::Test {
protected:
  using Fault = provider::Failure::Kind;

  static schedule::CallObserver command() { return {.is_unbounded = true, .is_command = true}; }

  static void fail_between(Simulation& sim, Millis from, Millis to, Fault fault,
                           std::optional<Millis> wait = {}) {
    sim.respond = [=](const Seen& seen) -> Outcome {
      return seen.at >= from && seen.at < to ? failing(fault, wait) : all_nouls(seen);
    };
  }

  /// How many of `count` tasks were answered.
  std::size_t answered(Simulation& sim, std::size_t count, schedule::CallObserver observer = {}) {
    const auto plan = std::make_shared<TextPlan>(sim.rules, TextPlan::numbered(count));
    end = sim.run(plan, std::move(observer));
    return plan->count(TextPlan::End::answered);
  }

  schedule::CallEnd end;
};

TEST_F(Outages, AToolCallSitsOutAnyKindOfOutageWithFewRequests) {
  for (const Fault fault :
       {Fault::transient, Fault::overloaded, Fault::unreachable, Fault::rate_limited}) {
    Simulation sim;
    fail_between(sim, 1s, 26s, fault);
    EXPECT_EQ(answered(sim, 400), 400);
    EXPECT_LE(sim.seen.size(), 430);
    EXPECT_LT(end.receipt.latency, 40s);
  }
}

TEST_F(Outages, RateLimitsDoNotUseUpTheRetriesOfALoneRequest) {
  Simulation sim;
  fail_between(sim, 0s, 30s, Fault::rate_limited);
  EXPECT_EQ(answered(sim, 1), 1);
}

TEST_F(Outages, BadRequestsAtTheEndFailAloneAlsoWhenTheRestIsCached) {
  Simulation sim({.cache_lifetime = 1h});
  sim.respond = [](const Seen& seen) -> Outcome {
    return text_of(seen.state).contains("text 9") && !text_of(seen.state).contains("text 9.")
               ? failing(Fault::transient)
               : all_nouls(seen);
  };
  for (int run = 0; run < 2; ++run) {
    EXPECT_EQ(answered(sim, 100, command()), 90);
    EXPECT_FALSE(end.stopped);
    EXPECT_LT(end.receipt.latency, 180s);
  }
}

TEST_F(Outages, RequestsThatAlwaysFailAreNoOutage) {
  for (const std::string marker : {"text 7.", "text 1", "text 99."}) {
    Simulation sim;
    std::set<std::string> poisoned;
    sim.respond = [&](const Seen& seen) -> Outcome {
      if (!text_of(seen.state).contains(marker)) {
        return all_nouls(seen);
      }
      poisoned.insert(text_of(seen.state));
      return failing(Fault::transient);
    };
    const std::size_t count = answered(sim, 100, command());
    EXPECT_EQ(count, 100 - poisoned.size());
    EXPECT_FALSE(end.stopped);
    EXPECT_LT(end.receipt.latency, 30s);
  }
}

TEST_F(Outages, RowsThatAreAlwaysTurnedAwayFailAlone) {
  for (const auto& refusal : {failing(Fault::overloaded), failing(Fault::rate_limited),
                              failing(Fault::rate_limited, 2s)}) {
    for (const auto& [marker, good] :
         {std::pair{"text 0.", 99}, {"text 1", 89}, {"text 99.", 99}}) {
      Simulation sim;
      sim.respond = [&, bad = marker](const Seen& seen) {
        return text_of(seen.state).contains(bad) ? refusal : all_nouls(seen);
      };
      EXPECT_EQ(answered(sim, 100, command()), good) << marker;
      EXPECT_FALSE(end.stopped);
      EXPECT_LT(end.receipt.latency, 150s)
          << marker << static_cast<int>(refusal.error().kind) << refusal.error().wait.has_value();
    }
  }
}

TEST_F(Outages, ARequestThatTimesOutOnAHostedRouteIsTriedOnceMore) {
  Simulation sim;
  sim.latency = [&] { return sim.seen.size() == 3 ? Millis(24h) : 200ms; };
  EXPECT_EQ(answered(sim, 20, command()), 20);
  EXPECT_EQ(sim.seen.size(), 21);
}

TEST_F(Outages, ACommandOutlastsItsTimeoutAndSaysThatItWaits) {
  Simulation sim({.timeout = 2s});
  fail_between(sim, 1s, 61s, Fault::rate_limited, 60s);
  Millis longest{};
  schedule::CallObserver observer = command();
  observer.on_wait = [&](const auto& /*why*/, Millis wait) { longest = std::max(longest, wait); };
  EXPECT_EQ(answered(sim, 600, observer), 600);
  EXPECT_EQ(longest, 60s);
}

TEST_F(Outages, ACommandGivesUpAfterTenMinutesWithoutProgress) {
  Simulation sim;
  fail_between(sim, 1s, 24h, Fault::overloaded);
  EXPECT_EQ(answered(sim, 1000, command()), 40);
  EXPECT_NEAR(in_seconds(end.receipt.latency), 600, 5);
  EXPECT_THAT(end.stopped.value_or(""), HasSubstr("scripted"));
}

TEST_F(Outages, AProviderThatNeverWorkedGetsLessTime) {
  for (const auto& [fault, seconds] :
       {std::pair{Fault::unreachable, 10}, {Fault::overloaded, 50}}) {
    Simulation sim;
    fail_between(sim, 0s, 24h, fault);
    EXPECT_EQ(answered(sim, 100, command()), 0);
    EXPECT_NEAR(in_seconds(end.receipt.latency), seconds + 2, 3);
    EXPECT_TRUE(end.stopped && end.error);
  }
}

TEST_F(Outages, AGateDoesNotWaitOutAnOutage) {
  Simulation sim({.waits_out_outages = false});
  fail_between(sim, 0s, 24h, Fault::unreachable);
  EXPECT_EQ(answered(sim, 2), 0);
  EXPECT_LT(end.receipt.latency, 3s);
}

TEST_F(Outages, TimeInOurOwnQueueDoesNotCountButAStallDoes) {
  for (const bool is_serial : {true, false}) {
    Simulation sim({.timeout = 1500ms, .is_serial = is_serial});
    Millis free_at{};
    sim.latency = [&]() -> Millis {
      if (text_of(sim.seen.back().state).contains("text 19.")) {
        return 24h;
      }
      free_at = std::max(free_at, sim.seen.back().at) + 1s;
      return free_at - sim.seen.back().at;
    };
    EXPECT_EQ(answered(sim, 20, command()), 19);
    EXPECT_NEAR(in_seconds(end.receipt.latency), is_serial ? 20.5 : 22.45, 0.1);
    EXPECT_EQ(sim.seen.size(), is_serial ? 20 : 21);
  }
}

TEST_F(Outages, TimeSpentOnASlowReaderDoesNotCount) {
  Simulation sim({.timeout = 1s});
  sim.latency = [&] { return sim.seen.size() <= 8 ? Millis(1h + 500ms) : 200ms; };
  const auto plan = std::make_shared<TextPlan>(sim.rules, TextPlan::numbered(20));
  sim.submit(plan, command());
  sim.run_until(Time(100ms));
  sim.now += 1h;
  sim.scheduler.excuse(1h);
  sim.run_until();
  EXPECT_EQ(plan->count(TextPlan::End::answered), 20);
}

TEST_F(Outages, InputMayTakeAnyTimeToArrive) {
  Simulation sim;
  const auto plan = std::make_shared<TextPlan>(sim.rules, TextPlan::numbered(1));
  plan->is_open = true;
  const auto id = sim.submit(plan, command());
  sim.run_until(Time(3h));
  plan->add("late");
  plan->is_open = false;
  sim.run_until();
  EXPECT_EQ(plan->count(TextPlan::End::answered), 2);
  EXPECT_FALSE(sim.ends[id].stopped);
}

TEST_F(Outages, AStoppedCallKeepsWhatWasInFlightAndCountsIt) {
  Simulation sim;
  const auto plan = std::make_shared<TextPlan>(sim.rules, TextPlan::numbered(100));
  const auto id = sim.submit(plan, command());
  sim.run_until(Time(300ms));
  sim.scheduler.stop(id, {.cause = "interrupted"}, sim.now);
  sim.run_until();
  EXPECT_EQ(plan->count(TextPlan::End::answered), 16);
  EXPECT_EQ(sim.ends[id].receipt.requests, 16);
  EXPECT_THAT(sim.ends[id].stopped.value_or(""), HasSubstr("interrupted"));
}

}  // namespace
}  // namespace jevcore::test
