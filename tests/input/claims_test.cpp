#include "input/claims.hpp"

#include "input/list_source.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace jevcore::input {
namespace {

using testing::ElementsAre;

/// Each as "LINE: TEXT".
std::vector<std::string> claims_of(std::string_view text, std::string_view name = "a.md") {
  std::vector<std::string> claims;
  for (const Sentence& sentence : sentences_of_document(name, text)) {
    const auto line = 1 + std::ranges::count(text.substr(0, sentence.offset), '\n');
    claims.push_back(fmt::format("{}: {}", line, sentence.text));
  }
  return claims;
}

bool is_wrapped(std::string_view text) {
  return looks_like_wrapped_prose(parse_items(text, "a.txt", {}, 100).value());
}

TEST(Claims, WrappedLinesJoinAndEachSentenceKeepsItsFirstLine) {
  EXPECT_THAT(claims_of("The audit did\nnot pass. It was\nlate!\n\nWhy?\n"),
              ElementsAre("1: The audit did not pass.", "2: It was late!", "5: Why?"));
}

TEST(Claims, HeadingsCodeAndCommentsAreNone) {
  EXPECT_THAT(
      claims_of("# One.\n\nTwo.\n===\n\n```\nThree.\n```\n\n    Four.\n\n<!-- a > b. -->\n"),
      ElementsAre());
}

TEST(Claims, ListItemsAndQuotationsCountWithoutAFullStop) {
  EXPECT_THAT(claims_of("- one\n  wrapped\n  1. two\n\n> three\n"),
              ElementsAre("1: one wrapped", "3: two", "5: three"));
}

TEST(Claims, AbbreviationsInitialsAndDecimalsEndNothing) {
  const std::string text =
      "Dr. J. Lee of the U.S. Army paid 2.5, e.g.\u00A0No. 4, see Fig. 2 etc. too.";
  EXPECT_EQ(claims_of(text).size(), 1);
}

TEST(Claims, AClosingQuoteStaysWithItsSentence) {
  EXPECT_THAT(claims_of("He said \"No.\" She left."),
              ElementsAre("1: He said \"No.\"", "1: She left."));
}

TEST(Claims, ChineseStopsEndSentencesAndItsLinesJoinWithoutASpace) {
  EXPECT_THAT(claims_of("北库\n正常。南库“异常。”对吗？"),
              ElementsAre("1: 北库正常。", "2: 南库“异常。”", "2: 对吗？"));
}

TEST(Claims, MarkupIsDroppedAndAStopInCodeEndsNothing) {
  EXPECT_THAT(claims_of("It is **not** `a. B` &amp; [c](http://localhost)."),
              ElementsAre("1: It is not a. B & c."));
}

TEST(Claims, ATableRowIsNamedByItsColumns) {
  EXPECT_THAT(claims_of("| Depot | Cost |\n|---|--:|\n| North | 2.5 |\n"),
              ElementsAre("3: Depot: North; Cost: 2.5"));
}

TEST(Claims, ProseInsideHtmlCounts) {
  EXPECT_THAT(claims_of("<p>\nIt <b>never</b> failed.\n</p>\n"),
              ElementsAre("2: It never failed."));
}

TEST(Claims, AnIndentedParagraphOfPlainTextIsNoCode) {
  EXPECT_THAT(claims_of("\n    It failed.\n", "a.txt"), ElementsAre("2: It failed."));
}

TEST(Claims, LinesThatBreakInsideSentencesLookWrapped) {
  EXPECT_TRUE(is_wrapped("The depot was\nnot in order.\n"));
}

TEST(Claims, OneClaimALineDoesNotLookWrapped) {
  EXPECT_FALSE(is_wrapped("It passed.\nnpm is used.\nIt is fast\nIt is small\n"));
  EXPECT_FALSE(is_wrapped("tests pass\nlint passes\n"));
}

}  // namespace
}  // namespace jevcore::input
