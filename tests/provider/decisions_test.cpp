#include "support/questions.hpp"

namespace jevcore::test {
namespace {

class Decisions : public testing::Test {
protected:
  std::vector<provider::Prediction> answers(std::string_view list) const {
    return decode_for(request, {.status = 200, .body = fmt::format(R"({{"answers":[{}]}})", list)},
                      endpoint)
        .value()
        .answers;
  }

  static constexpr std::string_view predicate =
      R"({"type":"predicate","name":null,"probability":0.9})";
  static constexpr std::string_view choice =
      R"({"type":"choice","name":"team","choice":"b","confidence":7,
      "probabilities":[{"value":"b","probability":0.8},{"value":"a","probability":0.2}]})";
  static constexpr std::string_view score =
      R"({"type":"score","name":"mood","score":0.25,"probabilities":[
      {"value":0,"label":"calm","probability":0.75},{"value":1.0,"label":"cross","probability":0.25}]})";
  provider::Endpoint endpoint{provider::openai_route, "https://api.test/v1", "luna"};
  egress::Request request =
      request_of({egress::noul(cleared("urgent"), cleared("Urgent?"), "Today.", "Later."),
                  question_over("team", QuestionType::choice, {"a", "b"}),
                  question_over("mood", QuestionType::score, {"calm", "cross"})});
};

TEST_F(Decisions, WritesEachTypeOfQuestion) {
  EXPECT_EQ(json(provider::decisions_codec.encode(endpoint, request).at(0).body),
            json(R"({"model":"luna","input":"The state.","questions":[
      {"type":"predicate","name":"urgent","instructions":"Urgent?\nYes means: Today.\nNo means: Later."},
      {"type":"choice","name":"team","instructions":"Which?","choices":[{"value":"a"},{"value":"b"}]},
      {"type":"score","name":"mood","instructions":"Which?","levels":[{"label":"calm"},{"label":"cross"}]}]})"));
}

TEST_F(Decisions, ReadsEachTypeOfAnswer) {
  const auto read = answers(fmt::format("{},{},{}", predicate, choice, score));
  EXPECT_EQ(read.at(0).value(), provider::Distribution{.noul = 0.9});
  EXPECT_EQ(read.at(1).value(), (provider::Distribution{.choice = 1, .probabilities = {0.2, 0.8}}));
  EXPECT_EQ(read.at(2).value(),
            (provider::Distribution{.score = 0.25, .probabilities = {0.75, 0.25}}));
}

TEST_F(Decisions, ARefusalIsMissingAndSparesTheOthers) {
  const auto read =
      answers(fmt::format(R"({},{{"type":"refusal","name":"team"}},{})", predicate, score));
  EXPECT_EQ(read.at(1).error().status, Status::missing);
  EXPECT_TRUE(read.at(0) && read.at(2));
}

TEST_F(Decisions, AnAnswerUnderAnotherNameIsInvalid) {
  const auto read = answers(
      fmt::format(R"({{"type":"predicate","name":"other","probability":1}},{},{})", choice, score));
  EXPECT_EQ(read.at(0).error().status, Status::invalid);
}

TEST_F(Decisions, AfterAGapNoAnswerIsTakenForItsNeighbours) {
  for (const provider::Prediction& answer : answers(fmt::format("{},{}", predicate, choice))) {
    EXPECT_FALSE(answer);
  }
}

}  // namespace

}  // namespace jevcore::test
