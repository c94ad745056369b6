// evaluate from a shell: labels, what is sent, exit statuses and the report's file.
#include "binary/support/workspace.hpp"

#include <fstream>
#include <iterator>

namespace blackbox {
namespace {

class Evaluating : public Workspace {
protected:
  Evaluating() { ask_with(""); }

  void ask_with(const std::string& more) const {
    folder.write("root/q.json", R"({"q":{"type":"noul","instructions":"Urgent?")" + more + "}}");
  }

  // A hundred right answers at 0.95, and a hundred at 0.8 of which half are wrong.
  static std::string mixed_rows() {
    std::string rows;
    for (int row = 0; row < 100; ++row) {
      rows += "odds=95 a" + std::to_string(row) + ",yes\n";
      rows += "odds=80 b" + std::to_string(row) + (row % 2 == 0 ? ",yes\n" : ",no\n");
    }
    return rows;
  }

  Outcome evaluate(const std::string& rows, std::vector<std::string> args = {}) const {
    folder.write("root/rows.csv", "body,truth\n" + rows);
    args.insert(args.begin(),
                {"evaluate", "--questions", "q.json", "--items", "rows.csv", "--label", "q=truth"});
    return run({.args = args, .env = settings, .directory = root}, "");
  }

  static Json figures_of(const Outcome& outcome) {
    return Json::parse(outcome.out).at("questions").at("q");
  }

  std::string file_text(const std::string& name) const {
    std::ifstream file(root + "/" + name);
    return {std::istreambuf_iterator<char>(file), {}};
  }

  Env settings = provider.env();
};

TEST_F(Evaluating, ReadsLabelsAsTypedAndSendsNeitherThemNorUnlabelledRows) {
  const Outcome outcome =
      evaluate("odds=95 a, Yes \nodds=95 b,TRUE\nodds=95 c,0\nd,false\nunlabelled, \n", {"--json"});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const Json figures = figures_of(outcome);
  EXPECT_EQ(figures["labelled"], 4);
  EXPECT_EQ(figures["accuracy"], 0.75);
  EXPECT_EQ(figures["wrong"], 1);
  EXPECT_EQ(provider.count(), 4);
  for (const char* withheld : {"truth", "TRUE", "unlabelled"}) {
    EXPECT_THAT(provider.received(), Not(HasSubstr(withheld)));
  }
}

TEST_F(Evaluating, RepeatsOfAFewTextsMakeNoPromise) {
  const Outcome outcome =
      evaluate(repeated("odds=95 a,yes\nodds=95 b,yes\n", 60), {"--max-error", "0.05", "--json"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(figures_of(outcome)["repeated"], 118);
  EXPECT_EQ(figures_of(outcome)["labelsNeeded"], 59);
}

TEST_F(Evaluating, ACommonTextThatIsAnsweredWronglyStillBreaksThePromise) {
  const std::vector<std::string> args{"--max-error", "0.1"};
  EXPECT_EQ(evaluate(mixed_rows() + "odds=95 c,no\n", args).status, 0);
  EXPECT_EQ(evaluate(mixed_rows() + repeated("odds=95 c,no\n", 50), args).status, 1);
}

TEST_F(Evaluating, RefusesWhatItCannotScoreBeforeSending) {
  const std::vector<std::pair<Outcome, std::string>> cases{
      {evaluate("a,yes\nb,maybe\n"), "line 3"},
      {evaluate("a,\n"), "no row has a label"},
      {evaluate("a,yes\n", {"--label", "other=truth"}), "ID=COLUMN"},
      {evaluate("a,yes\n", {"--label", "q=body"}), "twice"},
      {evaluate("a,yes\n", {"--max-error", "0"}), "--max-error"},
      {evaluate("a,yes\n", {"--report", "absent/report.html"}), "report.html"},
      {evaluate("a,yes\n", {"--report", "./rows.csv"}), "input"}};
  for (const auto& [outcome, cause] : cases) {
    EXPECT_EQ(outcome.status, 2) << cause;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(file_text("rows.csv"), "body,truth\na,yes\n");
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(Evaluating, ThePrintedLineDecidesTheRowsThatItPromised) {
  ask_with(R"(,"threshold":0.99)");
  const Outcome found = evaluate(mixed_rows(), {"--max-error", "0.05"});
  EXPECT_EQ(found.status, 0);
  ASSERT_THAT(found.out, HasSubstr("\n  \"threshold\": 0.95\n"));
  ask_with(R"(,"threshold": 0.95)");
  const Json figures = figures_of(evaluate(mixed_rows(), {"--json"}));
  EXPECT_EQ(figures["decided"], 100);
  EXPECT_EQ(figures["wrong"], 0);
}

TEST_F(Evaluating, ExitsOneWithoutAThreshold) {
  const Outcome outcome = evaluate("odds=95,yes\n", {"--max-error", "0.05", "--json"});
  EXPECT_EQ(outcome.status, 1);
  const Json figures = figures_of(outcome);
  EXPECT_TRUE(figures.at("threshold").is_null());
  EXPECT_EQ(figures["labelsNeeded"], 59);
}

TEST_F(Evaluating, SyntheticAnswersGiveNoThreshold) {
  settings = {{"JEV_PROVIDER", "mock"}};
  const Outcome outcome = evaluate(mixed_rows(), {"--max-error", "0.9"});
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("synthetic"));
}

TEST_F(Evaluating, CountsUnjudgedRowsAndExitsTwo) {
  const Provider refusing([](const Request& request) {
    return request.body.contains("refused") ? Reply{.status = 400, .body = "{}"} : judged(request);
  });
  settings = refusing.env();
  const Outcome outcome = evaluate("odds=95,yes\nrefused,yes\n", {"--max-error", "0.05", "--json"});
  EXPECT_EQ(outcome.status, 2);
  const Json figures = figures_of(outcome);
  EXPECT_EQ(figures["labelled"], 2);
  EXPECT_EQ(figures["unjudged"], 1);
  EXPECT_EQ(figures["accuracy"], 1);
}

TEST_F(Evaluating, TheReportHasMistakesAsTheyWereSentAndReplacesOnlyAPage) {
  const std::string secret = "hunter2-" + std::to_string(provider.port()) + "-Xq";
  const std::string rows = "odds=95 <b>bold</b> password=" + secret + ",no\n";
  folder.write("root/report.html", "an earlier report");
  EXPECT_EQ(evaluate(rows, {"--report", "report.html", "--dry-run"}).status, 0);
  EXPECT_EQ(file_text("report.html"), "an earlier report");
  EXPECT_EQ(evaluate(rows, {"--report", "report.html"}).status, 0);
  EXPECT_THAT(file_text("report.html"), AllOf(HasSubstr("&lt;b&gt;bold"), Not(HasSubstr(secret))));

  folder.write("root/jev.env", "JEV_CONCURRENCY=2\n");
  EXPECT_EQ(evaluate(rows, {"--env-file", "jev.env", "--report", "jev.env"}).status, 2);
  EXPECT_EQ(file_text("jev.env"), "JEV_CONCURRENCY=2\n");
}

}  // namespace
}  // namespace blackbox
