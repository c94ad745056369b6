// The commands in a pipeline: many claims and files, --expect, --where, --min and --out.
#include "binary/support/workspace.hpp"

#include <fstream>
#include <sstream>

namespace blackbox {
namespace {

class CommandPipelines : public Workspace {
protected:
  Outcome command(const std::vector<std::string>& args, const std::string& input = "") const {
    return run({.args = args, .env = provider.env(), .directory = root}, input);
  }

  Outcome ask_each(const std::string& items, std::vector<std::string> more) const {
    more.insert(more.begin(), {"ask", "--question", "Is it urgent?", "--items", "-"});
    return command(more, items);
  }
};

TEST_F(CommandPipelines, AQuestionWithOptionsIsAChoice) {
  const Outcome outcome = command({"ask", "--question", "Which?", "--option", "[a]", "--option",
                                   "b, or c", "--state", "-", "--json"},
                                  "text");
  EXPECT_EQ(Json::parse(outcome.out)["answers"]["answer"]["probabilities"],
            (Json{{"[a]", 1}, {"b, or c", 0}}));
  EXPECT_THAT(command({"ask", "--question", "Which?", "--option", "a", "--state", "-"}).err,
              HasSubstr("--option"));
}

TEST_F(CommandPipelines, ExpectExitsByTheWorstItem) {
  const std::map<std::string, int> statuses{{"", 2},
                                            {"calm\ncalm\n", 0},
                                            {"calm\nodds=55\n", 3},
                                            {"odds=55\nodds=95\ncalm\n", 1},
                                            {"odds=95\n" + repeated("long ", 4000), 2}};
  for (const auto& [items, status] : statuses) {
    EXPECT_EQ(ask_each(items, {"--expect", "answer=No"}).status, status) << items.substr(0, 30);
  }
  EXPECT_THAT(ask_each("calm\n\nodds=95\n", {"--expect", "answer=no"}).err, HasSubstr("line 3"));
}

TEST_F(CommandPipelines, AnExpectationThatCannotExistIsRefusedUnsent) {
  for (const char* expectation : {"answer=maybe", "other=yes", "answer"}) {
    EXPECT_EQ(ask_each("calm\n", {"--expect", expectation}).status, 2) << expectation;
  }
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(CommandPipelines, WherePrintsMatchesAndErrorsAndCountsAll) {
  const Outcome outcome =
      ask_each("calm\nodds=95\nodds=55\n" + repeated("long ", 4000), {"--where", "answer=yes"});
  EXPECT_THAT(lines_of(outcome.out), ElementsAre(HasSubstr(R"("line":2)"), HasSubstr("error")));
  EXPECT_THAT(outcome.err, HasSubstr("yes 1, no 1, undecided 1, unjudged 1"));
}

TEST_F(CommandPipelines, OutWritesJsonLinesWholeOrNotAtAll) {
  const Provider refusing(always({.status = 401, .body = "{}"}));
  const std::vector<std::string> args{"ask", "--question", "?", "--items", "-", "--out", "a.jsonl"};
  EXPECT_EQ(run({.args = args, .env = refusing.env(), .directory = root}, "one\n").status, 2);
  EXPECT_FALSE(std::filesystem::exists(root + "/a.jsonl"));

  const Outcome outcome = command(args, "one\nodds=95\n");
  EXPECT_EQ(std::pair(outcome.status, outcome.out), std::pair(0, std::string()));
  std::ostringstream written;
  written << std::ifstream(root + "/a.jsonl").rdbuf();
  EXPECT_THAT(lines_of(written.str()), ElementsAre(HasSubstr("\"no\""), HasSubstr("\"yes\"")));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(root), {}), 1);
}

TEST_F(CommandPipelines, MinKeepsWhatReachesItAndFailsLikeGrep) {
  folder.write("root/list.txt", "one\n\nodds=70\nodds=69\n");
  const Outcome found =
      command({"rank", "--query", "q", "--candidates", "list.txt", "--min", "0.7"});
  EXPECT_EQ(found.status, 0);
  EXPECT_THAT(lines_of(found.out), ElementsAre(HasSubstr("list.txt:3  odds=70")));
  EXPECT_EQ(command({"rank", "--query", "q", "--candidates", "list.txt", "--min", "0.8"}).status,
            1);
  EXPECT_EQ(command({"rank", "--query", "q", "--candidates", "list.txt", "--min", "80"}).status, 2);
}

TEST_F(CommandPipelines, APassageIsPrintedAsPathAndLineWithItsQuoteRedacted) {
  folder.write("root/change.diff", prose(3));
  folder.write("root/logs/test.log", "odds=95 \x1b[31m" + github_token() + "\n" + prose(100));
  const Outcome outcome = command(
      {"check", "--claim", "It rained.", "--evidence", "change.diff", "--evidence", "logs/*.log"});
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("logs/test.log:1 (to 8): supported"),
                                 HasSubstr("odds=95 \\u001b[31m[redacted:github-token"),
                                 Not(HasSubstr(github_token()))));
}

TEST_F(CommandPipelines, ClaimsComeFromAFileWhichMustHoldSome) {
  folder.write("root/claims.csv", "claim\r\n\"It rained, hard.\"\r\nIt snowed.\r\n");
  folder.write("root/none.txt", "\n");
  const Outcome outcome =
      command({"check", "--claims", "claims.csv", "--evidence", "-", "--json"}, "against=95");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_EQ(Json::parse(outcome.out)["results"].size(), 2);
  EXPECT_EQ(provider.count(), 1);
  EXPECT_THAT(provider.received(), HasSubstr("Claim: It rained, hard."));
  EXPECT_EQ(command({"check", "--claims", "none.txt", "--evidence", "-"}, "text").status, 2);
}

TEST_F(CommandPipelines, ClaimsAreReadInTheNamedEncodingEvenIfTheyCouldBeUtf8) {
  folder.write("root/claims.txt", "The caf\xC3\xA9 is open.\n");
  folder.write("root/a.txt", "caf\xE9 odds=95\n");
  folder.write("root/b.txt", "calm\n");
  EXPECT_EQ(command({"check", "--claims", "claims.txt", "--evidence", "a.txt", "b.txt",
                     "--encoding", "windows-1252"})
                .status,
            0);
  EXPECT_THAT(provider.received(),
              AllOf(HasSubstr("The cafÃ© is open."), HasSubstr("café odds"), HasSubstr("calm")));
}

TEST_F(CommandPipelines, ATitleAndATotalDoNotHideASmallTable) {
  folder.write("root/t.csv", "Open tickets\n\nid;body;n\n1;a;3\n2;b;4\nTotal: 2\n");
  EXPECT_THAT(command({"ask", "--question", "?", "--items", "t.csv", "--dry-run"}).out,
              HasSubstr(R"({"id":"1","body":"a","n":"3"})"));
}

class UnreadFiles : public CommandPipelines {
protected:
  UnreadFiles() {
    folder.write("root/ci/a.log", "odds=95\n");
    folder.write("root/ci/.b.log", "against=95\n");
  }

  Outcome check(std::vector<std::string> evidence) const {
    evidence.insert(evidence.begin(), {"check", "--claim", "c", "--evidence"});
    return command(evidence);
  }
};

TEST_F(UnreadFiles, SupportBecomesAFailureThatNamesThem) {
  const Outcome outcome = check({"ci"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("unknown"), HasSubstr("ci/.b.log (hidden)")));
}

TEST_F(UnreadFiles, AContradictionStands) {
  folder.write("root/ci/a.log", "against=95\n");
  EXPECT_EQ(check({"ci"}).status, 1);
}

TEST_F(UnreadFiles, OneThatIsAlsoNamedOutrightIsRead) {
  folder.write("root/ci/.b.log", "nothing\n");
  const Outcome outcome = check({"ci", "./ci/.b.log"});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, Not(HasSubstr("passed over")));
}

TEST_F(UnreadFiles, ExcludeAlsoLeavesOutWhatAShellNamed) {
  EXPECT_EQ(check({"ci/a.log", "ci/.b.log", "--exclude", ".*"}).status, 0);
  EXPECT_THAT(provider.received(), Not(HasSubstr("against=95")));
}

TEST_F(UnreadFiles, ARankingCannotSayThatNothingMatches) {
  const Outcome outcome = command({"rank", "--query", "q", "--min", "0.99", "ci"});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("ci/.b.log (hidden)"));
  EXPECT_EQ(command({"rank", "--query", "q", "--min", "0.99", "ci", "--exclude", ".*"}).status, 1);
}

TEST_F(CommandPipelines, ASecretStaysInWhenItsLabelIsInAnotherClaimOrAnUnsentColumn) {
  const std::string password = "Xk9" + github_token().substr(4, 9);
  folder.write("root/users.csv", "user,password,note\nana," + password + ",saw " + password + "\n");
  folder.write("root/claims.txt", "- name: DB_PASSWORD\n  value: " + password + "\n");
  command({"ask", "--question", "?", "--items", "users.csv", "--columns", "note"});
  command({"rank", "--query", "q", "--candidates", "users.csv", "--columns", "note"});
  command({"check", "--claims", "claims.txt", "--evidence", "-"}, "text");
  EXPECT_EQ(provider.count(), 3);
  EXPECT_THAT(provider.received(), Not(HasSubstr(password)));
}

TEST_F(CommandPipelines, TheTwinOfALabelColumnIsNotSent) {
  folder.write("root/t.csv", "text,truth,truth\na,yes,yes\n");
  EXPECT_THAT(
      command({"evaluate", "--question", "?", "--items", "t.csv", "--label", "answer=truth"}).err,
      HasSubstr("--columns"));
  EXPECT_EQ(provider.count(), 0);
}

using FilesForAgents = Workspace;

TEST_F(FilesForAgents, TriageGivesASummaryAndOnlyTheMatchesByName) {
  folder.write("root/t.csv", "ticket,body\nT-1,calm\nT-2,odds=95\nT-3,odds=55\n");
  Json call = asking_each_of("t.csv");
  call.update({{"columns", {"body"}}, {"id", "ticket"}, {"where", {{"q", "yes"}}}});
  Json result = Host(env()).result("jev_ask", call);
  EXPECT_EQ(result["summary"]["q"], (Json{{"yes", 1}, {"no", 1}, {"undecided", 1}}));
  ASSERT_EQ(result["results"].size(), 1);
  EXPECT_EQ(result["results"][0]["id"], "T-2");
  EXPECT_THAT(provider.received(), Not(HasSubstr("T-2")));
}

TEST_F(FilesForAgents, FiveHundredNamedRowsComeInPagesThoughTheFileChanges) {
  std::string sheet = "ticket,body\n";
  for (int row = 0; row < 500; ++row) {
    sheet += "SUPPORT-TICKET-" + std::to_string(10'000 + row) + ",calm\n";
  }
  folder.write("root/t.csv", sheet);
  Json call = asking_each_of("t.csv");
  call.update({{"id", "ticket"}, {"columns", {"body"}}});
  Host host(env());
  const Json first = host.result("jev_ask", call);
  folder.write("root/t.csv", "ticket,body\nT-1,other\n");
  call["offset"] = first.at("nextOffset");
  const Json second = host.result("jev_ask", call);
  EXPECT_LT(first.dump().size(), 40'000);
  EXPECT_EQ(first["results"].size() + second["results"].size(), 500);
  EXPECT_FALSE(second.contains("nextOffset"));
  EXPECT_THAT(provider.received(), Not(HasSubstr("other")));
}

TEST_F(FilesForAgents, AnIdCannotReadASecretColumn) {
  const std::string password = "Xk9" + github_token().substr(4, 9);
  folder.write("root/users.csv", "user,password\nana," + password + "\n");
  Json call = asking_each_of("users.csv");
  call["id"] = "password";
  EXPECT_THAT(Host(env()).result("jev_ask", call).dump(), Not(HasSubstr(password)));
}

}  // namespace
}  // namespace blackbox
