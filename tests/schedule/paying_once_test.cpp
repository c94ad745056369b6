// The cache, the store behind it, replays, the request limit and the learned window.
#include "judge/simulation.hpp"
#include "schedule/estimate.hpp"
#include "schedule/text_plan.hpp"

namespace jevcore::test {
namespace {

using namespace std::chrono_literals;

class MapStore : public schedule::ReplyStore {
public:
  Result<std::optional<schedule::KeptReply>> find(const Digest& digest) override {
    const auto found = rows.find(digest);
    return found == rows.end() ? std::nullopt : std::optional(found->second);
  }

  Result<void> keep(const Digest& digest, const schedule::KeptReply& kept) override {
    if (is_full) {
      return fail("the disk is full");
    }
    rows[digest] = kept;
    return {};
  }

  std::map<Digest, schedule::KeptReply> rows;
  bool is_full = false;
};

/// One process, on a model that refuses a state of over `window` characters.
class Process : public Simulation {
public:
  using End = TextPlan::End;

  explicit Process(const schedule::SchedulerSettings& settings = {}, MapStore* store = nullptr)
      : Simulation(settings) {
    scheduler.memory().use_store(store);
    respond = [this](const Seen& one) -> Outcome {
      if (one.state_size > window || text_of(one.state).contains("odd")) {
        return failing(provider::Failure::Kind::too_long);
      }
      return all_nouls(one);
    };
  }

  schedule::CallEnd ask(const std::vector<std::string>& texts) {
    plan = std::make_shared<TextPlan>(rules, texts);
    return run(plan);
  }

  std::size_t window = 100'000;
  std::shared_ptr<TextPlan> plan;
};

TEST(Cache, ReusesOnlySoundRepliesAndOnlyForTheirLifetime) {
  Simulation sim({.cache_lifetime = 300s});
  sim.respond = [](const Seen& seen) { return all_nouls(seen, seen.state == "item 0" ? 7 : 0.9); };
  sim.run(sim.items(3));
  const Receipt again = sim.run(sim.items(3)).receipt;
  EXPECT_EQ(std::tuple(again.requests, again.cached, again.input_tokens), std::tuple(1, 2, 100));
  sim.now += 300s;
  EXPECT_EQ(sim.run(sim.items(3)).receipt.cached, 0);
}

TEST(Cache, DropsTheOldestToStayWithinItsCapacity) {
  schedule::ReplyCache cache(300s);
  for (std::uint8_t n = 0; n < 18; ++n) {
    cache.keep({n}, {.answers = std::string(mebibyte, 'x')}, {});
  }
  EXPECT_EQ(cache.find({1}, {}), nullptr);
  EXPECT_NE(cache.find({2}, {}), nullptr);
}

TEST(Cache, ACallCutByItsDeadlineGetsFurtherEachTime) {
  Process process({.timeout = 1s, .cache_lifetime = 300s});
  const auto texts = TextPlan::numbered(100);
  for (const std::size_t answered : {40, 80, 100}) {
    EXPECT_FALSE(process.ask(texts).stopped);
    EXPECT_EQ(process.plan->count(Process::End::answered), answered);
    EXPECT_EQ(process.plan->count(Process::End::unsent), 100 - answered);
  }
  EXPECT_EQ(process.seen.size(), 100);
}

TEST(KeptReply, HoldsOnlyNumbersAndGivesTheSameAnswersBack) {
  const Json questions = json(R"({
      "urgent": {"type": "noul"},
      "team": {"type": "choice", "criteria": {"tech": null, "billing": "Money", "other": null}},
      "anger": {"type": "score", "criteria": ["calm", "cross"]}})");
  const Json answers = json(R"({
      "urgent": {"type": "noul", "noul": 0.123456789012345, "x_label_mass": 0.5},
      "team": {"type": "choice", "confidence": 1, "choice": "billing",
               "probabilities": {"tech": 0, "billing": 1}},
      "anger": {"type": "score", "score": 0.25, "probabilities": {"0": 0.75, "1": 0.25}}})");
  provider::Reply reply{.model = "jev", .answers = answers};
  reply.answers["anger"]["legend"] = {{"0", "calm"}};
  reply.answers["team"]["echo"] = "the state";

  const schedule::KeptReply kept = schedule::pack(reply, questions);

  EXPECT_EQ(kept.answers, R"([{"noul":0.123456789012345,"x_label_mass":0.5},)"
                          R"({"confidence":1,"choice":1,"probabilities":[0,1,null]},)"
                          R"({"score":0.25,"probabilities":[0.75,0.25]}])");
  EXPECT_EQ(schedule::unpack(kept, questions).value_or(provider::Reply{})->answers, answers);
  EXPECT_FALSE(schedule::unpack({.answers = "[1]"}, questions));
  EXPECT_FALSE(schedule::unpack({.answers = "damaged"}, questions));
}

TEST(Store, IsKeyedByEndpointAndModelAndNamesMixedModels) {
  MapStore store;
  const auto texts = TextPlan::numbered(3);
  Process({.route = {.model = "a", .endpoint = "x"}}, &store).ask(texts);
  EXPECT_EQ(Process({.route = {.model = "b", .endpoint = "x"}}, &store).ask(texts).receipt.cached,
            0);
  EXPECT_EQ(Process({.route = {.model = "a", .endpoint = "y"}}, &store).ask(texts).receipt.cached,
            0);

  Process later({.route = {.model = "a", .endpoint = "x"}}, &store);
  EXPECT_TRUE(later.ask(texts).receipt.mixed_models.empty());
  later.respond = [](const Seen& seen) {
    auto reply = all_nouls(seen);
    reply.model = "newer";
    return reply;
  };
  const Receipt receipt = later.ask(TextPlan::numbered(4)).receipt;
  EXPECT_EQ(receipt.requests, 1);
  EXPECT_THAT(receipt.mixed_models, testing::ElementsAre("jev", "newer"));
}

TEST(Store, ThatCannotBeWrittenWarnsOnceAndCostsNoAnswer) {
  MapStore store;
  store.is_full = true;
  Process process;
  int warnings = 0;
  process.scheduler.memory().use_store(&store, [&](const Error&) { ++warnings; });
  process.ask(TextPlan::numbered(20));
  EXPECT_EQ(process.plan->count(Process::End::answered), 20);
  EXPECT_EQ(warnings, 1);
}

TEST(RequestLimit, CountsHalves) {
  Process process;
  process.rules.limits.requests_per_call = 1;
  process.window = 100;
  EXPECT_THAT(process.ask(TextPlan::numbered(1, "text", 6400)).error.value_or(""),
              HasSubstr("JEV_MAX_REQUESTS"));
  EXPECT_EQ(process.seen.size(), 1);
}

TEST(RequestLimit, SendsTheFirstTasksKeepsItsReserveAndIsNoError) {
  Process process({.cache_lifetime = 300s});
  process.rules.limits.requests_per_call = 10;
  const auto plan = std::make_shared<TextPlan>(process.rules, TextPlan::numbered(1000));
  plan->reserved = 2;
  plan->later = TextPlan::numbered(3, "later");
  const auto end = process.run(plan);
  EXPECT_FALSE(end.error || end.stopped);
  ASSERT_EQ(process.seen.size(), 10);
  EXPECT_THAT(text_of(process.seen[7].state), HasSubstr("text 7."));
  EXPECT_THAT(text_of(process.seen[9].state), HasSubstr("later 1."));
  EXPECT_EQ(plan->count(Process::End::unsent), 993);

  process.ask(TextPlan::numbered(1000));
  EXPECT_EQ(process.plan->count(Process::End::answered), 18);
}

TEST(Extension, ThatFailsDoesNotStopTheCall) {
  Process process;
  process.respond = [](const Seen& seen) -> Outcome {
    return text_of(seen.state).contains("later") ? failing(provider::Failure::Kind::fatal)
                                                 : all_nouls(seen);
  };
  const auto plan = std::make_shared<TextPlan>(process.rules, TextPlan::numbered(2));
  plan->later = {"later"};
  const auto end = process.run(plan);
  EXPECT_FALSE(end.error || end.stopped);
  EXPECT_EQ(plan->count(Process::End::failed), 1);
}

TEST(Replay, SplitsAsTheRecordedCallDidAndSendsNothing) {
  for (const std::size_t limit : {500, 30}) {
    MapStore store;
    const auto texts = TextPlan::numbered(20, "text", 1000);
    Process recording({}, &store);
    Process replay({.replays = true}, &store);
    recording.rules.limits.requests_per_call = replay.rules.limits.requests_per_call = limit;
    recording.window = 300;
    recording.ask(texts);

    EXPECT_EQ(replay.ask(texts).error, std::nullopt);
    EXPECT_TRUE(replay.seen.empty());
    for (const auto end : {Process::End::answered, Process::End::halved, Process::End::unsent}) {
      EXPECT_EQ(replay.plan->count(end), recording.plan->count(end));
    }
  }
}

TEST(Replay, TellsAMissingAnswerFromOneThatTheLimitLeftOut) {
  MapStore store;
  auto texts = TextPlan::numbered(50);
  Process recording({}, &store);
  Process replay({.replays = true}, &store);
  recording.rules.limits.requests_per_call = replay.rules.limits.requests_per_call = 10;
  recording.ask(texts);
  recording.ask(texts);
  EXPECT_FALSE(replay.ask(texts).error);
  EXPECT_EQ(replay.plan->count(Process::End::unsent), 30);

  texts[3] = "changed";
  EXPECT_THAT(replay.ask(texts).error.value_or(""), HasSubstr("JEV_STORE"));
}

TEST(Window, IsLearnedOnceAndCheckedOnceInEachCall) {
  Process process({.cache_lifetime = 300s});
  process.window = 300;
  process.ask(TextPlan::numbered(3, "first", 2000));
  process.seen.clear();

  const auto texts = TextPlan::numbered(10, "second", 2000);
  EXPECT_EQ(process.ask(texts).receipt.requests, 1 + 10 * 8);
  EXPECT_EQ(process.plan->count(Process::End::answered), 10 * 8);
  EXPECT_EQ(process.ask(texts).receipt.requests, 0);
}

TEST(Window, IsNotTakenFromAnOddRefusal) {
  Process process;
  process.ask({"odd " + std::string(400, 'x')});
  EXPECT_EQ(process.ask(TextPlan::numbered(50, "text", 2000)).receipt.requests, 50);

  auto texts = TextPlan::numbered(50, "text", 4000);
  texts[0].replace(0, 3, "odd");
  process.latency = [&] { return dump(process.seen.back().state).contains("odd") ? 1ms : 200ms; };
  process.ask(texts);
  EXPECT_LE(process.plan->count(Process::End::halved), 6);
}

TEST(Window, WhatCannotBeHalvedIsSentAfterAllAndTriedAgainInALaterRun) {
  MapStore store;
  Process process({.cache_lifetime = 300s}, &store);
  process.window = 60;
  const auto texts = TextPlan::numbered(20, "text", 80);
  EXPECT_EQ(process.ask(texts).receipt.requests, 20);
  EXPECT_THAT(process.ask(texts).error.value_or(""), HasSubstr("too long"));
  EXPECT_EQ(process.seen.size(), 20);
  EXPECT_FALSE(Process({}, &store).ask(texts).error);
}

TEST(Estimate, LeavesOutWhatIsStoredRepeatedOrPastTheLimit) {
  MapStore store;
  Process process({}, &store);
  process.ask(TextPlan::numbered(5));
  process.rules.limits.requests_per_call = 10;
  auto texts = TextPlan::numbered(30);
  texts[6] = texts[5];
  TextPlan plan(process.rules, texts);
  schedule::Estimate estimate(process.scheduler.memory(), false);
  for (std::size_t task = 0; task < plan.size(); ++task) {
    ASSERT_TRUE(estimate.count(plan, task));
  }
  EXPECT_EQ(std::tuple(estimate.requests, estimate.reused, estimate.left_out),
            std::tuple(10, 6, 14));
}

TEST(Estimate, KnowsAPriceForJevAlone) {
  for (const char* const model : {"jev-latest", "~typesafe/jev-latest", "typesafe-ai/jev"}) {
    EXPECT_EQ(schedule::tariff_of(model, false, 8).dollars_per_million_tokens, 0.042);
  }
  for (const char* const model : {"system.ai.openjev-qwen35-4b", "mock/jev-synthetic"}) {
    EXPECT_FALSE(schedule::tariff_of(model, false, 8).dollars_per_million_tokens);
  }
  EXPECT_FALSE(schedule::tariff_of("jev-latest", true, 8).dollars_per_million_tokens);
}

}  // namespace
}  // namespace jevcore::test
