// The cache, the store behind it, replays, the request limit and the learned window.
#include "judge/simulation.hpp"
#include "schedule/process.hpp"

namespace jevcore::test {
namespace {

using namespace std::chrono_literals;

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
  const std::vector questions{
      question_over("urgent", QuestionType::noul),
      question_over("team", QuestionType::choice, {"tech", "billing", "other"}),
      question_over("anger", QuestionType::score, {"calm", "cross"})};
  const std::vector<provider::Distribution> answers{
      {.noul = 0.123456789012345, .label_mass = 0.5},
      {.choice = 1, .probabilities = {0.1, 0.9, std::nullopt}, .confidence = 0.8},
      {.score = 0.25, .probabilities = {0.75, 0.25}}};
  const schedule::KeptReply kept =
      schedule::pack(provider::Reply{"jev", {answers.begin(), answers.end()}});
  EXPECT_EQ(kept.answers, R"([{"noul":0.123456789012345,"x_label_mass":0.5},)"
                          R"({"confidence":0.8,"choice":1,"probabilities":[0.1,0.9,null]},)"
                          R"({"score":0.25,"probabilities":[0.75,0.25]}])");
  const auto back = schedule::unpack(kept, questions).value_or(provider::Reply{}).value().answers;
  EXPECT_TRUE(std::ranges::equal(back, answers, {}, [](const auto& one) { return one.value(); }));
}

TEST(KeptReply, WhatIsDamagedIsNoAnswer) {
  const std::vector questions{question_over("team", QuestionType::choice, {"tech", "billing"})};
  for (const char* const answers :
       {"damaged", "[1]", "[]", R"([{"choice":2}])", R"([{"choice":0,"probabilities":[1]}])"}) {
    EXPECT_FALSE(schedule::unpack({.answers = answers}, questions)) << answers;
  }
}

TEST(Store, IsKeyedByEndpointAndModel) {
  MapStore store;
  const auto texts = TextPlan::numbered(3);
  Process({.route = {.model = "a", .endpoint = "x"}}, &store).ask(texts);
  EXPECT_EQ(Process({.route = {.model = "b", .endpoint = "x"}}, &store).ask(texts).receipt.cached,
            0);
  EXPECT_EQ(Process({.route = {.model = "a", .endpoint = "y"}}, &store).ask(texts).receipt.cached,
            0);

  EXPECT_EQ(Process({.route = {.model = "a", .endpoint = "x"}}, &store).ask(texts).receipt.cached,
            3);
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
    Process replay({.reuse = schedule::Reuse::replay}, &store);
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
  Process replay({.reuse = schedule::Reuse::replay}, &store);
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
  Process({}, &store).ask(TextPlan::numbered(5));
  Process estimate({.cache_lifetime = 300s}, &store);
  estimate.respond = [](const Seen&) { return std::unexpected(provider::previewed_failure()); };
  estimate.rules.limits.requests_per_call = 10;
  auto texts = TextPlan::numbered(30);
  texts[6] = texts[29] = texts[5];
  const auto end = estimate.ask(texts);
  EXPECT_EQ(std::tuple(end.receipt.requests, end.receipt.cached, end.left_out, store.rows.size()),
            std::tuple(11, 7, 13, 5));
  EXPECT_FALSE(end.error);
}

}  // namespace
}  // namespace jevcore::test
