// Spreadsheets in, and the same sheet back with answers.
#include "binary/support/folder.hpp"
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

#include <sys/resource.h>

#include <csignal>
#include <fstream>
#include <set>
#include <sstream>

namespace blackbox {
namespace {

class Sheets : public testing::Test {
protected:
  Sheets() { folder.write("q.json", ask_about("")["questions"].dump()); }

  Launch asking(const std::string& items, const std::vector<std::string>& more) const {
    Launch launch{.args = {"ask", "--questions", "q.json", "--items", items},
                  .env = provider.env(),
                  .directory = folder.path()};
    launch.args.insert(launch.args.end(), more.begin(), more.end());
    return launch;
  }

  std::string bytes_of(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(folder / name, std::ios::binary).rdbuf();
    return bytes.str();
  }

  // The sheet that comes back for a list, without its BOM and with LF between its rows.
  std::string sheet_for(const std::string& name, const std::string& list,
                        const std::string& out = "out.csv") const {
    folder.write(name, list);
    const Outcome outcome = run(asking(name, {"--out", out}));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::string sheet = bytes_of(out);
    EXPECT_TRUE(sheet.starts_with("\xEF\xBB\xBF") && sheet.ends_with("\r\n"));
    std::erase(sheet, '\r');
    return sheet.erase(0, 3);
  }

  std::set<std::string> files() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
      names.insert(entry.path().filename());
    }
    return names;
  }

  void expect_refused(const Launch& launch, const std::string& reason,
                      const std::string& input = "") const {
    const std::set<std::string> before = files();
    const Outcome outcome = run(launch, input);
    EXPECT_EQ(outcome.status, 2) << reason;
    EXPECT_THAT(outcome.err, HasSubstr(reason));
    EXPECT_EQ(provider.count(), 0) << reason;
    EXPECT_EQ(files(), before) << reason;
  }

  Folder folder;
  Provider provider{delivered(Delivery::held, "slow")};
};

TEST_F(Sheets, OnlyTheChosenColumnsLeaveAndRowsSayWhichTheyAre) {
  folder.write("a.csv", "id;customer;body\nT-1;Ana;\"two\nlines\"\nT-2;Bo;calm\n");
  const Outcome outcome = run(asking("a.csv", {"--columns", "body", "--id", "id"}));
  const Json second = Json::parse(lines_of(outcome.out).at(1));
  EXPECT_EQ(second["id"], "T-2");
  EXPECT_EQ(second["line"], 4);
  EXPECT_THAT(provider.received(), AllOf(HasSubstr(R"("state":{"body":"two\nlines"})"),
                                         Not(HasSubstr("Ana")), Not(HasSubstr("T-1"))));
}

TEST_F(Sheets, APasswordColumnIsRedactedHoweverOftenItComes) {
  folder.write("a.csv", "user,password,password\nana,swordfish,marlinspike\n");
  EXPECT_EQ(run(asking("a.csv", {})).status, 0);
  EXPECT_THAT(provider.received(),
              AllOf(HasSubstr("ana"), Not(HasSubstr("swordfish")), Not(HasSubstr("marlinspike"))));
}

TEST_F(Sheets, AFaultAtTheEndOfAFileStopsItsFirstRow) {
  const std::string start = "id,body\n" + repeated("1,fine\n", 20'000);
  for (const char* end : {"2,too,many\n", "2,\"open\n", "2,caf\xE9\n"}) {
    folder.write("a.csv", start + end);
    expect_refused(asking("a.csv", {"--out", "out.csv"}), "line 20002");
  }
}

TEST_F(Sheets, KeepEveryRowAndCellAndTheirSeparator) {
  EXPECT_EQ(
      sheet_for("a.csv",
                "sep=;\nMärz;;\n;;\nid;n;body\n1; x ;\"odds=95 \"\"a\"\"\nb\"\n\n2;陈波\n;;\n"),
      "März;;\n;;;;;;;\n"
      "id;n;body;jev_q;jev_q_probability;jev_q_status;jev_error;jev_model\n"
      "1; x ;\"odds=95 \"\"a\"\"\nb\";yes;0.95;decided;;jev-loopback\n\n"
      "2;陈波;;no;0.05;decided;;jev-loopback\n;;;;;;;\n");
}

TEST_F(Sheets, ComeFromAnyKindOfList) {
  const std::string added = ",jev_q,jev_q_probability,jev_q_status,jev_error,jev_model\n";
  const std::string no = ",no,0.05,decided,,jev-loopback\n";
  EXPECT_EQ(sheet_for("a.txt", "one, two\n"), "item" + added + "\"one, two\"" + no);
  EXPECT_EQ(sheet_for("a.jsonl", "{\"a\":1}\n{\"b\":[2],\"a\":\"x\"}\n"),
            "a,b" + added + "1," + no + "x,[2]" + no);
  EXPECT_EQ(sheet_for("a.tsv", "a\tb\n1\t2\n"), "a,b" + added + "1,2" + no);
  EXPECT_EQ(sheet_for("a.csv", "a,b\n"), "a,b" + added);
  EXPECT_THAT(sheet_for("a.csv", "a,b\n1,2\n", "out.TSV"), HasSubstr("\n1\t2\tno\t0.05\t"));
}

TEST_F(Sheets, ADamagedRowFromAPipeKeepsItsCellsAndFailsAlone) {
  const Launch launch = asking("-", {"--format", "csv", "--out", "out.csv"});
  EXPECT_EQ(run(launch, "a,b\n1,2\n3,4,5\n6,7\n").status, 2);
  EXPECT_THAT(lines_of(bytes_of("out.csv")),
              ElementsAre(HasSubstr("a,b,jev_q,"), HasSubstr("1,2,no,"),
                          HasSubstr("3,\"4,5\",,,missing,\"line 3 has 3"), HasSubstr("6,7,no,")));
  EXPECT_EQ(provider.count(), 2);
}

TEST_F(Sheets, EveryCommandSaysWhichLineIsTheHeader) {
  folder.write("a.csv", "Report\nbody\nLate\n");
  Launch launch = asking("a.csv", {});
  for (const std::vector<std::string>& args :
       {launch.args,
        {"rank", "--query", "q", "--candidates", "a.csv"},
        {"check", "--evidence", "q.json", "--claims", "a.csv"}}) {
    launch.args = args;
    launch.args.insert(launch.args.end(), {"--header-row", "2", "--dry-run"});
    const Outcome outcome = run(launch);
    EXPECT_THAT(outcome.err, HasSubstr(R"(the header is line 2: "body")")) << args[0];
    EXPECT_THAT(outcome.out, AllOf(HasSubstr("Late"), Not(HasSubstr("Report")))) << args[0];
  }
}

TEST_F(Sheets, TheHeaderOfAPipeIsSaidWithoutItsSecrets) {
  const Outcome outcome = run(asking("-", {"--format", "csv"}), "a," + github_token() + "\n1,2\n");
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("header is line 1"), Not(HasSubstr(github_token()))));
}

TEST_F(Sheets, TheToolSaysWhichLineIsTheHeaderUnlessItIsTheFirst) {
  folder.write("a.csv", "Report,March\nid,body\n1,Late\n");
  Env env = provider.env();
  env["JEV_FILE_ROOTS"] = path_list({folder.path()});
  Host host(env);
  Json arguments{{"questions", ask_about("")["questions"]}, {"items_path", "a.csv"}};
  EXPECT_FALSE(host.result("jev_ask", arguments).contains("header"));
  arguments["header_row"] = 2;
  EXPECT_EQ(host.result("jev_ask", arguments)["header"], R"(line 2: "id", "body")");
}

TEST_F(Sheets, AnEmptyRowIsNotSentAndSaysSo) {
  folder.write("a.csv", "id,body\n1, \n2,calm\n");
  EXPECT_EQ(run(asking("a.csv", {"--columns", "body", "--out", "out.csv"})).status, 0);
  EXPECT_THAT(bytes_of("out.csv"), HasSubstr("\n1, ,,,empty,,\r\n2,calm,no,"));
  EXPECT_EQ(provider.count(), 1);
  EXPECT_THAT(run(asking("a.csv", {"--columns", "body"})).out,
              testing::StartsWith(R"({"index":0,"line":2,"status":"empty"})"));
}

TEST_F(Sheets, AnEmptyRowIsNotRankedAndTheOthersKeepTheirPlaces) {
  folder.write("a.csv", "id,body\n1,\n2,calm\n");
  Launch launch = asking("a.csv", {});
  launch.args = {"rank", "--query", "q", "--candidates", "a.csv", "--columns", "body", "--json"};
  const Outcome outcome = run(launch);
  const Json ranking = Json::parse(outcome.out).at("ranking");
  ASSERT_EQ(ranking.size(), 1);
  EXPECT_EQ(ranking[0]["line"], 3);
  EXPECT_THAT(outcome.err, HasSubstr("left out 1 empty row"));
}

TEST_F(Sheets, NumbersKeepTheirDigits) {
  EXPECT_THAT(sheet_for("a.jsonl", "{\"v\":1.10}\n"), HasSubstr("\n1.10,no,"));
  EXPECT_THAT(provider.received(), HasSubstr(R"({"v":1.10})"));
}

TEST_F(Sheets, NumbersInAToolsArgumentsKeepTheirDigitsAndStillCount) {
  Host host(provider.env());
  const Json result = host.result(
      "jev_ask", {{"questions", R"({"q":{"type":"noul","instructions":"?","threshold":0.990}})"},
                  {"items", R"([{"v":1.10}])"},
                  {"id", "v"}});
  EXPECT_THAT(provider.received(), HasSubstr(R"({"v":1.10})"));
  EXPECT_EQ(result["results"][0]["id"], "1.10");
  EXPECT_EQ(result["results"][0]["undecided"], Json{"q"});
}

TEST_F(Sheets, ALostKeyReplacesNoOutput) {
  folder.write("a.csv", "body,truth\ntext,yes\n");
  for (const std::string out : {"out.csv", "out.jsonl", "out.html"}) {
    folder.write(out, "paid");
    Launch launch = asking("a.csv", {"--out", out});
    if (out == "out.html") {
      launch = asking("a.csv", {"--label", "q=truth", "--report", out});
      launch.args[0] = "evaluate";
    }
    launch.env = {};
    expect_refused(launch, "no key was found");
    EXPECT_EQ(bytes_of(out), "paid");
  }
}

TEST_F(Sheets, NoCellIsAFormulaAndNumbersStayNumbers) {
  const std::string sheet =
      sheet_for("a.csv", "=A1;b;c;d\n=1+2;@SUM(A1); +A1;-1+1\n-5;+3;-1,5;-2e-3\n-;＝1;a=b;-e1\n");
  EXPECT_THAT(lines_of(sheet),
              ElementsAre(testing::StartsWith("'=A1;b;"), HasSubstr("'=1+2;'@SUM(A1);' +A1;'-1+1;"),
                          testing::StartsWith("-5;+3;\"-1,5\";-2e-3;"),
                          testing::StartsWith("-;'＝1;a=b;'-e1;")));
}

TEST_F(Sheets, NeverReplaceAnInputOrOneOfItsColumns) {
  const std::string list = "body,JEV_Q\ntext,mine\n";
  folder.write("a.csv", list);
  std::filesystem::create_symlink("a.csv", folder / "soft.csv");
  std::filesystem::create_hard_link(folder / "a.csv", folder / "hard.csv");
  for (const char* out : {"./a.csv", "soft.csv", "hard.csv"}) {
    expect_refused(asking("a.csv", {"--out", out}), "would replace an input");
  }
  expect_refused(asking("a.csv", {"--out", "b.csv"}), "already has a column jev_q");
  expect_refused(asking("-", {"--format", "csv", "--out", "b.csv"}), "already has a column", list);
  EXPECT_EQ(bytes_of("a.csv"), list);
}

// Under wine, a program cannot learn which file a Unix descriptor stands for.
using PosixSheets = Sheets;

TEST_F(PosixSheets, NeverReplaceTheFileThatStandardInputIs) {
  folder.write("a.csv", "body\ntext\n");
  Launch redirected = asking("-", {"--format", "csv", "--out", "a.csv"});
  redirected.input_file = folder / "a.csv";
  expect_refused(redirected, "would replace an input");
}

TEST_F(Sheets, ThatCannotBeWrittenAreRefusedBeforeAnythingIsSent) {
  folder.write("a.txt", "text\n");
  expect_refused(asking("a.txt", {"--out", "b.ods"}), ".csv, .tsv or .xlsx");
  expect_refused(asking("a.txt", {"--out", "none/b.csv"}), "folder does not exist");
  folder.write("q.json", Json{{"error", ask_about("")["questions"]["q"]}}.dump());
  expect_refused(asking("a.txt", {"--out", "b.csv"}), "two columns would be named jev_error");
}

TEST_F(Sheets, AppearWholeOrNotAtAll) {
  folder.write("a.txt", prose(5) + "slow\n");
  folder.write("out.csv", "old");
  Child child(binary(), asking("a.txt", {"--out", "out.csv"}));
  child.wait_until("every request", [&] { return provider.count() == 6; });
  EXPECT_THAT(run(asking("a.txt", {"--out", "out.csv"})).err, HasSubstr("another run"));
  child.signal(SIGKILL);
  child.wait();
  EXPECT_EQ(bytes_of("out.csv"), "old");

  provider.release();
  EXPECT_EQ(run(asking("a.txt", {"--out", "out.csv"})).status, 0);
  EXPECT_EQ(lines_of(bytes_of("out.csv")).size(), 7);
  EXPECT_THAT(files(), ElementsAre("a.txt", "out.csv", "q.json"));
}

TEST_F(Sheets, AFullDiskLeavesTheOldFile) {
  folder.write("a.csv", "body,notes\n" + repeated("text," + repeated("x", 100'000) + "\n", 20));
  folder.write("out.csv", "old");
  Launch launch = asking("a.csv", {"--columns", "body", "--out", "out.csv"});
  launch.before_exec = [] {
    const rlimit limit{1'000'000, 1'000'000};
    setrlimit(RLIMIT_FSIZE, &limit);
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  };
  const Outcome outcome = run(launch);
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("cannot write out.csv"));
  EXPECT_EQ(bytes_of("out.csv"), "old");
  EXPECT_FALSE(files().contains("out.csv.jev-partial"));
}

TEST_F(Sheets, AFileThatChangesDuringTheRunIsAnError) {
  folder.write("a.csv", "body\nslow\n");
  Child child(binary(), asking("a.csv", {"--out", "out.csv"}));
  child.wait_until("the request", [&] { return provider.count() == 1; });
  folder.write("a.csv", "body\nsomething else\n");
  provider.release();
  EXPECT_EQ(child.wait(), 2);
  EXPECT_THAT(child.err, HasSubstr("changed during the run"));
  EXPECT_FALSE(files().contains("out.csv"));
}

}  // namespace
}  // namespace blackbox
