#include "judge/check/verdict.hpp"

#include "support/support.hpp"

namespace jevcore::test {
namespace {

using judge::Reading;

Finding concluded(const std::vector<Reading>& readings) {
  return judge::conclude(readings, {}).finding;
}

TEST(Verdict, TheFirstRowThatFitsDecides) {
  EXPECT_EQ(concluded({{.supports = 0.9, .contradicts = 0.9, .error = "x"}}).verdict,
            Verdict::unknown);
  EXPECT_EQ(concluded({{0.4, 0.6, 0.07}}).verdict, Verdict::conflicted);
  EXPECT_EQ(concluded({{0.39, 0.71, 0.1}}).verdict, Verdict::contradicted);
  EXPECT_EQ(concluded({{0.9, 0.1, 0.49}}).verdict, Verdict::insufficient);
  EXPECT_EQ(concluded({{0.71, 0.1, 0.5}}).verdict, Verdict::supported);
  EXPECT_EQ(concluded({{0.7, 0.1, 0.9}}).verdict, Verdict::undecided);
  EXPECT_EQ(
      concluded({{.supports = 1, .contradicts = 0, .sufficient = 1, .is_evasive = true}}).verdict,
      Verdict::undecided);
}

TEST(Verdict, InOneChoiceTwoMiddlingSidesAreDoubtAndOnlyBothIsAConflict) {
  EXPECT_EQ(concluded({{0.6, 0.4, 1, 0}}).verdict, Verdict::undecided);
  EXPECT_EQ(concluded({{0.75, 0.6, 1, 0.35}}).verdict, Verdict::undecided);
  EXPECT_EQ(concluded({{0.8, 0.7, 1, 0.5}}).verdict, Verdict::conflicted);
}

TEST(Verdict, TheStrongestDecidingWindowSpeaks) {
  const std::vector<Reading> readings{{0.8, 0, 0.9}, {0.99, 0, 0.1}, {0.9, 0, 0.8}};
  const auto [finding, deciding] = judge::conclude(readings, {});
  EXPECT_EQ(finding.verdict, Verdict::supported);
  EXPECT_EQ(finding.supports, 0.9);
  EXPECT_EQ(deciding.size(), 2);
}

TEST(Verdict, AnUnreadWindowForbidsSupportedButNotContradicted) {
  const Reading unread{.error = "lost"};
  EXPECT_EQ(concluded({{0.99, 0, 0.99}, unread}).verdict, Verdict::unknown);
  EXPECT_EQ(concluded({unread, {0, 0.9, 0.9}}).verdict, Verdict::contradicted);
}

TEST(Verdict, AWindowInWhichTheModelChoseNoLabelForbidsSupported) {
  const Finding finding = concluded({{0.99, 0, 0.99}, {.supports = 0, .is_evasive = true}});
  EXPECT_EQ(finding.verdict, Verdict::undecided);
  EXPECT_THAT(finding.reason, HasSubstr("none of the answers"));
}

TEST(Verdict, InOneChoiceAWindowWhoseLikeliestOptionIsNoForbidsSupported) {
  const Reading support{0.99, 0, 0.99, 0};
  EXPECT_EQ(concluded({support, {0.16, 0.45, 0.61, 0}}).verdict, Verdict::undecided);
  EXPECT_EQ(concluded({support, {0.05, 0.45, 0.5, 0}}).verdict, Verdict::supported);
}

TEST(Verdict, AcrossWindowsBothSidesMustBeStrong) {
  EXPECT_EQ(concluded({{0.97, 0.03, 0.97}, {0.03, 0.59, 0.13}}).verdict, Verdict::supported);
  EXPECT_EQ(concluded({{0.5, 0.03, 0.2}, {0.03, 0.97, 0.97}}).verdict, Verdict::contradicted);
  EXPECT_EQ(concluded({{0.97, 0.03, 0.97}, {0.43, 0.67, 0.07}}).verdict, Verdict::conflicted);

  const std::vector<Reading> readings{{0.6, 0, 0.2}, {0, 0, 0.3}, {0.1, 0.65, 0.1}};
  const auto [finding, deciding] = judge::conclude(readings, {});
  EXPECT_EQ(std::tuple(finding.verdict, finding.supports, finding.contradicts, finding.sufficient),
            std::tuple(Verdict::conflicted, 0.6, 0.65, 0.3));
  EXPECT_THAT(deciding, ElementsAre(testing::Field(&judge::Conclusion::Deciding::reading, 0),
                                    testing::Field(&judge::Conclusion::Deciding::reading, 2)));
}

}  // namespace
}  // namespace jevcore::test
