// When a stored answer still counts, and what equal requests and a locked store cost.
#include "schedule/process.hpp"

namespace jevcore::test {
namespace {

using namespace std::chrono_literals;

class Reuse : public testing::Test {
protected:
  Reuse() { Process({}, &store).ask(texts); }

  static void answer_as(Process& process, std::string model, double noul) {
    process.respond = [model = std::move(model), noul](const Seen& seen) {
      Scripted reply = all_nouls(seen, noul);
      reply.model = model;
      return reply;
    };
  }

  /// A later process, on another model or the same.
  Receipt run_as(const std::string& model, double noul,
                 const schedule::SchedulerSettings& settings = {}) {
    Process process(settings, &store);
    answer_as(process, model, noul);
    return process.ask(texts).receipt;
  }

  static constexpr auto by_answer = schedule::Reuse::same_answer;
  MapStore store;
  std::vector<std::string> texts = TextPlan::numbered(40);
};

TEST_F(Reuse, OneRequestLearnsThatTheModelIsTheSame) {
  const auto before = store.rows.begin()->second.answers;
  const Receipt receipt = run_as("jev", 0.8);
  EXPECT_EQ(std::tuple(receipt.requests, receipt.cached, receipt.input_tokens),
            std::tuple(1, 40, 100));
  EXPECT_TRUE(std::ranges::all_of(store.rows,
                                  [&](const auto& row) { return row.second.answers == before; }));
}

TEST_F(Reuse, AnotherModelIsAskedAfreshAndItsAnswersAreKept) {
  const Receipt receipt = run_as("newer", 0.9);
  EXPECT_EQ(std::tuple(receipt.requests, receipt.cached, receipt.model),
            std::tuple(40, 0, "newer"));
  EXPECT_THAT(receipt.mixed_models, IsEmpty());
  EXPECT_EQ(run_as("newer", 0.9).requests, 1);
}

TEST_F(Reuse, ARunThatResumesAfterAChangeMixesNoModels) {
  run_as("newer", 0.9, {.timeout = 500ms});
  const Receipt receipt = run_as("newer", 0.9);
  EXPECT_EQ(std::tuple(receipt.cached, receipt.model), std::tuple(9, "newer"));
  EXPECT_THAT(receipt.mixed_models, IsEmpty());
}

TEST_F(Reuse, EachCallOfALongLivedServerAsksAgain) {
  Process server({}, &store);
  server.ask(texts);
  answer_as(server, "newer", 0.9);
  EXPECT_EQ(server.ask(texts).receipt.cached, 0);
}

TEST_F(Reuse, WhereANameProvesNothingTheAnswerMustBeTheSameToo) {
  EXPECT_EQ(run_as("jev", 0.91, {.reuse = by_answer}).requests, 1);
  EXPECT_EQ(run_as("jev", 0.99, {.reuse = by_answer}).requests, 40);
  EXPECT_EQ(run_as("jev", 0.99, {.reuse = by_answer}).requests, 1);
}

TEST_F(Reuse, AChangeUnderOneNameIsStillSeenAfterARunWasCutShort) {
  run_as("jev", 0.1, {.timeout = 500ms, .reuse = by_answer});
  EXPECT_EQ(run_as("jev", 0.1, {.reuse = by_answer}).cached, 0);
}

TEST_F(Reuse, NothingIsReusedWhileNobodyAnswers) {
  Process process({}, &store);
  process.respond = [](const Seen&) { return failing(provider::Failure::Kind::fatal); };
  EXPECT_TRUE(process.ask(texts).error);
}

TEST_F(Reuse, AReplayAsksNobody) {
  EXPECT_EQ(run_as("newer", 0.9, {.reuse = schedule::Reuse::replay}).cached, 40);
}

TEST_F(Reuse, AShortLockIsWaitedOut) {
  Process process({}, &store);
  store.is_locked = [&] { return process.now < Time(300ms); };
  EXPECT_EQ(process.ask(texts).receipt.cached, 40);
}

TEST_F(Reuse, ALongLockCostsPartOfTheDeadlineAndNoAnswer) {
  Process process({.timeout = 2s}, &store);
  store.is_locked = [] { return true; };
  EXPECT_EQ(process.ask(texts).receipt.latency, 500ms + 5 * 200ms);
  EXPECT_EQ(process.plan->count(Process::End::answered), 40);
}

TEST(EqualRequests, AreSentOnce) {
  Process process({.cache_lifetime = 300s});
  const Receipt receipt = process.ask({"a", "a", "b", "a", "b"}).receipt;
  EXPECT_EQ(std::tuple(receipt.requests, receipt.cached), std::tuple(2, 3));
}

TEST(EqualRequests, OfDifferentCallsAreSentOnce) {
  Simulation sim({.concurrency = 1, .cache_lifetime = 300s});
  sim.submit(sim.items(5));
  EXPECT_FALSE(sim.run(sim.items(5)).error);
  EXPECT_EQ(sim.seen.size(), 5);
}

TEST(EqualRequests, ShareARefusal) {
  Process process({.cache_lifetime = 300s});
  process.respond = [](const Seen&) { return failing(provider::Failure::Kind::refused); };
  process.ask({"a", "a", "a"});
  EXPECT_EQ(std::tuple(process.seen.size(), process.plan->count(Process::End::failed)),
            std::tuple(1, 3));
}

TEST(EqualRequests, OutliveTheCallThatWasSendingThem) {
  Simulation sim({.cache_lifetime = 300s});
  const auto first = sim.submit(sim.items(3));
  const auto plan = sim.items(3);
  sim.submit(plan);
  sim.run_until(Time(100ms));
  sim.scheduler.cancel(first);
  sim.run_until();
  EXPECT_EQ(judge::count_incomplete(plan->take_results()), 0);
}

}  // namespace

}  // namespace jevcore::test
