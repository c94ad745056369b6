#include "judge/check/check_plan.hpp"
#include "judge/rank/rank_plan.hpp"
#include "judge/rank/search_plan.hpp"
#include "judge/simulation.hpp"

namespace jevcore::test {
namespace {

using Why = provider::Failure::Kind;

std::string candidate_in(const Seen& seen, const std::string& key) {
  return text_of(seen.state.at("candidates").at(key));
}

Ranking ranked(Simulation& sim, const std::vector<Json>& candidates,
               const RankOptions& options = {}) {
  const auto plan = judge::RankPlan::make(sim.rules, "query", candidates, options).value();
  sim.run(plan);
  return plan->result();
}

TEST(RankPlan, SixteenFitARequestAndEachQuestionNamesItsOwn) {
  Simulation sim;
  ranked(sim, std::vector<Json>(17, repeat("x", 900)));
  ASSERT_EQ(sim.seen.size(), 2);
  EXPECT_EQ(sim.seen[0].questions.size(), 16);
  for (const auto& [key, question] : members_of(sim.seen[0].questions)) {
    EXPECT_THAT(text_of(question.at("instructions")), HasSubstr("`candidates." + key + "`"));
  }
}

TEST(RankPlan, HalvingCornersABlockedCandidate) {
  Simulation sim;
  sim.respond = [](const Seen& seen) {
    return dump(seen.state).contains("curl") ? failing(Why::blocked) : all_nouls(seen);
  };
  std::vector<Json> candidates(16, "fine");
  candidates[5] = "curl";
  const Ranking ranking = ranked(sim, candidates, {.top = 3});
  EXPECT_EQ(sim.seen.size(), 9);
  EXPECT_EQ(ranking.entries.size(), 3);
  EXPECT_THAT(ranking.failed.at(0).indexes, ElementsAre(5));
}

TEST(RankPlan, ACandidateWithAnUnjudgedWindowAndNoHitIsNotRanked) {
  Simulation sim;
  sim.respond = [](const Seen& seen) {
    return nouls(seen,
                 [&](auto& key) { return candidate_in(seen, key).contains("END") ? -1 : 0.4; });
  };
  const Ranking ranking = ranked(sim, {repeat("word ", 8000) + "END", "short"});
  EXPECT_EQ(ranking.entries.at(0).index, 1);
  EXPECT_THAT(ranking.failed.at(0).indexes, ElementsAre(0));
}

TEST(RankPlan, ARecordIsRedactedByFieldName) {
  Simulation sim;
  ranked(sim, {json(R"({"secret": {"p": "plain"}, "t": "\u9000"})"), "text"});
  EXPECT_EQ(candidate_in(sim.seen.at(0), "item_a"),
            R"({"secret":{"p":"[redacted:secret-field#1]"},"t":"退"})");
}

TEST(Plans, WhatCannotFitIsRefusedByName) {
  judge::Rules rules{.limits = {.requests_per_call = 2}};
  const std::vector<Json> three(3, "a");
  EXPECT_THAT(error_of(judge::RankPlan::make(rules, " ", three, {})), HasSubstr("query is empty"));
  EXPECT_TRUE(judge::RankPlan::make(rules, repeat("q", 8000), three, {}));
  EXPECT_THAT(error_of(judge::RankPlan::make(rules, repeat("q", 8001), three, {})),
              HasSubstr("8001 characters, over half"));
  EXPECT_THAT(error_of(judge::RankPlan::make(rules, "q", three, {.criterion = repeat("c", 4000)})),
              HasSubstr("JEV_MAX_QUESTION_CHARS"));
  EXPECT_THAT(error_of(judge::RankPlan::make(rules, "q", three, {.isolate = true})),
              HasSubstr("3 requests, over the limit of 2"));
  EXPECT_THAT(error_of(judge::CheckPlan::make(rules, {{"c"}}, repeat("e ", 20'000))),
              HasSubstr("JEV_MAX_REQUESTS"));
}

TEST(Plans, HopelessInputIsRefusedWithoutBeingRedacted) {
  const judge::Rules rules{.limits = {.requests_per_call = 2}};
  const egress::Caps caps = rules.limits.caps(egress::Feature::ask);
  EXPECT_TRUE(judge::require_worth_redacting({{"token", repeat("x", 100'000)}}, caps));
  const std::string huge = fake_github_token(1) + std::string(4'999'960, ' ');
  EXPECT_THAT(error_of(judge::require_worth_redacting(huge, caps)),
              HasSubstr("5000002 characters"));
  EXPECT_THAT(error_of(judge::require_subject("claim", huge, caps)),
              HasSubstr("5000000 characters"));
  EXPECT_THAT(error_of(judge::CheckPlan::make(rules, {{"c"}}, huge)), HasSubstr("at least 313"));
  EXPECT_THAT(error_of(judge::RankPlan::make(rules, "q", std::vector<Json>{huge}, {})),
              HasSubstr("at least 313"));
}

TEST(AskPlan, SpreadsQuestionsAndKeepsThoseThatWereAnswered) {
  Simulation sim;
  sim.respond = [](const Seen& seen) {
    return seen.questions.contains("q64") ? failing(Why::refused) : all_nouls(seen);
  };
  std::vector<judge::RawQuestion> questions(70, {.instructions = "?"});
  for (std::size_t i = 0; i < questions.size(); ++i) {
    questions[i].id = fmt::format("q{}", i);
  }
  const std::vector<Json> items{"fits", repeat("x", 16'000)};
  const auto plan = ask_plan(sim.rules, questions, items);
  sim.run(plan);
  const auto results = plan->take_results();
  EXPECT_EQ(sim.seen.at(0).questions.size(), 64);
  EXPECT_EQ(results[0].answers.at(63).status, Status::decided);
  EXPECT_EQ(results[0].answers.at(64).reason, "scripted");
  EXPECT_THAT(results[1].error, HasSubstr("16002 characters"));
}

TEST(AskPlan, AListRunsWhileItArrivesAndComesOutInOrder) {
  Simulation sim;
  const auto plan = std::make_shared<judge::AskPlan>(sim.rules);
  ASSERT_TRUE(plan->set_questions({{{.id = "q", .instructions = "?"}}}));
  const auto id = sim.submit(plan);
  plan->add("first");
  plan->add_failed("damaged");
  plan->flush();
  sim.run_until(sim.now + Millis(1000));
  EXPECT_FALSE(sim.ends.contains(id));
  EXPECT_THAT(plan->take_results(), ElementsAre(testing::Field(&Answers::model, "jev"),
                                                testing::Field(&Answers::error, "damaged")));
  plan->add("third");
  plan->close();
  sim.run_until();
  EXPECT_EQ(sim.ends.at(id).receipt.requests, 2);
  EXPECT_EQ(plan->take_results().size(), 1);
}

TEST(Plans, ASecretSeenInOnePartOfACallIsRemovedFromTheOthers) {
  const std::string secret = "Tq7" + Random(3).letters(12);
  const std::string labelled = "DB_PASSWORD=" + secret;
  const std::string bare = "the login with " + secret + " failed";
  Simulation sim;
  const std::vector<judge::RawQuestion> questions{{.id = "q", .instructions = bare}};
  const std::vector<Json> items{Json{{"log", bare}}, Json{{"env", labelled}}};
  sim.run(ask_plan(sim.rules, questions, items));
  sim.run(judge::RankPlan::make(sim.rules, bare, items, {}).value());
  sim.run(judge::SearchPlan::make(sim.rules, bare, {{"a", bare}, {"b", labelled}}, {}).value());
  const std::vector<Document> evidence{{"a", bare}, {"b", labelled}};
  sim.run(judge::CheckPlan::make(sim.rules, {{bare}}, evidence).value());
  ASSERT_GE(sim.seen.size(), 5);
  for (const Seen& one : sim.seen) {
    EXPECT_THAT(dump(one.state) + dump(one.questions), Not(HasSubstr(secret)));
  }
}

TEST(AskPlan, ALocalServerGetsStructureAsText) {
  Simulation sim;
  sim.rules.text_only = true;
  const std::vector<judge::RawQuestion> questions{{"q",
                                                   QuestionType::choice,
                                                   json(R"({"ask":"which"})"),
                                                   {{"a", json("[1]")}, {"b", nullptr}}}};
  sim.run(judge::AskPlan::about_state(sim.rules, questions, "s").value());
  EXPECT_EQ(dump(sim.seen.at(0).questions),
            R"({"q":{"type":"choice","instructions":"{\"ask\":\"which\"}",)"
            R"("criteria":{"a":"[1]","b":null}}})");
}

}  // namespace
}  // namespace jevcore::test
