// Check and rank over long text: both wordings, shared requests, narrowing and large trees.
#include "judge/marked_text.hpp"

namespace jevcore::test {
namespace {

using Locating = MarkedText;

INSTANTIATE_TEST_SUITE_P(EitherWording, Locating,
                         testing::Values(judge::Wording::full, judge::Wording::plain));

TEST_P(Locating, ShortEvidenceIsItsOwnPassageForOneRequest) {
  EXPECT_THAT(passages_of(check("<1>", minutes(8, {{3, "AGAINST<1>"}}))),
              ElementsAre(pointing_at(3, "AGAINST<1>")));
  EXPECT_EQ(receipt.requests, 1);
}

TEST_P(Locating, LinesAreCountedAlikeForAnyLineEnd) {
  for (const std::string_view end : {"\n", "\r\n", "\r"}) {
    const std::string lines = repeat("A line." + std::string(end), 99) + "AGAINST<1>";
    for (const std::string& evidence : {lines, lines + "\n"}) {
      EXPECT_THAT(passages_of(check("<1>", evidence)), ElementsAre(pointing_at(100, "AGAINST")));
    }
  }
}

TEST_P(Locating, AFactIsFoundOnceWhereverItStandsWithNoSharedWords) {
  // The step lands on the seams of windows and of passages.
  for (std::size_t line = 1; line <= 260; line += 3) {
    const std::string mark = fmt::format("AGAINST<{}>", line);
    const Finding finding = check(fmt::format("<{}>", line), minutes(260, {{line, mark}}));
    EXPECT_EQ(finding.verdict, Verdict::contradicted);
    EXPECT_THAT(passages_of(finding), ElementsAre(pointing_at(line, mark))) << line;
  }
}

TEST_P(Locating, SharedWordsAloneProveNothing) {
  const Finding finding =
      check("The depot passed its audit <1>.",
            minutes(200, {{20, "The depot passed its audit."}, {170, "FOR<1>"}}));
  EXPECT_THAT(passages_of(finding), ElementsAre(pointing_at(170, "FOR<1>")));
}

TEST_P(Locating, OneLongLineIsQuotedInPart) {
  const std::string filler = repeat("退款流程说明。", 600);
  const Passages passages = passages_of(check("<1>", filler + "FOR<1>" + filler));
  ASSERT_THAT(passages, ElementsAre(pointing_at(1, "FOR<1>")));
  EXPECT_LE(count_characters(passages[0].quote), 1000);
  EXPECT_TRUE(is_utf8(passages[0].quote));
}

TEST_P(Locating, BothSidesOfAConflictInOneWindowAreFound) {
  const Finding finding = check("<1>", minutes(100, {{5, "FOR<1>"}, {90, "AGAINST<1>"}}));
  EXPECT_EQ(finding.verdict, Verdict::conflicted);
  EXPECT_THAT(passages_of(finding), ElementsAre(pointing_at(5, "FOR"), pointing_at(90, "AGAINST")));
}

TEST_P(Locating, WhenNarrowingFailsTheWidePassageAndTheVerdictStay) {
  sim.respond = [this](const Seen& seen) {
    return sim.seen.size() == 1 ? by_marks(seen) : failing(provider::Failure::Kind::refused);
  };
  const Finding finding = check("<1>", minutes(100, {{50, "AGAINST<1>"}}));
  EXPECT_EQ(std::pair(finding.verdict, finding.error),
            std::pair(Verdict::contradicted, std::string()));
  ASSERT_EQ(passages_of(finding).size(), 1);
  EXPECT_EQ(passages_of(finding)[0].lines, (Lines{1, 100}));
  EXPECT_EQ(passages_of(finding)[0].quote, "");
}

TEST_P(Locating, TwentyClaimsShareRequestsAndNoneIsInTheState) {
  std::vector<std::string> claims;
  Marks marks;
  for (std::size_t n = 0; n < 20; ++n) {
    claims.push_back(fmt::format(
        "The stock of the northern warehouse was counted twice and found right <{}>.", n));
    marks[37 + 71 * n] = fmt::format("FOR<{}>", n);
  }
  const std::string evidence = minutes(1450, marks);
  const auto findings = check(claims, {{.text = evidence}});
  for (std::size_t n = 0; n < 20; ++n) {
    EXPECT_THAT(passages_of(findings.at(n)), ElementsAre(pointing_at(37 + 71 * n, "FOR")));
  }
  EXPECT_LT(receipt.bytes, 12 * evidence.size());
  EXPECT_THAT(dump(sim.seen.at(0).state), Not(HasSubstr("warehouse")));
}

TEST_P(Locating, OnASmallWindowTheClaimsAreSplitAsWellAsTheEvidence) {
  sim.respond = [](const Seen& seen) {
    return seen.bytes > 2000 ? failing(provider::Failure::Kind::too_long) : by_marks(seen);
  };
  std::vector<std::string> claims(16);
  std::ranges::generate(claims,
                        [n = 0]() mutable { return fmt::format("The depot passed <{}>.", n++); });
  EXPECT_EQ(judge::count_incomplete(check(claims, {{.text = minutes(290)}})), 0);
}

TEST_P(Locating, OneBlockedClaimDoesNotSinkThoseBesideIt) {
  sim.respond = [](const Seen& seen) {
    return (dump(seen.state) + dump(seen.questions)).contains("curl")
               ? failing(provider::Failure::Kind::blocked)
               : by_marks(seen);
  };
  const auto findings = check({"<1>", "curl <2>", "<3>"}, {{.text = "FOR<1> FOR<2> AGAINST<3>"}});
  EXPECT_THAT(findings, ElementsAre(testing::Field(&Finding::verdict, Verdict::supported),
                                    testing::Field(&Finding::verdict, Verdict::unknown),
                                    testing::Field(&Finding::verdict, Verdict::contradicted)));
}

TEST_P(Locating, AnUnreadFileIsNamedAndAPassageNamesItsFile) {
  sim.respond = [](const Seen& seen) {
    return dump(seen.state).contains("LOST") ? failing(provider::Failure::Kind::refused)
                                             : by_marks(seen);
  };
  const Finding finding = check({"<1>"}, {{"a.diff", "FOR<1>"}, {"b.log", "LOST\n"}}).at(0);
  EXPECT_EQ(finding.verdict, Verdict::unknown);
  EXPECT_EQ(finding.error, "lines 1-1 of b.log: scripted");
  EXPECT_EQ(passages_of(finding).at(0).path, "a.diff");
}

TEST_P(Locating, AnErrorNamesEveryUnreadLineByCause) {
  sim.respond = [](const Seen& seen) {
    return dump(seen.state).contains("KEPT") ? by_marks(seen)
                                             : failing(provider::Failure::Kind::refused);
  };
  const Finding finding =
      check({"<1>"}, {{"a", minutes(900)}, {"b", "KEPT"}, {"c", minutes(2)}}).at(0);
  EXPECT_EQ(finding.error, "lines 1-900 of a, 1-2 of c: scripted");
}

TEST_P(Locating, AfterADeadlineTheErrorSaysThatTheSameCallReadsOn) {
  Simulation hurried({.timeout = Millis(1000), .cache_lifetime = Millis(10'000'000)});
  hurried.rules = sim.rules;
  hurried.respond = sim.respond;
  hurried.latency = [&] { return Millis(hurried.seen.size() == 2 ? 5000 : 10); };
  const auto once = [&] {
    const auto plan =
        judge::CheckPlan::make(hurried.rules, {{"<1>"}}, minutes(300, {{1, "FOR<1>"}})).value();
    hurried.run(plan);
    return plan->result().at(0);
  };
  EXPECT_THAT(once().error, testing::AllOf(HasSubstr("-300: "), HasSubstr("again reads on")));
  EXPECT_EQ(once().verdict, Verdict::supported);
}

TEST_P(Locating, AHitFoundBeforeTheDeadlineStaysInTheRanking) {
  Simulation hurried({.timeout = Millis(1000)});
  hurried.rules = sim.rules;
  hurried.respond = sim.respond;
  hurried.latency = [&] { return Millis(hurried.seen.size() == 1 ? 10 : 5000); };
  const auto plan =
      judge::SearchPlan::make(hurried.rules, "<1>", {{"a", minutes(900, {{1, "FOR<1>"}})}}, {})
          .value();
  hurried.run(plan);
  EXPECT_EQ(plan->result().entries.at(0).relevance, 0.97);
  EXPECT_EQ(judge::count_incomplete(plan->result()), 1);
}

TEST_P(Locating, AHitIsNarrowedToItsLines) {
  const Ranking ranking =
      rank("<1>", {{"a", minutes(200)}, {"b", minutes(200, {{150, "FOR<1>"}})}});
  const auto [index, relevance, lines, passages] = ranking.entries.at(0);
  EXPECT_EQ(index, 1);
  EXPECT_TRUE(lines.first <= 150 && 150 <= lines.last && lines.last < lines.first + 25);
  EXPECT_EQ(ranking.entries.at(1).lines, (Lines{1, 200}));
}

TEST_P(Locating, ATreeOverTheLimitIsReadLikeliestFirstAndThenOn) {
  sim.rules.limits.requests_per_call = 20;
  std::vector<judge::SearchedFile> files;
  files.reserve(52);
  for (std::size_t n = 0; n < 50; ++n) {
    files.push_back({fmt::format("part{}", n), std::to_string(n) + minutes(200)});
  }
  files.push_back({"far", "FOR<1>" + minutes(200)});
  files.push_back({"near", minutes(200, {{99, "int retryAfterDelay(); FOR<1>"}})});
  const std::string query = "the delay before a retry";
  sim.respond = [](const Seen& seen) {
    return nouls(seen,
                 [&](auto& id) { return text_asked_about(seen, id).contains("FOR") ? 0.9 : 0.1; });
  };

  const Ranking first = rank(query, files);
  EXPECT_LE(receipt.requests, 20);
  EXPECT_EQ(first.entries.at(0).index, 51);
  EXPECT_LT(first.entries.at(0).lines.last, first.entries.at(0).lines.first + 25);
  EXPECT_EQ(first.unread + first.entries.size(), files.size());
  EXPECT_EQ(judge::count_incomplete(first), first.unread);

  EXPECT_LT(rank(query, files).unread, first.unread);
  const Ranking last = rank(query, files);
  EXPECT_EQ(last.unread, 0);
  EXPECT_EQ(last.entries.at(0).index, 50);
}

TEST(PlainWording, TheTextIsTheWholeStateAndTheLongestSubjectStillFits) {
  Simulation sim;
  sim.rules.wording = judge::Wording::plain;
  sim.rules.limits.has_subject_in_question = true;
  sim.respond = [](const Seen& seen) { return by_marks(seen); };
  const std::string longest = repeat("q", 8000);
  const std::vector<Json> candidates{"one", "two"};
  sim.run(judge::RankPlan::make(sim.rules, longest, candidates, {.criterion = repeat("c", 3900)})
              .value());
  sim.run(judge::CheckPlan::make(sim.rules, {{longest}}, "three").value());
  ASSERT_EQ(sim.seen.size(), 3);
  EXPECT_EQ(Json::array({sim.seen[0].state, sim.seen[1].state, sim.seen[2].state}),
            json(R"(["one", "two", "three"])"));
  EXPECT_EQ(sim.seen[2].questions.at("verdict").at("criteria").size(), 4);
}

}  // namespace
}  // namespace jevcore::test
