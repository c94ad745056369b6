#include "jevcore/client.hpp"
#include "output/ranking_json.hpp"
#include "support/support.hpp"
#include "tools/tool_service.hpp"

namespace jevcore::test {
namespace {

TEST(Tools, WhatTheModelReadsStaysUnder7000Bytes) {
  run::Engine engine(settings::load_config({{{"JEV_FILE_ROOTS", JEVCORE_SOURCE_DIR}}}),
                     run::tool_features, [](std::string_view) {});
  const tools::ToolService service(engine);
  Json read = Json::array();
  for (const Json& tool : service.tools()) {
    read.push_back({{"name", tool["name"]},
                    {"description", tool["description"]},
                    {"inputSchema", tool["inputSchema"]}});
  }
  EXPECT_THAT(dump(read), HasSubstr("evidence_path"));
  EXPECT_LT(dump(read).size(), 7000);
  EXPECT_LT(service.identity().instructions.size(), 2048);
}

TEST(Tools, FailuresOfManyCausesComeInAFewGroups) {
  run::RankResult ranked{.ranking = {.total = 5000}};
  for (std::size_t i = 0; i < 100; ++i) {
    ranked.ranking.entries.push_back({4900 + i, 0.97});
  }
  for (std::size_t i = 0; i < 4900; i += 2) {
    ranked.ranking.failed.push_back(
        {fmt::format("{} tokens: {}", i, repeat("退", 200)), {i, i + 1}});
  }
  ranked.candidates = run::items_of(std::vector<std::string>(5000, "x"));
  const Json result = output::encode_ranked(ranked, {}, output::Reader::model);
  EXPECT_EQ(result["incomplete"], 4900);
  EXPECT_EQ(result["failed"].back()["count"], 4900 - 2 * 7);
  EXPECT_EQ(result["failed"].back()["indexes"].size(), 10);
}

class Library : public testing::Test {
public:
  std::string report;
  Client client =
      Client::open({.use_environment = false,
                    .values = {{"JEV_MIN_CONFIDENCE", "0"}, {"JEV_MIN_PROBABILITY", "0"}},
                    .log = [this](std::string_view lines) { report += lines; }})
          .value();
  std::vector<Question> questions{
      {"n", QuestionType::noul, "Is it?"},
      {"c", QuestionType::choice, "Which?", {{"a"}, {"b", "Bee"}}},
      {"s", QuestionType::score, "How?", {{"low"}, {"high", Content::json("[1]")}}}};
};

TEST_F(Library, ReportsRedactsAndIsNeverDecisiveOnTheMock) {
  EXPECT_THAT(report, HasSubstr("egress=OFF"));
  for (int n = 0; n < 20; ++n) {
    const auto asked =
        client
            .ask(Content::json(fmt::format(R"({{"password":"correcthorse","n":{}}})", n)),
                 questions)
            .value();
    EXPECT_TRUE(asked.receipt.synthetic);
    EXPECT_EQ(asked.receipt.redactions.at("secret-field"), 1);
    EXPECT_THAT(asked.value.answers,
                testing::Each(testing::Field(&Answer::status, Status::undecided)));
    EXPECT_THAT(asked.value.answers.at(2).legend,
                ElementsAre(Content("low"), Content::json("[1]")));
    EXPECT_THAT(client.check(std::to_string(n), "e").value().value.verdict,
                testing::AnyOf(Verdict::insufficient, Verdict::undecided));
  }
}

TEST_F(Library, TakesWholeJobs) {
  EXPECT_EQ(client.ask_each({"a", repeat("x", 20'000)}, questions).value().incomplete, 1);
  EXPECT_EQ(
      client.rank("q", std::vector<std::string>(40, "a"), {.top = 5}).value().value.entries.size(),
      5);
  EXPECT_EQ(client.check_each({"a", "b"}, repeat("line\n", 9000)).value().value.size(), 2);
  EXPECT_EQ(client.check_files({"a"}, {JEVCORE_SOURCE_DIR "/protocol/*.json"}).value().incomplete,
            0);
  EXPECT_THAT(error_of(client.check_documents({"a"}, {})), HasSubstr("no evidence"));
}

TEST_F(Library, LeavesOutTheEvidenceThatIsExcluded) {
  EXPECT_THAT(
      error_of(client.check_files({"a"}, {JEVCORE_SOURCE_DIR "/protocol/*.json"}, {"*.json"})),
      HasSubstr("no file that may be read"));
}

TEST_F(Library, RefusesWhatTheToolsWould) {
  EXPECT_THAT(error_of(client.ask("caf\xE9", questions)), HasSubstr("state is not UTF-8"));
  EXPECT_THAT(error_of(client.ask(Content::json("{"), questions)), HasSubstr("not a JSON"));
  EXPECT_THAT(error_of(client.ask("s", {questions[0], questions[0]})), HasSubstr("repeated"));
  EXPECT_THAT(error_of(client.ask("s", {{"q", QuestionType::choice, "?"}})), HasSubstr("2 to 255"));
  EXPECT_THAT(error_of(client.ask("s", {{"q", QuestionType::noul, "?", {}, 1.5}})),
              HasSubstr("threshold"));
  EXPECT_THAT(
      error_of(Client::open({.use_environment = false, .values = {{"JEV_PROVIDER", "live"}}})),
      HasSubstr("TYPESAFE_API_KEY"));
}

}  // namespace
}  // namespace jevcore::test
