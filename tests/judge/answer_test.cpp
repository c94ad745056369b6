#include "judge/answer.hpp"

#include "support/questions.hpp"
#include "support/support.hpp"

namespace jevcore::test {
namespace {

Answer answered_over(const judge::AnswerShape& shape, const std::string& fields,
                     judge::Policy policy = {}) {
  const std::string body =
      fmt::format(R"({{"answers":{{"q":{{"type":"{}",{}}}}}}})", name_of(shape.type), fields);
  const auto reply = decode_for(
      request_of({question_over("q", shape.type, shape.labels)}), {.status = 200, .body = body},
      {policy.trusts_confidence ? provider::live_route : provider::local_route});
  return judge::decide(shape, reply.value().answers.at(0), policy);
}

Answer answered(QuestionType type, const std::string& fields, judge::Policy policy = {}) {
  const auto labels = type == QuestionType::choice ? std::vector<std::string>{"a", "b", "c"}
                                                   : std::vector<std::string>{"0", "1", "2"};
  return answered_over(
      {"q", type, type == QuestionType::noul ? std::vector<std::string>{} : labels}, fields,
      policy);
}

TEST(Answer, ANoulIsDecidedOnlyPastTheThreshold) {
  for (const auto& [noul, band] : {std::pair{"0.71", Band::yes},
                                   {"0.7", Band::uncertain},
                                   {"0.3", Band::uncertain},
                                   {"0.29", Band::no},
                                   {"1", Band::yes}}) {
    const Answer answer = answered(QuestionType::noul, fmt::format(R"("noul":{})", noul));
    EXPECT_EQ(answer.band, band) << noul;
    EXPECT_EQ(answer.status, band == Band::uncertain ? Status::undecided : Status::decided);
  }
  EXPECT_EQ(answered(QuestionType::noul, R"("noul":0.5)", {0, 0}).band, Band::uncertain);
}

TEST(Answer, RoundingIsAllowedForAndNothingMore) {
  using enum QuestionType;
  for (const auto& [type, fields, status] :
       std::initializer_list<std::tuple<QuestionType, const char*, Status>>{
           {noul, R"("noul":1.01)", Status::invalid},
           {noul, R"("noul":"0.9")", Status::invalid},
           {noul, R"("noul":true)", Status::invalid},
           {choice, R"("choice":"a","probabilities":{"c":0,"b":0.04,"a":0.95})", Status::decided},
           {choice, R"("choice":"a","probabilities":{"a":0.94,"b":0.04,"c":0})", Status::invalid},
           {choice, R"("choice":"a","probabilities":{"a":0.49,"b":0.5,"c":0})", Status::undecided},
           {choice, R"("choice":"a","probabilities":{"a":0.49,"b":0.51,"c":0})", Status::invalid},
           {choice, R"("choice":"d","probabilities":{"a":1,"b":0,"c":0})", Status::invalid},
           {choice, R"("choice":"a","probabilities":{"a":1,"d":0})", Status::invalid},
           {choice, R"("choice":"a","probabilities":{"a":1},"confidence":1.2)", Status::invalid},
           {choice, R"("choice":"a","probabilities":{"a":1},"confidence":0.69)", Status::undecided},
           {choice, R"("choice":"a","confidence":1)", Status::undecided},
           {score, R"("score":0.12,"probabilities":{"0":0.9,"1":0.1,"2":0})", Status::decided},
           {score, R"("score":0.13,"probabilities":{"0":0.9,"1":0.1,"2":0})", Status::invalid},
           {score, R"("score":2.01)", Status::invalid}}) {
    const Answer answer = answered(type, fields);
    EXPECT_EQ(answer.status, status) << fields;
    const bool has_value = answer.noul || answer.choice || answer.score || answer.confidence;
    EXPECT_EQ(has_value, answer.is_sound());
    EXPECT_EQ(answer.reason.empty(), answer.is_sound());
  }
}

TEST(Answer, ManyOptionsCannotHideAnEmptyDistribution) {
  judge::AnswerShape shape{"q", QuestionType::choice};
  Json probabilities;
  for (int i = 0; i < 200; ++i) {
    shape.labels.push_back(std::to_string(i));
    append(probabilities, shape.labels.back(), 0);
  }
  EXPECT_EQ(answered_over(shape, R"("choice":"0","probabilities":)" + dump(probabilities)).status,
            Status::invalid);
}

TEST(Answer, ConfidenceIsComputedWhereItIsAbsentOrNotJevs) {
  const std::string choice = R"("choice":"b","probabilities":{"a":0,"b":0.92,"c":0.08})";
  EXPECT_EQ(answered(QuestionType::choice, choice).confidence, 0.88);
  EXPECT_EQ(answered(QuestionType::choice, choice + R"(,"confidence":0.1)").confidence, 0.1);
  EXPECT_EQ(
      answered(QuestionType::choice, choice + R"(,"confidence":7)", {.trusts_confidence = false})
          .confidence,
      0.88);
  EXPECT_EQ(
      answered(QuestionType::score, R"("score":1.9,"probabilities":{"1":0.1,"2":0.9})").confidence,
      0.85);
}

TEST(Answer, AThresholdRaisesTheBarAndNeverLowersIt) {
  const auto read = [](double noul, double threshold) {
    return judge::decide({.id = "q", .threshold = threshold}, provider::Distribution{.noul = noul},
                         {});
  };
  EXPECT_EQ(read(0.9, 0.9).band, Band::yes);
  EXPECT_EQ(read(0.1, 0.9).band, Band::no);
  EXPECT_EQ(read(0.11, 0.9).band, Band::uncertain);
  EXPECT_EQ(read(0.89, 0.9).status, Status::undecided);
  EXPECT_EQ(read(0.6, 0.55).status, Status::undecided);
}

TEST(Answer, LittleProbabilityOnAnyLabelDecidesNothing) {
  const provider::Distribution low{.noul = 0.99, .label_mass = 0.02};
  EXPECT_EQ(judge::decide({}, low, {}).status, Status::undecided);
  EXPECT_FALSE(judge::read_noul(low));
  EXPECT_EQ(judge::decide({}, provider::Distribution{.noul = 0.99, .label_mass = 0.9}, {}).status,
            Status::decided);
}

}  // namespace
}  // namespace jevcore::test
