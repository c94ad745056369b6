// The loop of trying a question, reading the doubtful rows and getting a second opinion.
#include "binary/support/folder.hpp"
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

#include <fstream>
#include <sstream>

namespace blackbox {
namespace {

class CommandReview : public testing::Test {
protected:
  Outcome ask(const std::string& items, const std::vector<std::string>& more,
              const std::string& input = "") const {
    Launch launch{.args = {"ask", "--question", "Is it urgent?", "--items", items},
                  .env = provider.env(),
                  .directory = folder.path()};
    launch.args.insert(launch.args.end(), more.begin(), more.end());
    return run(launch, input);
  }

  std::vector<std::string> lines_in(const std::string& name) const {
    std::ifstream file(folder / name);
    std::vector<std::string> lines;
    for (std::string line; std::getline(file, line);) {
      lines.push_back(line.substr(0, line.find('\r')));
    }
    return lines;
  }

  static std::string numbered(int count) {
    std::string text;
    for (int row = 0; row < count; ++row) {
      text += "row " + std::to_string(row) + "\n";
    }
    return text;
  }

  static std::vector<int> indexes_in(const std::string& out) {
    std::istringstream text(out);
    std::vector<int> indexes;
    for (std::string line; std::getline(text, line);) {
      indexes.push_back(Json::parse(line).at("index"));
    }
    return indexes;
  }

  Folder folder;
  std::string tickets = native(
      folder.write("in.csv", "id,body,private\n1,odds=10,x\n2,odds=50,kept back\n3,odds=90,z\n"));
  bool is_second_judge = false;
  Provider provider{[this](const Request& request) {
    return is_second_judge
               ? Reply{.body =
                           R"({"model":"second","answers":{"answer":{"type":"noul","noul":0.99}}})"}
               : judged(request);
  }};
};

TEST_F(CommandReview, ASampleIsTheSameFromAFileOrAPipeAndGrowsByAddingRows) {
  const std::string file = native(folder.write("rows.txt", numbered(400)));
  const auto few = indexes_in(ask(file, {"--sample", "10"}).out);
  EXPECT_EQ(few.size(), 10);
  EXPECT_GT(few.back() - few.front(), 200);
  EXPECT_EQ(indexes_in(ask("-", {"--sample", "10"}, numbered(400)).out), few);
  EXPECT_THAT(indexes_in(ask(file, {"--sample", "20"}).out), testing::IsSupersetOf(few));
}

TEST_F(CommandReview, ASampleLargerThanTheListIsAllOfIt) {
  EXPECT_THAT(indexes_in(ask(tickets, {"--sample", "10"}).out), ElementsAre(0, 1, 2));
}

TEST_F(CommandReview, TheUndecidedRowsCanBeListed) {
  EXPECT_THAT(indexes_in(ask(tickets, {"--where", "answer=undecided"}).out), ElementsAre(1));
  EXPECT_THAT(indexes_in(ask(tickets, {"--where", "answer=uncertain"}).out), ElementsAre(1));
}

TEST_F(CommandReview, AThresholdStandsBesideTheQuestion) {
  EXPECT_THAT(indexes_in(ask(tickets, {"--threshold", "0.95", "--where", "answer=undecided"}).out),
              ElementsAre(0, 1, 2));
}

TEST_F(CommandReview, ASecondJudgeSeesOnlyTheUndecidedRowsAndTheChosenColumns) {
  ask(tickets, {"--columns", "body", "--out", "first.csv"});
  is_second_judge = true;
  const Outcome second =
      ask("first.csv", {"--only-undecided", "--columns", "body", "--out", "second.csv"});
  EXPECT_EQ(second.status, 0) << second.err;
  EXPECT_THAT(second.err, HasSubstr("kept 2"));
  ASSERT_EQ(provider.count(), 4);
  EXPECT_EQ(provider.requests().back().state(), Json({{"body", "odds=50"}}));
  auto expected = lines_in("first.csv");
  expected.at(2) = "2,odds=50,kept back,yes,0.99,decided,,second";
  EXPECT_EQ(lines_in("second.csv"), expected);
}

TEST_F(CommandReview, ASecondOpinionNeedsTheColumnsNamed) {
  ask(tickets, {"--out", "first.csv"});
  EXPECT_THAT(ask("first.csv", {"--only-undecided", "--out", "second.csv"}).err,
              HasSubstr("--columns"));
  EXPECT_EQ(provider.count(), 3);
}

TEST_F(CommandReview, ASecondOpinionNeedsAFirst) {
  EXPECT_THAT(ask(tickets, {"--only-undecided", "--columns", "body", "--out", "o.csv"}).err,
              HasSubstr("jev_answer_status"));
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(CommandReview, AScoreGetsItsLikeliestLevelInWords) {
  const Provider scoring(always(
      {.body =
           R"({"answers":{"s":{"type":"score","score":0.9,"probabilities":{"0":0.1,"1":0.9}}}})"}));
  folder.write(
      "q.json",
      R"({"s":{"type":"score","instructions":"How cross?","criteria":["calm","furious"]}})");
  run({.args = {"ask", "--questions", "q.json", "--items", tickets, "--out", "o.csv"},
       .env = scoring.env(),
       .directory = folder.path()});
  EXPECT_THAT(lines_in("o.csv").at(0), testing::EndsWith("jev_error,jev_s_level,jev_model"));
  EXPECT_THAT(lines_in("o.csv").at(1), testing::EndsWith(",furious,jev-latest"));
}

TEST_F(CommandReview, AnEstimateSaysWhatPackingWouldSave) {
  const std::string file = native(folder.write("rows.txt", numbered(2000)));
  EXPECT_THAT(ask(file, {"--estimate"}).out,
              HasSubstr("--pack would take about 59 requests in place of 2000"));
  EXPECT_THAT(ask(file, {"--estimate", "--pack"}).out, testing::StartsWith("59 requests"));
}

TEST_F(CommandReview, APackedRunDeclaresItsCapsAndGivesTheAgreement) {
  const Outcome packed =
      ask(native(folder.write("rows.txt", numbered(300))), {"--pack", "--out", "o.csv", "--json"});
  EXPECT_THAT(packed.err, HasSubstr("256 questions"));
  EXPECT_EQ(Json::parse(packed.out)["pack"]["compared"], 50);
  EXPECT_EQ(provider.count(), 52);
}

TEST_F(CommandReview, TheRefusalOfALongListNamesPack) {
  Host host(provider.env());
  Json arguments{{"questions", ask_about("")["questions"]},
                 {"items", std::vector<std::string>(600, "a row")}};
  EXPECT_THAT(host.failure("jev_ask", arguments), HasSubstr("With pack, it needs about 54"));
}

}  // namespace

}  // namespace blackbox
