#include "judge/labels.hpp"

#include "support/support.hpp"

namespace jevcore::test {
namespace {

TEST(Labels, AreReadAsPeopleTypeThem) {
  const judge::RawQuestion noul{.id = "q"};
  EXPECT_EQ(judge::label_named(noul, " TRUE "), 0);
  EXPECT_EQ(judge::label_named(noul, "0"), 1);
  EXPECT_EQ(judge::label_named(noul, "1.0"), 0);
  EXPECT_EQ(judge::label_named(noul, "maybe"), std::nullopt);

  const judge::RawQuestion choice{
      .type = QuestionType::choice,
      .criteria = {{"us", nullptr}, {"US", nullptr}, {"Billing", nullptr}, {"Élevé", nullptr}}};
  EXPECT_EQ(judge::label_named(choice, "US"), 1);
  EXPECT_EQ(judge::label_named(choice, "billing "), 2);
  EXPECT_EQ(judge::label_named(choice, "ÉLEVÉ\u00a0"), 3);
}

TEST(Labels, MatchUnderUnicodeCaseFolding) {
  const judge::RawQuestion choice{
      .type = QuestionType::choice,
      .criteria = {{"Straße", nullptr}, {"λάθος", nullptr}, {"ưu tiên", nullptr}, {"é", nullptr}}};
  EXPECT_EQ(judge::label_named(choice, "STRASSE"), 0);
  EXPECT_EQ(judge::label_named(choice, "ΛΆΘΟΣ"), 1);
  EXPECT_EQ(judge::label_named(choice, "ƯU TIÊN"), 2);
  EXPECT_EQ(judge::label_named(choice, "E\u0301"), 3);
}

TEST(Labels, ASpellingThatFitsTwoNamesNeither) {
  const judge::RawQuestion choice{.type = QuestionType::choice,
                                  .criteria = {{"Maße", nullptr}, {"Masse", nullptr}}};
  EXPECT_EQ(judge::label_named(choice, "MASSE"), std::nullopt);
}

TEST(Labels, ALevelGoesByItsTextOrItsNumberUnlessItsTextIsANumber) {
  const judge::RawQuestion words{.type = QuestionType::score,
                                 .criteria = {{"0", "low"}, {"1", "high"}}};
  EXPECT_THAT(judge::labels_of(words), ElementsAre("low", "high"));
  EXPECT_EQ(judge::label_named(words, "High"), 1);
  EXPECT_EQ(judge::label_named(words, "1"), 1);

  const judge::RawQuestion stars{.type = QuestionType::score, .criteria = {{"0", "1"}, {"1", "2"}}};
  EXPECT_EQ(judge::label_named(stars, "1"), 0);
  EXPECT_EQ(judge::label_named(stars, "0"), std::nullopt);
}

}  // namespace
}  // namespace jevcore::test
