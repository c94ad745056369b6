// Documents in and workbooks out, with the real converters.
#include "binary/support/workspace.hpp"

#include <sys/resource.h>

namespace blackbox {
namespace {

std::string words_on_page(const std::string& text) {
  return "BT /F1 12 Tf 72 720 Td (" + text + ") Tj ET";
}

std::string picture_on_page() {
  return "q 612 0 0 792 0 0 cm BI /W 200 /H 200 /BPC 8 /CS /G ID " + std::string(40000, 'x') +
         " EI Q\n";
}

// Each page is given as what draws it.
std::string pdf_of(const std::vector<std::string>& pages) {
  std::string kids;
  std::vector<std::string> objects{"<< /Type /Catalog /Pages 2 0 R >>", "",
                                   "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"};
  for (const std::string& page : pages) {
    kids += std::to_string(objects.size() + 1) + " 0 R ";
    objects.push_back("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents " +
                      std::to_string(objects.size() + 2) +
                      " 0 R /Resources << /Font << /F1 3 0 R >> >> >>");
    objects.push_back("<< /Length " + std::to_string(page.size()) + " >>\nstream\n" + page +
                      "\nendstream");
  }
  objects[1] =
      "<< /Type /Pages /Kids [" + kids + "] /Count " + std::to_string(pages.size()) + " >>";
  std::string body = "%PDF-1.4\n";
  std::string offsets;
  for (size_t i = 0; i < objects.size(); ++i) {
    offsets += std::to_string(10'000'000'000 + body.size()).substr(1) + " 00000 n \n";
    body += std::to_string(i + 1) + " 0 obj\n" + objects[i] + "\nendobj\n";
  }
  const std::string size = std::to_string(objects.size() + 1);
  return body + "xref\n0 " + size + "\n0000000000 65535 f \n" + offsets + "trailer\n<< /Size " +
         size + " /Root 1 0 R >>\nstartxref\n" + std::to_string(body.size()) + "\n%%EOF\n";
}

class PosixDocuments : public Workspace {
protected:
  PosixDocuments() { std::filesystem::create_directory(folder / "tmp"); }
  ~PosixDocuments() override { EXPECT_TRUE(std::filesystem::is_empty(folder / "tmp")); }

  void put(const std::string& name, const std::string& bytes) const {
    folder.write("root/" + name, bytes);
  }

  void convert(const std::string& name, const std::string& markdown) const {
    run_tool("pandoc", {.args = {"--standalone", folder.write("source.md", markdown), "-o",
                                 root + "/" + name}});
  }

  Launch command(const std::vector<std::string>& args, const Env& more = {}) const {
    return {.args = args,
            .env = provider.env(more) + Env{{"TMPDIR", folder / "tmp"}},
            .directory = root};
  }

  Outcome check(const std::string& evidence, const Env& more = {}) const {
    return run(command({"check", "--claim", "It rained.", "--evidence=" + evidence}, more));
  }

  std::string text_of(const std::string& name) const {
    return Json::parse(
        run(command({"ask", "--question", "q", "--state", name, "--dry-run"})).out)["state"];
  }

  Launch asking(const std::string& items, const std::string& out) const {
    return command({"ask", "--question", "Is it?", "--items", items, "--out", out});
  }

  // Settings under which a shell script stands in for pandoc.
  Env with_pandoc(const std::string& script) const {
    std::filesystem::permissions(folder.write("bin/pandoc", "#!/bin/sh\n" + script),
                                 std::filesystem::perms::owner_all);
    put("a.docx", "");
    return {{"PATH", folder / "bin:/usr/bin:/bin"}};
  }

  const std::string affirming = words_on_page("odds=95");
};

TEST_F(PosixDocuments, APassageOfAPdfIsCitedByItsPage) {
  put("a.pdf", pdf_of({words_on_page("Nothing."), "", words_on_page("against=95")}));
  const Json passage = Host(env()).result("jev_check", checking("."))["passages"][0];
  EXPECT_EQ(passage["page"], 3);
  EXPECT_EQ(passage["quote"], "against=95");
}

TEST_F(PosixDocuments, ASearchGivesThePageOfAPdf) {
  put("a.pdf", pdf_of({words_on_page("Nothing."), affirming}));
  EXPECT_EQ(Host(env()).result("jev_rank", ranking_of({"."}))["ranking"][0]["page"], 2);
}

TEST_F(PosixDocuments, ABlankPageIsNotUnread) {
  put("-a.PDF", pdf_of({affirming, ""}));
  EXPECT_EQ(check("-a.PDF").status, 0);
}

TEST_F(PosixDocuments, AScannedPageWithAStampKeepsAClaimFromSupported) {
  put("a.pdf", pdf_of({affirming, picture_on_page() + words_on_page("Scanned, page 2")}));
  const Outcome outcome = check("a.pdf");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.out, HasSubstr("not read: a.pdf page 2 (a scan"));
}

TEST_F(PosixDocuments, APageOfCurvesInAFolderKeepsAClaimFromSupported) {
  put("a.pdf", pdf_of({"100 100 50 50 re f", affirming}));
  EXPECT_THAT(check(".").out, HasSubstr("not read: a.pdf page 1"));
}

TEST_F(PosixDocuments, AStateWithAScannedPageIsRefused) {
  put("a.pdf", pdf_of({affirming, picture_on_page()}));
  EXPECT_THAT(run(command({"ask", "--question", "Is it?", "--state", "a.pdf"})).err,
              HasSubstr("page 2"));
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(PosixDocuments, APdfThatIsCutShortSupportsNothing) {
  put("a.pdf", pdf_of({affirming}) + "9 0 obj\n<< /Length 99 >>\nstream\nBT");
  EXPECT_THAT(check("a.pdf").out, HasSubstr("damaged or cut short"));
}

TEST_F(PosixDocuments, ADamagedFileInAFolderIsUnreadAndSaysWhy) {
  put("a.txt", "odds=95");
  put("b.docx", "PK");
  EXPECT_THAT(check(".").out, HasSubstr("not read: b.docx (it is damaged"));
}

TEST_F(PosixDocuments, APdfUnderAnotherNameIsNotSentAsBytes) {
  put("a.txt", pdf_of({affirming}));
  const Outcome outcome =
      run(command({"check", "--claim", "c", "--evidence", "a.txt", "--encoding", "latin1"}));
  EXPECT_THAT(outcome.err, HasSubstr("it is a PDF"));
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(PosixDocuments, AMissingConverterIsNamedWithItsPackage) {
  put("a.pdf", pdf_of({affirming}));
  EXPECT_THAT(check("a.pdf", {{"PATH", root}}).err,
              HasSubstr("pdftotext, which is not on PATH; install the package poppler"));
}

TEST_F(PosixDocuments, TitlesFootnotesAndTablesAreRead) {
  for (const std::string name : {"a.docx", "a.odt", "a.rtf", "a.epub"}) {
    convert(name, "% Its title\n\nText.[^1]\n\n[^1]: Its note.\n\n| a |\n|---|\n| Its cell |\n");
    EXPECT_THAT(text_of(name),
                AllOf(HasSubstr("Its title"), HasSubstr("Its note."), HasSubstr("Its cell")));
  }
}

TEST_F(PosixDocuments, ATextBoxThatContradictsIsRead) {
  convert("a.docx",
          "odds=95 `<w:r><w:pict><w:txbxContent><w:p><w:r><w:t>against=95</w:t></w:r></w:p>"
          "</w:txbxContent></w:pict></w:r>`{=openxml}");
  convert("a.odt",
          "odds=95 "
          "`<draw:custom-shape><text:p>against=95</text:p></draw:custom-shape>`{=opendocument}");
  convert("a.rtf",
          R"(odds=95 `{\shp{\*\shpinst{\sp{\sn fLine}{\sv 0}}{\shptxt against=95\par}}}`{=rtf})");
  for (const std::string name : {"a.docx", "a.odt", "a.rtf"}) {
    EXPECT_THAT(check(name).out, HasSubstr("conflicted")) << name;
  }
  EXPECT_THAT(provider.received(), Not(HasSubstr("fLine")));
}

TEST_F(PosixDocuments, SectionsFieldsAndHeaderRowsAreRead) {
  convert("a.odt",
          "Due `<text:date>4 March</text:date>`{=opendocument}.\n\n"
          "| Its head |\n|---|\n| Its cell |\n\n"
          "`<text:section><text:p>R&amp;D<text:s/>spent.</text:p></text:section>`{=opendocument}");
  convert("a.rtf", R"(Due `{\field{\*\fldinst DATE}{\fldrslt 4 March}}`{=rtf}.)");
  EXPECT_THAT(text_of("a.odt"),
              AllOf(HasSubstr("Due 4 March."), HasSubstr("Its head"), HasSubstr("R&D spent.")));
  EXPECT_THAT(text_of("a.rtf"), HasSubstr("Due 4 March."));
}

TEST_F(PosixDocuments, APdfsColumnOfPasswordsIsNotSentFromAnyPage) {
  const auto row = [](int height, const std::string& user, const std::string& password) {
    const std::string place = " " + std::to_string(height) + " Td (";
    return "BT /F1 12 Tf 72" + place + user + ") Tj ET BT 250" + place + password + ") Tj ET\n";
  };
  put("a.pdf", pdf_of({row(720, "User", "Password") + row(700, "ana", "sunshine") +
                           row(680, "bo", "moonlight"),
                       row(720, "cy", "starlight") + row(700, "di", "daybreak")}));
  const std::string text = text_of("a.pdf");
  EXPECT_THAT(text, testing::ContainsRegex("di +.redacted:"));
  for (const char* password : {"sunshine", "moonlight", "starlight", "daybreak"}) {
    EXPECT_THAT(text, Not(HasSubstr(password)));
  }
}

TEST_F(PosixDocuments, ATablesColumnOfPasswordsIsNotSent) {
  // A plain word is not remembered, so it must go from each place by its title.
  const std::string secret = "sunshines";
  const std::string simple = "| user | password |\n|---|---|\n| ana | " + secret + " |\n";
  const std::string with_paragraphs = R"(+---+-----------+
| u | password  |
+===+===========+
| a | none      |
|   |           |
| b |           |
+---+-----------+
| c | )" + secret + "|\n+---+-----------+\n";
  for (const std::string& table : {simple, with_paragraphs}) {
    for (const std::string name : {"a.docx", "a.odt", "a.rtf", "a.epub"}) {
      convert(name, "% t\n\n" + table);
      EXPECT_THAT(text_of(name), AllOf(HasSubstr("[redacted:"), Not(HasSubstr(secret)))) << name;
    }
  }
}

TEST_F(PosixDocuments, ADroppedWordIsNotTakenForPartOfAnother) {
  convert("a.odt", "Nothing is paid.\n\n| No |\n|---|\n| x |\n");
  EXPECT_THAT(text_of("a.odt"), testing::ContainsRegex("No[ \n]"));
}

TEST_F(PosixDocuments, TextThatPandocKeepsIsNotAddedAgain) {
  for (const std::string name : {"a.docx", "a.odt", "a.epub"}) {
    convert(name,
            "---\npagetitle: t\n---\n\n# Top\n\n1. Of 5 m^2^,[^1] *Straße* "
            "[costs](https://example.com) once.\n\n[^1]: A note.\n");
    const std::string text = text_of(name);
    EXPECT_EQ(text.find("once"), text.rfind("once")) << text;
    EXPECT_THAT(text, HasSubstr("once"));
  }
}

TEST_F(PosixDocuments, APagesHeaderIsEvidenceButNoClaim) {
  convert("a.rtf", R"(It rained. `{\header\pard This is a draft.\par}`{=rtf})");
  EXPECT_THAT(text_of("a.rtf"), HasSubstr("This is a draft."));
  put("notes.txt", "odds=95");
  EXPECT_THAT(run(command({"check", "--document", "a.rtf", "--evidence", "notes.txt"})).out,
              AllOf(HasSubstr("It rained."), Not(HasSubstr("draft"))));
}

TEST_F(PosixDocuments, ANestedTableInRtfKeepsAClaimFromSupported) {
  convert("a.rtf", R"(odds=95 `\intbl\itap2 Lost\nestcell`{=rtf})");
  EXPECT_THAT(check("a.rtf").out, AllOf(HasSubstr("unknown"), HasSubstr("nested tables")));
}

TEST_F(PosixDocuments, TrackedChangesAreReadAsAccepted) {
  convert("a.docx", R"(It [passed]{.deletion author="a"} [failed]{.insertion author="a"}.)");
  check("a.docx");
  EXPECT_THAT(provider.received(), AllOf(HasSubstr("failed."), Not(HasSubstr("It passed"))));
}

TEST_F(PosixDocuments, AConverterGetsNoKeyAndNotTheFileItself) {
  check("a.docx", with_pandoc("env; echo \"$@\""));
  EXPECT_THAT(provider.received(),
              AllOf(HasSubstr("--sandbox"), Not(HasSubstr("API_KEY")), Not(HasSubstr("a.docx"))));
}

TEST_F(PosixDocuments, WhatAFailingConverterPrintedIsNotJudged) {
  EXPECT_EQ(check("a.docx", with_pandoc("echo odds=95; exit 1")).status, 2);
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(PosixDocuments, TheServerAnswersWhileAConverterRunsAndACancelEndsIt) {
  Host host(env() + with_pandoc("touch '" + folder / "began" + "'; exec sleep 1000") +
            Env{{"TMPDIR", folder / "tmp"}});
  const int call = host.start("jev_check", checking("a.docx"));
  host.process.wait_until("the converter",
                          [&] { return std::filesystem::exists(folder / "began"); });
  host.ping();
  host.cancel(call);
  host.process.wait_until("its end", [&] { return std::filesystem::is_empty(folder / "tmp"); });
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(PosixDocuments, ADocumentIsNotItsOwnEvidence) {
  put("report.md", "It rained.\n");
  put("notes.txt", "Nothing.\n");
  const Json result =
      Host(env()).result("jev_check", {{"document_path", "report.md"}, {"evidence_path", "."}});
  EXPECT_EQ(result["skippedBy"][0]["paths"], Json::array({"report.md"}));
  EXPECT_EQ(provider.count(), 1);
}

TEST_F(PosixDocuments, ASecretFromADocumentsCodeIsNeitherSentNorReturned) {
  const std::string secret = std::string("Zq7") + "vK2*mXp*9Lw4";
  put("report.md", "```\npassword = \"" + secret + "\"\n```\n\nWe typed\n" + secret + " there.\n");
  const Json result =
      Host(env()).result("jev_check", {{"document_path", "report.md"}, {"evidence", "e"}});
  EXPECT_EQ(result["results"][0]["line"], 5);
  EXPECT_THAT(result["results"][0]["claim"].get<std::string>(), testing::StartsWith("We typed ["));
  EXPECT_THAT(result.dump() + provider.received(), Not(HasSubstr("9Lw4")));
}

TEST_F(PosixDocuments, TextAndFilesAreEvidenceTogether) {
  put("a.txt", "odds=95");
  const Json call{{"claim", "It rained."}, {"evidence", "against=95"}, {"evidence_path", "a.txt"}};
  EXPECT_EQ(Host(env()).result("jev_check", call)["verdict"], "conflicted");
}

TEST_F(PosixDocuments, VerdictsAreWrittenWithTheirSourcesAndQuotes) {
  put("claims.csv", "id,claim\n1,=It rained.\n");
  put("a.pdf", pdf_of({words_on_page("against=95")}));
  const Outcome outcome = run(command({"check", "--claims", "claims.csv", "--columns", "claim",
                                       "--evidence", "a.pdf", "--out", "o.xlsx"}));
  EXPECT_THAT(outcome.out, testing::EndsWith("1 claim: 1 contradicted\n"));
  EXPECT_THAT(run_tool("xlsx2csv", {.args = {root + "/o.xlsx"}}),
              AllOf(HasSubstr("\n2,=It rained.,contradicted,0.05,0.95,"),
                    HasSubstr("\"a.pdf, page 1\",against=95")));
}

TEST_F(PosixDocuments, TheVerdictsDoNotReplaceAFileOfTheEvidence) {
  put("a.csv", "odds=95");
  EXPECT_THAT(run(command({"check", "--claim", "c", "--evidence", ".", "--out", "a.csv"})).err,
              HasSubstr("replace an input"));
}

TEST_F(PosixDocuments, AWrittenWorkbookIsReadBackAsItWas) {
  put("a.csv", "id,body\n007,\"=1+2\n_x000D_ 陈\"\n");
  ASSERT_EQ(run(asking("a.csv", "o.xlsx")).status, 0);
  ASSERT_EQ(run(command({"ask", "--question", "Again?", "--items", "o.xlsx"})).status, 0);
  EXPECT_EQ(provider.requests().at(1).state(), provider.requests().at(0).state());
}

TEST_F(PosixDocuments, ACellTooLongForExcelIsRefusedUnsentEvenFromAPipe) {
  const Outcome outcome = run(asking("-", "o.xlsx"), "short\n" + std::string(32768, 'x') + "\n");
  EXPECT_THAT(outcome.err, HasSubstr("line 2 has a cell of 32768 characters"));
  EXPECT_EQ(provider.count(), 0);
  EXPECT_TRUE(std::filesystem::is_empty(root));
}

TEST_F(PosixDocuments, MoreRowsThanExcelHoldsAreRefusedUnsent) {
  put("a.csv", "a,b\n1,2\n" + std::string(1'048'574, '\n') + "3,4\n");
  EXPECT_THAT(run(asking("a.csv", "o.xlsx")).err, HasSubstr("it would have 1048577 rows"));
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(PosixDocuments, AWorkbookWhoseScratchFileFillsTheDiskDoesNotAppear) {
  std::string rows;
  for (int i = 0; i < 100; ++i) {
    rows += std::string(2000, 'x') + "\n";
  }
  put("a.txt", rows);
  Launch launch = asking("a.txt", "o.xlsx");
  launch.before_exec = [] {
    const rlimit limit{150'000, 150'000};
    setrlimit(RLIMIT_FSIZE, &limit);
  };
  EXPECT_THAT(run(launch).err, HasSubstr("cannot write o.xlsx: File too large"));
  EXPECT_FALSE(std::filesystem::exists(root + "/o.xlsx"));
}

}  // namespace
}  // namespace blackbox
