// The tools' file arguments, on any platform.
#include "binary/support/workspace.hpp"

namespace blackbox {
namespace {

using Files = Workspace;

std::string input_schemas(Host& host) {
  Json list = host.reply(host.request("tools/list"));
  std::string schemas;
  for (const Json& tool : list["result"]["tools"]) {
    schemas += tool.at("inputSchema").dump();
  }
  return schemas;
}

TEST_F(Files, WithoutRootsTheArgumentsDoNotExist) {
  add({"a.txt"});
  Host without(Launch{.env = provider.env(), .directory = root});
  Host with(env());
  for (const char* name : {"paths", "evidence_path", "items_path"}) {
    EXPECT_THAT(input_schemas(without), Not(HasSubstr(name)));
    EXPECT_THAT(input_schemas(with), HasSubstr(name));
  }

  EXPECT_THAT(without.failure("jev_rank", ranking_of({"a.txt"})), HasSubstr("paths"));
  EXPECT_THAT(without.failure("jev_check", checking("a.txt")), HasSubstr("evidence_path"));
  EXPECT_THAT(without.failure("jev_ask", asking_each_of("a.txt")), HasSubstr("items_path"));
  EXPECT_EQ(provider.count(), 0);
  EXPECT_THAT(with.process.err, HasSubstr(root));
}

TEST_F(Files, ARankingLocatesTheBestWindowAndHoldsNoText) {
  add({"a.txt", "docs/b.md"});
  folder.write("root/docs/long.md", prose(900) + "odds=96\n" + prose(900));
  Host host(env());

  Json result = host.result("jev_rank", ranking_of({"."}));

  EXPECT_EQ(result["total"], 3);
  Json best = result["ranking"][0];
  EXPECT_THAT(best["path"].get<std::string>(), mentions("docs.long\\.md$"));
  EXPECT_EQ(best["relevance"], 0.96);
  EXPECT_THAT(best["lines"][0].get<int>(), AllOf(testing::Gt(500), testing::Le(901)));
  EXPECT_THAT(best["lines"][1].get<int>(), AllOf(testing::Ge(901), testing::Lt(1300)));
  EXPECT_THAT(result.dump(), Not(mentions("minutes|the text of")));
  EXPECT_EQ(host.result("jev_check", checking(best["path"]))["verdict"], "supported");
}

TEST_F(Files, TheTopTwentyAreGivenByDefault) {
  for (int file = 0; file < 30; ++file) {
    add({std::to_string(file) + ".txt"});
  }
  Json result = Host(env()).result("jev_rank", ranking_of({"."}));
  EXPECT_EQ(result["total"], 30);
  EXPECT_EQ(result["ranking"].size(), 20);
  EXPECT_EQ(sent().size(), 30);
}

TEST_F(Files, RelativePathsStartAtTheFirstRoot) {
  add({"a.txt"});
  const std::string second = folder.write("second/a.txt", "odds=95");
  folder.write("second/only.txt", "text");
  Host host(Launch{.env = provider.env({{"JEV_FILE_ROOTS", path_list({root, folder / "second"})}}),
                   .directory = folder / "second"});

  EXPECT_EQ(host.result("jev_check", checking("a.txt"))["verdict"], "insufficient");
  EXPECT_EQ(host.result("jev_check", checking(native(second)))["verdict"], "supported");
  expect_refused(host, "only.txt", "no such|not exist|not found");
}

TEST_F(Files, NothingOutsideTheRootsIsRead) {
  add({"docs/a.txt", "../outside.txt", "../root-two/sibling.txt"});
  Host host(env());
  for (const std::string& path :
       {std::string("../outside.txt"), std::string("docs/../../outside.txt"),
        native(folder / "outside.txt"), native(folder / "root-two/sibling.txt")}) {
    expect_refused(host, path, "jev_file_roots");
  }
  for (const char* path : {"..", "../*.txt", "../root-two/**", "*/../../*.txt"}) {
    host.reply(host.start("jev_rank", ranking_of({path})));
  }
  EXPECT_THAT(sent(), IsEmpty());
}

TEST_F(Files, ARefusalDoesNotTellWhatExistsOutside) {
  add({"../here.txt"});
  Host host(env());
  std::string message = host.failure("jev_check", checking("../here.txt"));
  message.replace(message.find("here.txt"), 4, "gone");
  EXPECT_EQ(host.failure("jev_check", checking("../gone.txt")), message);
}

TEST_F(Files, ADetourDoesNotTellWhatExistsOutside) {
  add({"a.txt", "../here/b.txt"});
  Host host(env());
  const auto fails = [&](const std::string& path) {
    return host.reply(host.start("jev_check", checking(path)))["result"].value("isError", false);
  };
  EXPECT_EQ(fails("../here/../root/a.txt"), fails("../gone/../root/a.txt"));
}

TEST_F(Files, ANulDoesNotEndAPath) {
  add({"server.pem"});
  Host host(env());
  host.failure("jev_check", checking(std::string("server.pem") + '\0' + ".txt"));
  EXPECT_THAT(sent(), IsEmpty());
}

TEST_F(Files, TheNeverReadListHolds) {
  const std::vector<std::string> names{".git/config",
                                       ".env",
                                       ".env.local",
                                       ".envrc",
                                       "app/.env.production",
                                       ".ssh/config",
                                       ".aws/config",
                                       ".netrc",
                                       ".npmrc",
                                       "id_rsa",
                                       "keys/id_ed25519",
                                       "id_ecdsa",
                                       "tls/site.pem",
                                       "tls/site.key",
                                       "store.p12",
                                       "credentials",
                                       "app/credentials.json",
                                       "LOUD.PEM"};
  add(names);
  add({"keyboard.txt", "environment.md", "monkey"});
  Host host(env());
  for (const std::string& name : names) {
    expect_refused(host, name, "never");
  }
  for (const char* path : {".", "**/*", "**/.*", "tls", "tls/*.pem", ".ssh", ".ssh/*"}) {
    host.reply(host.start("jev_rank", ranking_of({path})));
  }
  EXPECT_THAT(sent(), UnorderedElementsAre("keyboard.txt", "environment.md", "monkey"));
}

TEST_F(Files, SourceAboutCredentialsIsRead) {
  add({"credentials.py", "credentials/chain.go", "credentials.json", ".env.example"});
  Host(env()).result("jev_rank", ranking_of({".", ".env.example"}));
  EXPECT_THAT(sent(),
              UnorderedElementsAre("credentials.py", "credentials/chain.go", ".env.example"));
}

TEST_F(Files, WhatIsExcludedIsNotSentAndTheResultSaysSo) {
  add({"a.txt", "app/b.lock", "app/vendor/c.txt", "gen/d.txt", ".hidden"});
  Host host(env());
  Json ranking = ranking_of({"."});
  ranking["exclude"] = Json::array({"vendor", "*.lock", native(root + "/gen")});

  Json result = host.result("jev_rank", ranking);

  EXPECT_THAT(sent(), ElementsAre("a.txt"));
  EXPECT_EQ(result["skipped"], 4);
  EXPECT_EQ(result["skippedBy"], Json::parse(R"([
      {"reason": "hidden", "count": 1, "paths": [".hidden"]},
      {"reason": "excluded", "count": 3, "paths": ["app/b.lock", "app/vendor", "gen"]}])"));
}

TEST_F(Files, AnUnreadFileKeepsAClaimFromSupportedUntilItIsExcluded) {
  folder.write("root/logs/a.log", "odds=95\n");
  folder.write("root/logs/b.log", "caf\xE9\n");
  Host host(env());
  Json call = checking("logs");

  Json result = host.result("jev_check", call);
  EXPECT_EQ(result["verdict"], "unknown");
  EXPECT_EQ(result["incomplete"], 1);
  EXPECT_THAT(result.value("error", ""), HasSubstr("logs/b.log"));

  call["exclude"] = Json::array({"b.log"});
  EXPECT_EQ(host.result("jev_check", call)["verdict"], "supported");
}

TEST_F(Files, TheEnvFileIsNeverRead) {
  add({"a.txt"});
  folder.write("root/settings.txt", "# the text of <settings.txt>\nJEV_CONCURRENCY=2\n");
  Host host(Launch{
      .args = {"--env-file", "root/settings.txt"}, .env = env(), .directory = folder.path()});

  expect_refused(host, "settings.txt", "never|env-file");
  EXPECT_EQ(host.result("jev_rank", ranking_of({"."}))["skipped"], 1);
  EXPECT_THAT(sent(), ElementsAre("a.txt"));
}

TEST_F(Files, GlobsMatchWithinAndAcrossFolders) {
  add({"a.md", "b.txt", "src/c.md", "src/d.txt", "src/deep/e.md", "app/[id]/page.tsx"});
  const std::map<std::string, int> totals{
      {"*.md", 1},  {"src/*.md", 1}, {"**/*.md", 3}, {"src/**/*.md", 2},      {"src/**", 3},
      {"?.txt", 1}, {"*/*.txt", 1},  {"src/", 3},    {"app/[id]/page.tsx", 1}};
  Host host(env());
  for (const auto& [pattern, total] : totals) {
    EXPECT_EQ(host.result("jev_rank", ranking_of({pattern}))["total"], total) << pattern;
  }
  EXPECT_EQ(host.result("jev_rank", ranking_of({"a.md", "./a.md", "*.md", "."}))["total"], 6);
}

TEST_F(Files, AGlobThatMatchesNothingSaysSo) {
  add({"a.md"});
  EXPECT_THAT(Host(env()).failure("jev_rank", ranking_of({"*.rs"})), HasSubstr("*.rs"));
}

TEST_F(Files, HiddenFilesAreReadOnlyWhenNamed) {
  add({"a.txt", ".hidden.txt", ".github/notes.md"});
  Host host(env());
  host.result("jev_rank", ranking_of({".", "**/*"}));
  EXPECT_THAT(sent(), ElementsAre("a.txt"));

  host.result("jev_rank", ranking_of({".hidden.txt", ".github"}));
  EXPECT_EQ(sent().size(), 3);
}

TEST_F(Files, NamesMayBeUnicode) {
  add({"文档/报告 一.md", "ünï 😀.txt"});
  Host host(provider.env({{"JEV_FILE_ROOTS", path_list({root + "/文档", root})}}));

  EXPECT_THAT(host.result("jev_rank", ranking_of({"报告 ?.md"})).dump(), HasSubstr("报告 一.md"));
  host.result("jev_check", checking(native(root + "/ünï 😀.txt")));
  EXPECT_THAT(sent(), UnorderedElementsAre("文档/报告 一.md", "ünï 😀.txt"));
}

TEST_F(Files, ListFilesReadAlikeHoweverTheyWereSaved) {
  const std::map<std::string, std::string> files{
      {"lines.txt", "one\n二\nthree\n"},
      {"notepad.txt", "\xEF\xBB\xBFone\r\n\r\n二\r\nthree"},
      {"array.json", "\xEF\xBB\xBF[\r\n \"one\",\r\n \"二\",\r\n \"three\"\r\n]\r\n"},
      {"lines.jsonl", "\xEF\xBB\xBF\"one\"\r\n\"\\u4e8c\"\r\n\r\n\"three\"\r\n"}};
  Host host(env() + Env{{"JEV_CACHE_SECONDS", "0"}});
  for (const auto& [name, content] : files) {
    folder.write("root/" + name, content);
    EXPECT_EQ(host.result("jev_ask", asking_each_of(name))["results"].size(), 3) << name;
  }
  std::map<Json, size_t> states;
  for (const Request& request : provider.requests()) {
    ++states[request.state()];
  }
  EXPECT_EQ(states, (std::map<Json, size_t>{{"one", 4}, {"二", 4}, {"three", 4}}));
}

TEST_F(Files, LinesAreCountedAlikeWithABomAndCrlf) {
  std::string text = "\xEF\xBB\xBF";
  for (const std::string& line : lines_of(prose(1000) + "against=95\n")) {
    text += line + "\r\n";
  }
  folder.write("root/minutes.txt", text);

  Json result = Host(env()).result("jev_check", checking("minutes.txt"));

  EXPECT_EQ(result["verdict"], "contradicted");
  EXPECT_EQ(result["passages"].back()["lines"][1], 1001);
  EXPECT_THAT(provider.received(), Not(HasSubstr("\xEF\xBB\xBF")));
}

TEST_F(Files, AToolReadsTheEncodingThatAByteOrderMarkNames) {
  folder.write("root/wide.txt", std::string("\xFF\xFEz\0\xE9\0z\0", 8));
  Host(env()).result("jev_check", checking("wide.txt"));
  EXPECT_THAT(provider.received(), HasSubstr("zéz"));
}

TEST_F(Files, WithoutAByteOrderMarkOnlyUtf8TextIsRead) {
  add({"a.txt"});
  folder.write("root/latin.txt", "\xE9t\xE9 \xE0 l'\xEEle\n");
  folder.write("root/wide.txt", std::string("h\0i\0", 4));
  folder.write("root/image.bin", std::string("GIF\0\0\1", 6));
  Host host(env());

  expect_refused(host, "latin.txt", "utf-8");
  expect_refused(host, "wide.txt", "utf-16|utf-8");
  expect_refused(host, "image.bin", "binary|text");
  Json result = host.result("jev_rank", ranking_of({"."}));
  EXPECT_EQ(result["total"], 1);
  EXPECT_EQ(result["skipped"], 3);
}

TEST_F(Files, AFileMayHaveFourMebibytesAndNoMore) {
  std::string text = repeated(prose(1000), 100).substr(0, (4 << 20) - 8) + " odds=95";
  folder.write("root/full.txt", text);
  folder.write("root/over.txt", text + "\n");
  Host host(env());

  expect_refused(host, "over.txt", "4 mib");
  EXPECT_EQ(host.result("jev_check", checking("full.txt"))["verdict"], "supported");
}

TEST_F(Files, OneBadFileFailsTheCallBeforeAnythingIsSent) {
  add({"a.txt", "docs/b.txt"});
  Host host(env());
  EXPECT_THAT(host.failure("jev_rank", ranking_of({"a.txt", "absent.txt"})),
              AllOf(HasSubstr("absent.txt"), mentions("nothing was sent")));
  EXPECT_THAT(host.failure("jev_ask", asking_each_of("docs")),
              mentions("folder|directory|regular"));
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(Files, TheirTextIsRedacted) {
  folder.write("root/notes.txt", "Use " + github_token() + " to push.\n");
  Host host(env());
  host.result("jev_check", checking("notes.txt"));
  host.result("jev_ask", asking_each_of("notes.txt"));
  host.result("jev_rank", ranking_of({"notes.txt"}));

  EXPECT_EQ(provider.count(), 3);
  for (const Request& request : provider.requests()) {
    EXPECT_THAT(request.body, AllOf(HasSubstr("Use [redacted:"), Not(HasSubstr(github_token()))));
  }
}

}  // namespace
}  // namespace blackbox
