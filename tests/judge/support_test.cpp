// What keeps a claim from `supported`: contradictions that are doubted, or drowned by support.
#include "judge/marked_text.hpp"

namespace jevcore::test {
namespace {

using Doubting = MarkedText;

INSTANTIATE_TEST_SUITE_P(EitherWording, Doubting,
                         testing::Values(judge::Wording::full, judge::Wording::plain));

TEST_P(Doubting, ADoubtedContradictionGivesUndecidedWithBothPassagesAndTheReason) {
  sim.rules.doubts_model = true;
  sim.respond = [](const Seen& seen) { return by_marks(seen, true); };
  const Finding finding =
      check("The northern depot passed its audit <1>.", minutes(600, {{5, "FOR<1>"}}));
  EXPECT_EQ(finding.verdict, Verdict::undecided);
  EXPECT_THAT(finding.reason, HasSubstr("unrelated text"));
  EXPECT_THAT(passages_of(finding), testing::Contains(pointing_at(5, "FOR<1>")));
  EXPECT_EQ(passages_of(finding).back().verdict, Verdict::contradicted);
  EXPECT_EQ(passages_of(finding).back().lines.last, 600);
}

TEST_P(Doubting, ItCountsOnceTheModelRepeatsItOfASentenceThatSharesTheWords) {
  sim.rules.doubts_model = true;
  sim.respond = [](const Seen& seen) { return by_marks(seen, true); };
  const std::string denial = "The northern depot failed its audit.";
  const Finding finding =
      check("The northern depot passed its audit <1>.", minutes(600, {{300, denial}}));
  EXPECT_EQ(finding.verdict, Verdict::contradicted);
  EXPECT_THAT(passages_of(finding), ElementsAre(pointing_at(300, denial)));
}

TEST_P(Doubting, ItStaysDoubtedIfTheModelDoesNotRepeatIt) {
  sim.rules.doubts_model = true;
  sim.respond = [](const Seen& seen) {
    const std::string state = dump(seen.state);
    const bool is_sentence_alone = state.contains("was audited") && !state.contains("Entry");
    return by_marks(seen, !is_sentence_alone);
  };
  const Finding finding = check("The northern depot passed its audit <1>.",
                                minutes(600, {{300, "The northern depot was audited."}}));
  EXPECT_EQ(finding.verdict, Verdict::undecided);
}

TEST_P(Doubting, ASoundModelsContradictionCountsWithNoSharedWords) {
  sim.rules.doubts_model = true;
  EXPECT_EQ(check("The depot passed <1>.", minutes(600, {{300, "AGAINST<1>"}})).verdict,
            Verdict::contradicted);
}

TEST_P(Doubting, OnlyADoubtedModelOverSeveralWindowsIsTriedAndNoAnswerIsAnOutage) {
  sim.respond = [](const Seen& seen) {
    const bool is_trial = !dump(seen.state).contains("Entry") && !dump(seen.state).contains("<1>");
    return is_trial ? failing(provider::Failure::Kind::refused) : by_marks(seen);
  };
  const std::string claim = "The northern depot passed <1>.";
  const std::string long_evidence = minutes(600, {{300, "AGAINST<1>"}});
  EXPECT_EQ(check(claim, long_evidence).verdict, Verdict::contradicted);
  sim.rules.doubts_model = true;
  EXPECT_EQ(check(claim, "AGAINST<1>").verdict, Verdict::contradicted);
  if (GetParam() == judge::Wording::plain) {
    const Finding untried = check(claim, long_evidence);
    EXPECT_EQ(untried.verdict, Verdict::unknown);
    EXPECT_THAT(untried.error, HasSubstr("test of the model"));
  }
}

/// A model that overlooks a contradiction in any text that also has support.
class Drowning : public MarkedText {
protected:
  Drowning() { sim.respond = drowned; }

  static Scripted drowned(Seen seen) {
    if (text_of(seen.state).contains("FOR<1>")) {
      seen.state = "FOR<1>";
    }
    return by_marks(seen);
  }

  const std::string refuted = minutes(100, {{40, "FOR<1>"}, {41, "AGAINST<1>"}});
};

INSTANTIATE_TEST_SUITE_P(PlainWording, Drowning, testing::Values(judge::Wording::plain));

TEST_P(Drowning, AContradictionIsFoundAtAnyDistanceFromTheSupport) {
  for (const std::size_t line : {1, 39, 41, 47, 100}) {
    const Finding finding = check("<1>", minutes(100, {{40, "FOR<1>"}, {line, "AGAINST<1>"}}));
    EXPECT_EQ(finding.verdict, Verdict::conflicted) << line;
    EXPECT_THAT(passages_of(finding), testing::UnorderedElementsAre(pointing_at(40, "FOR"),
                                                                    pointing_at(line, "AGAINST")));
  }
}

TEST_P(Drowning, AContradictionIsFoundInTheNextSentenceOfOneShortLine) {
  EXPECT_EQ(check("<1>", "It is FOR<1>. It is AGAINST<1>.").verdict, Verdict::conflicted);
}

TEST_P(Drowning, AContradictionIsFoundInALongLineWithNoSentences) {
  EXPECT_EQ(check("<1>", "FOR<1> " + repeat("word ", 400) + "AGAINST<1>").verdict,
            Verdict::conflicted);
}

TEST_P(Drowning, AContradictionIsFoundAmongLinesThatAllSupport) {
  const std::string passing = repeat("A test is FOR<1>\n", 1500);
  EXPECT_EQ(check("<1>", passing + "AGAINST<1>\n" + passing).verdict, Verdict::conflicted);
}

TEST_P(Drowning, SupportThatSharesTheWordsCostsThreeMoreRequestsAndIsQuoted) {
  const Finding finding =
      check("The depot passed <1>.", minutes(100, {{40, "The depot passed: FOR<1>"}}));
  EXPECT_EQ(finding.verdict, Verdict::supported);
  EXPECT_THAT(passages_of(finding), ElementsAre(pointing_at(40, "FOR<1>")));
  EXPECT_EQ(receipt.requests, 4);
}

TEST_P(Drowning, WhicheverRequestFailsTheClaimIsNotSupported) {
  check("<1>", refuted);
  const std::size_t requests = receipt.requests;
  for (std::size_t lost = 1; lost <= requests; ++lost) {
    Simulation faulty;
    faulty.rules = sim.rules;
    faulty.respond = [&](const Seen& seen) {
      return faulty.seen.size() == lost ? failing(provider::Failure::Kind::refused) : drowned(seen);
    };
    const auto plan = judge::CheckPlan::make(faulty.rules, {{"<1>"}}, refuted).value();
    faulty.run(plan);
    EXPECT_NE(plan->result().at(0).verdict, Verdict::supported) << lost;
  }
}

TEST_P(Drowning, WheneverTheDeadlineComesTheClaimIsNotSupported) {
  for (Millis timeout(100); timeout < Millis(3000); timeout += Millis(100)) {
    Simulation hurried({.timeout = timeout});
    hurried.rules = sim.rules;
    hurried.respond = drowned;
    const auto plan = judge::CheckPlan::make(hurried.rules, {{"<1>"}}, refuted).value();
    hurried.run(plan);
    EXPECT_NE(plan->result().at(0).verdict, Verdict::supported) << timeout.count();
  }
}

TEST_P(Drowning, PartsPastTheRequestLimitAreUnreadAndTheSameCallReadsOn) {
  sim.rules.limits.requests_per_call = 2;
  const Finding first = check("<1>", refuted);
  EXPECT_EQ(first.verdict, Verdict::unknown);
  EXPECT_THAT(first.error, HasSubstr("again reads on"));
  for (int again = 0; again < 8; ++again) {
    EXPECT_NE(check("<1>", refuted).verdict, Verdict::supported);
  }
  EXPECT_EQ(check("<1>", refuted).verdict, Verdict::conflicted);
}

TEST_P(Drowning, PartsThatAStoppedCallNeverPlannedAreUnread) {
  const auto plan = judge::CheckPlan::make(sim.rules, {{"<1>"}}, refuted).value();
  const egress::Request request = plan->request(0).value();
  plan->accept(
      0, typed(request, drowned({json(request.state().json()), json(request.questions().json())}))
             .value());
  EXPECT_EQ(plan->result().at(0).verdict, Verdict::unknown);
}

}  // namespace
}  // namespace jevcore::test
