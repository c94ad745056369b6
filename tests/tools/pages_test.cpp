#include "tools/pages.hpp"

#include "output/result_json.hpp"
#include "support/support.hpp"

namespace jevcore::test {
namespace {

constexpr std::size_t some_call = 7;

Json result_with(Json fields) {
  return output::encode_result(std::move(fields), 3, {.input_tokens = 90, .requests = 5});
}

Json numbered_rows(std::size_t count) {
  Json rows = Json::array();
  while (rows.size() < count) {
    rows.push_back({{"index", rows.size()}, {"error", repeat("退", 30)}});
  }
  return rows;
}

Json first_page(tools::Pages& pages, Json fields) {
  return json(dump(pages.first(some_call, result_with(std::move(fields))).value()));
}

std::vector<Json> all_pages(Json fields, tools::Pages pages = tools::Pages()) {
  std::vector<Json> read;
  read.push_back(first_page(pages, std::move(fields)));
  while (read.back().contains("nextOffset")) {
    read.push_back(json(dump(pages.later({some_call, read.back()["nextOffset"]}).value())));
  }
  for (const Json& page : read) {
    EXPECT_LT(dump(page).size(), 40'000);
  }
  return read;
}

Json joined(const std::vector<Json>& records, const char* list) {
  Json all = Json::array();
  for (const Json& record : records) {
    all.insert(all.end(), record.at(list).begin(), record.at(list).end());
  }
  return all;
}

tools::PageRequest page_asked(std::string_view tool, std::string_view text) {
  Json arguments = json(text);
  const auto request = tools::take_page_request(tool, arguments).value();
  EXPECT_FALSE(arguments.contains("offset"));
  return request;
}

TEST(Pages, AShortResultIsUnchanged) {
  const Json fields{{"results", numbered_rows(300)}};
  EXPECT_THAT(all_pages(fields), ElementsAre(result_with(fields)));
}

TEST(Pages, EveryRowComesOnceAndShortFieldsComeEachTime) {
  const Json failed = Json::array({{{"count", 3}}});
  const auto pages = all_pages({{"ranking", numbered_rows(1000)}, {"failed", failed}});
  ASSERT_EQ(pages.size(), 3);
  EXPECT_EQ(joined(pages, "ranking"), numbered_rows(1000));
  for (const Json& page : pages) {
    EXPECT_EQ(page["incomplete"], 3);
    EXPECT_EQ(page["failed"], failed);
  }
}

TEST(Pages, OnlyTheFirstReportsWhatWasSpent) {
  const auto pages = all_pages({{"results", numbered_rows(500)}});
  EXPECT_EQ(pages.at(0)["egress"]["requests"], 5);
  EXPECT_EQ(pages.at(1)["egress"]["requests"], 0);
  EXPECT_EQ(pages.at(1)["usage"]["inputTokens"], 0);
}

TEST(Pages, ALongMapGoesOnWithoutRepeatingAFewRows) {
  Json summary;
  for (int n = 0; n < 3000; ++n) {
    append(summary, fmt::format("question_{}", n), {{"yes", n}});
  }
  const auto pages = all_pages({{"summary", summary}, {"results", numbered_rows(2)}});
  Json merged;
  for (const Json& page : pages) {
    for (const auto& [id, counts] : members_of(page["summary"])) {
      append(merged, id, counts);
    }
  }
  EXPECT_EQ(merged, summary);
  EXPECT_EQ(joined(pages, "results"), numbered_rows(2));
}

TEST(Pages, AHugeRowGoesOnUnderItsIndex) {
  const Json row{{"index", 4}, {"verdict", "conflicted"}, {"passages", numbered_rows(900)}};
  const Json parts = joined(all_pages({{"results", Json::array({row})}}), "results");
  EXPECT_EQ(joined(parts, "passages"), row["passages"]);
  EXPECT_EQ(parts.back()["index"], 4);
  EXPECT_EQ(parts.back()["verdict"], "conflicted");
}

TEST(Pages, ALongTextLosesNoCharacter) {
  const std::string error = repeat("退\x01\"x", 20'000);
  std::string read;
  for (const Json& page : all_pages({{"verdict", "unknown"}, {"error", error}})) {
    read += text_of(page["error"]);
  }
  EXPECT_EQ(read, error);
}

TEST(Pages, ANameThatFitsNoPageIsAnError) {
  const Json fields{{"answers", {{repeat("x", 50'000), 1}}}};
  EXPECT_THAT(error_of(tools::Pages().first(some_call, result_with(fields))),
              HasSubstr("too long for a page"));
}

TEST(Pages, ALongErrorIsShortened) {
  EXPECT_LT(error_of(tools::Pages().first(some_call, fail("{}", repeat("退", 50'000)))).size(),
            40'000);
}

TEST(Pages, AnOffsetOfAnotherCallIsRefused) {
  tools::Pages pages;
  const std::size_t offset = first_page(pages, {{"results", numbered_rows(500)}})["nextOffset"];
  EXPECT_THAT(error_of(pages.later({some_call + 1, offset})), HasSubstr("no page is kept"));
}

TEST(Pages, AnOffsetStaysWithItsResultWhenTheCallIsRepeated) {
  tools::Pages pages;
  const std::size_t offset = first_page(pages, {{"results", numbered_rows(500)}})["nextOffset"];
  first_page(pages, {{"results", numbered_rows(600)}});
  EXPECT_EQ(json(dump(pages.later({some_call, offset}).value()))["results"].back()["index"], 499);
}

TEST(Pages, AnOldResultMakesRoomAndItsOffsetIsRefused) {
  tools::Pages pages(30'000);
  const std::size_t offset = first_page(pages, {{"results", numbered_rows(500)}})["nextOffset"];
  first_page(pages, {{"results", numbered_rows(500)}});
  EXPECT_THAT(error_of(pages.later({some_call, offset})), HasSubstr("no page is kept"));
}

TEST(Pages, TheNewestResultIsKeptWhole) {
  EXPECT_EQ(all_pages({{"results", numbered_rows(1000)}}, tools::Pages(1)).size(), 3);
}

TEST(Pages, ACallIsKnownByItsToolAndFilledArgumentsInAnyOrder) {
  const std::size_t call = page_asked("jev_check", R"({"claim":"a","evidence":"b"})").call;
  const auto again =
      page_asked("jev_check", R"({"offset":"2","evidence":"b","claims":[],"claim":"a"})");
  EXPECT_EQ(again.call, call);
  EXPECT_EQ(again.offset, 2);
  EXPECT_NE(page_asked("jev_check", R"({"claim":"b","evidence":"a"})").call, call);
  EXPECT_NE(page_asked("jev_rank", R"({"claim":"a","evidence":"b"})").call, call);
}

TEST(Pages, AnOffsetThatAHostFillsWithNothingRunsTheCall) {
  for (const char* nothing : {"0", R"("0")", R"("")", "null"}) {
    EXPECT_EQ(page_asked("jev_ask", fmt::format(R"({{"offset":{}}})", nothing)).offset, 0);
  }
}

TEST(Pages, ANegativeOffsetIsRefused) {
  Json arguments = json(R"({"offset":-1})");
  EXPECT_THAT(error_of(tools::take_page_request("jev_ask", arguments)), HasSubstr("nextOffset"));
}

}  // namespace
}  // namespace jevcore::test
