#include "judge/answer.hpp"

#include "judge/verdict.hpp"
#include "support/support.hpp"

namespace jevcore::test {
namespace {

Answer answered(QuestionType type, const std::string& fields, judge::Policy policy = {}) {
  const auto labels = type == QuestionType::choice ? std::vector<std::string>{"a", "b", "c"}
                                                   : std::vector<std::string>{"0", "1", "2"};
  return judge::read_answer(
      {"q", type, labels},
      json(fmt::format(R"({{"q":{{"type":"{}",{}}}}})", name_of(type), fields)), policy);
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
  const Json answers{
      {"q", {{"type", "choice"}, {"choice", "0"}, {"probabilities", probabilities}}}};
  EXPECT_EQ(judge::read_answer(shape, answers, {}).status, Status::invalid);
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

judge::Reading reading(double supports, double contradicts, double sufficient,
                       std::size_t line = 1) {
  return {{line, line}, supports, contradicts, sufficient};
}

Finding combined(const std::vector<judge::Reading>& readings) {
  return judge::combine_readings(readings, {});
}

TEST(Verdict, TheFirstRowThatFitsDecides) {
  EXPECT_EQ(combined({{.supports = 0.9, .contradicts = 0.9, .error = "x"}}).verdict,
            Verdict::unknown);
  EXPECT_EQ(combined({reading(0.4, 0.6, 0.07)}).verdict, Verdict::conflicted);
  EXPECT_EQ(combined({reading(0.39, 0.71, 0.1)}).verdict, Verdict::contradicted);
  EXPECT_EQ(combined({reading(0.9, 0.1, 0.49)}).verdict, Verdict::insufficient);
  EXPECT_EQ(combined({reading(0.71, 0.1, 0.5)}).verdict, Verdict::supported);
  EXPECT_EQ(combined({reading(0.7, 0.1, 0.9)}).verdict, Verdict::undecided);
  EXPECT_FALSE(combined({reading(0.9, 0.1, 0.9)}).passages);
}

TEST(Verdict, TheStrongestDecidingWindowSpeaks) {
  const Finding finding =
      combined({reading(0.8, 0, 0.9, 1), reading(0.99, 0, 0.1, 2), reading(0.9, 0, 0.8, 3)});
  EXPECT_EQ(finding.verdict, Verdict::supported);
  EXPECT_EQ(finding.supports, 0.9);
  EXPECT_THAT(finding.passages, testing::Optional(testing::SizeIs(2)));
}

TEST(Verdict, AnUnreadWindowForbidsSupportedButNotContradicted) {
  const judge::Reading unread{.lines = {5, 9}, .error = "lost"};
  const Finding finding = combined({reading(0.99, 0, 0.99), unread});
  EXPECT_EQ(finding.verdict, Verdict::unknown);
  EXPECT_EQ(finding.error, "lines 5-9: lost");
  EXPECT_EQ(combined({unread, reading(0, 0.9, 0.9)}).verdict, Verdict::contradicted);
}

TEST(Verdict, WindowsThatDisagreeConflictAndAreLocated) {
  const Finding finding =
      combined({reading(0.45, 0, 0.2, 1), reading(0, 0, 0.3, 2), reading(0.1, 0.65, 0.1, 3)});
  EXPECT_EQ(std::tuple(finding.verdict, finding.supports, finding.contradicts, finding.sufficient),
            std::tuple(Verdict::conflicted, 0.45, 0.65, 0.3));
  EXPECT_THAT(finding.passages, testing::Optional(ElementsAre(
                                    testing::Field(&Finding::Passage::lines, Lines{1, 1}),
                                    testing::Field(&Finding::Passage::lines, Lines{3, 3}))));
}

}  // namespace
}  // namespace jevcore::test
