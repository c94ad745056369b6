#include "input/csv_rows.hpp"
#include "input/lists.hpp"

namespace jevcore::test {
namespace {

std::string csv(std::string_view text) {
  return read_as("a.csv", text);
}

TEST(Tables, EveryWayOfSavingOneGivesTheSameRows) {
  const std::string rows = R"([{"id":"T-1","who":"Müller, A","body":"a \"b\"\n\nc; d"},)"
                           R"({"id":"T-2","who":"陈波","body":""}])";
  const auto saved = [](char separator, std::string_view end) {
    return fmt::format(
        "id{0}who{0}body{1}T-1{0}\"Müller, A\"{0}\"a \"\"b\"\"{1}{1}c; d\"{1}T-2{0}陈波{0}",
        separator, end);
  };
  for (const char separator : {',', ';', '\t', '|'}) {
    for (const char* end : {"\n", "\r\n", "\r"}) {
      for (const char* top :
           {"", "\xEF\xBB\xBF", "sep={0}{1}", "\xEF\xBB\xBF\"SEP={0}\"{0}{0}{1}",
            "{1} {1}{0}{0}{1}", "Tickets{1}", "Tickets{0}{0}{1}{0}{0}{1}",
            "\"Open tickets, March\"{1}{1}", "# Exported: 2026-03-01{1}# Source: desk{1}"}) {
        const std::string text =
            fmt::format(fmt::runtime(top), separator, end) + saved(separator, end);
        EXPECT_EQ(csv(text), rows) << text;
        EXPECT_EQ(csv(text + end + end + separator + end), rows) << text;
      }
      EXPECT_EQ(PipedList({.format = "csv"}).feed_bytewise(saved(separator, end)), rows);
    }
  }
}

TEST(Tables, TheSeparatorIsNotOneThatIsOnlyInTheText) {
  EXPECT_EQ(csv("id,code\n1,\"a;b\nc;d\ne;f\"\n"), R"([{"id":"1","code":"a;b\nc;d\ne;f"}])");
  EXPECT_EQ(csv("id,tags\nx,a;b\ny,c;d\n"), R"([{"id":"x","tags":"a;b"},{"id":"y","tags":"c;d"}])");
  EXPECT_EQ(csv("Name, Vorname;Preis\nA, B;1,5\n"), R"([{"Name, Vorname":"A, B","Preis":"1,5"}])");
  EXPECT_EQ(csv("\"a;b\",c\n\"1;2\",3\n"), R"([{"a;b":"1;2","c":"3"}])");
  EXPECT_EQ(read_as("a.tsv", "a, b\n1\n"), R"([{"a, b":"1"}])");
  EXPECT_EQ(read_as("a.tsv", "a,b\tc\n1,2\t3\n"), R"([{"a,b":"1,2","c":"3"}])");
  EXPECT_EQ(read_as("a.tsv", "a,b\n1,2\n"), R"([{"a":"1","b":"2"}])");
}

TEST(Tables, OneColumnIsNotCut) {
  EXPECT_EQ(csv("body\nHi, you\na;b\n\"c,\nd\"\n\ne\tf\n"),
            R"([{"body":"Hi, you"},{"body":"a;b"},{"body":"c,\nd"},{"body":"e\tf"}])");
}

TEST(Tables, AHeaderIsNeverJudgedByItsWordsOrSpaces) {
  for (const std::string header : {"name, comment", "Your name:,What?", "# a,b", "2025,2026"}) {
    EXPECT_THAT(lines_in("a.csv", header + "\nAnn,Late\nBob,Lost\n"), ElementsAre(2, 3)) << header;
  }
}

TEST(Tables, WhereTwoRowsCouldBeTheHeaderTheFileIsRefused) {
  for (const char* text :
       {"Customer comment,\nToo slow,late\nGreat,ok\n", "message\nERROR|db|down\nWARN|db|slow\n",
        "price\n1,5\n2,5\n", "name,,\na,b,c\nd,e,f\n", "Title\na;b;c\n1;2\n3;4\n",
        "Survey\n\nbody\none\n", "Who,,What,\nid,name,body,n\n1,a,b,2\n", "By,Ana\na,b,c\n1,2,3\n",
        "name,,\r\r\na,b,c\r\r\nd,e,f\r\r\n"}) {
    EXPECT_THAT(csv(text), HasSubstr("--header-row")) << text;
  }
}

TEST(Tables, ANarrowTableAboveAWideOneIsNoTitle) {
  EXPECT_THAT(csv("id,n\n" + repeat("1,2\n", 10) + "\na,b,c,d,e\n1,2,3,4,5\n"),
              HasSubstr("line 13 has 5 cells"));
}

TEST(Tables, TheHeadersLineCanBeNamed) {
  EXPECT_EQ(read_as("a.csv", "message\nERROR|db\nWARN|slow\n", {.header_row = 1}),
            R"([{"message":"ERROR|db"},{"message":"WARN|slow"}])");
  const std::string text = "\n" + repeat("Report,March\n", 300) + "id;body\n1;Late\n";
  EXPECT_EQ(read_as("export", text, {.header_row = 302}), R"([{"id":"1","body":"Late"}])");
  EXPECT_EQ(PipedList({.header_row = 302}).feed(text), R"([{"id":"1","body":"Late"}])");
}

TEST(Tables, ANamedHeaderMustStartARow) {
  for (const std::size_t line : {1, 3, 4, 9}) {
    EXPECT_THAT(read_as("a.csv", "\n\"a\nb\",c\n\n1,2\n", {.header_row = line}),
                HasSubstr(fmt::format("no row starts on line {}", line)));
  }
}

TEST(Tables, OtherListsHaveNoHeaderToName) {
  EXPECT_THAT(read_as("a.json", "[1]", {.header_row = 1}), HasSubstr("only CSV and TSV"));
}

TEST(Tables, StrayQuotesInTsvSwallowNoRows) {
  for (const char* between : {"", "2\tfine\n\n3\n4\tfine\n"}) {
    EXPECT_THAT(read_as("a.tsv", fmt::format("id\tbody\n1\t\"Never\n{}9\tis 15\"\n", between)),
                HasSubstr("a quote on line 2"));
  }
}

TEST(Tables, ACellOfTsvMayHaveSeveralLines) {
  EXPECT_THAT(lines_in("a.tsv", "a\tb\n\"x\ny\"\t\"z\nw\"\n1\t2\n"), ElementsAre(2, 5));
}

TEST(Tables, ALooseQuoteIsText) {
  EXPECT_EQ(csv("a,b\n5\" disk,6\" too\nx,y\n"),
            R"([{"a":"5\" disk","b":"6\" too"},{"a":"x","b":"y"}])");
  EXPECT_EQ(read_as("a.tsv", "a\tb\n\"Yes\" she said\t\"x \"y\" z\"\n5\"\t\n1\t\"2\"\n"),
            R"([{"a":"\"Yes\" she said","b":"\"x \"y\" z\""},{"a":"5\"","b":""},)"
            R"({"a":"1","b":"2"}])");
  EXPECT_EQ(csv("a,b\n\"x\ny\",5\" disk\n"), R"([{"a":"x\ny","b":"5\" disk"}])");
}

TEST(Tables, CellsKeepTheirSpaces) {
  EXPECT_EQ(csv("a,b\n x , y \n"), R"([{"a":" x ","b":" y "}])");
  EXPECT_EQ(csv("a, b \n x , y \n1, \"2, 3\" \n"),
            R"([{"a":" x ","b":"y "},{"a":"1","b":"2, 3"}])");
}

TEST(Tables, BlankAndRepeatedNamesLoseNoCell) {
  EXPECT_EQ(read_as("a.csv", "a,,a,a_2,a,\n1,2,3,4,5,\n", {.header_row = 1}),
            R"([{"a":"1","column_2":"2","a_3":"3","a_2":"4","a_4":"5"}])");
  EXPECT_EQ(csv(",text\nx,a\ny,b\n"),
            R"([{"column_1":"x","text":"a"},{"column_1":"y","text":"b"}])");
  EXPECT_EQ(read_as("a.csv", "text,\nx,a\n", {.header_row = 1}),
            R"([{"text":"x","column_2":"a"}])");
  EXPECT_EQ(csv(",,\n,a,b\n,1,2\n"), R"([{"a":"1","b":"2"}])");
  EXPECT_EQ(csv("a,b\n1\n2,3,,\n"), R"([{"a":"1","b":""},{"a":"2","b":"3"}])");
}

TEST(Tables, DamageIsRefusedByLine) {
  EXPECT_THAT(csv("id,body\n1,fine\n2,\"open\n3,more\n"), HasSubstr("line 3 is not closed"));
  EXPECT_THAT(csv("id,body\n1,fine\n2,\"open\n3,\"more\"\n"), HasSubstr("line 3 is not closed"));
  EXPECT_THAT(csv("id,body\n1,\"open"), HasSubstr("line 2 is not closed"));
  EXPECT_THAT(csv("id,\"body\n1,2\n"), HasSubstr("line 1 is not closed"));
  EXPECT_THAT(csv("\"id,body\n1,2\n"), HasSubstr("line 1 is not closed"));
  EXPECT_THAT(csv("id,body\n1,\"a\nb\"\n2,too,many\n"), HasSubstr("line 4 has 3 cells"));
  EXPECT_THAT(csv("id,body\n\nT-1,too,many\nT-2,fine\n"), HasSubstr("line 3 has 3 cells"));
  EXPECT_THAT(csv("id,body\n" + repeat("1,a\n", 300) + "2,b,c\n"), HasSubstr("line 302 has 3"));
  EXPECT_THAT(csv("\n```csv\na,b\n1,2\n```"), HasSubstr("line 2 is a Markdown fence"));
  EXPECT_THAT(csv("a" + repeat(",b", max_json_keys)), HasSubstr("over 10000 cells"));
}

TEST(Tables, EachRowKnowsTheLineOnWhichItStarts) {
  EXPECT_THAT(lines_in("a.csv", "\nsep=;\nTitle\n\na;b;c\n1;\"x\r\ny\"\n;\n2;z"),
              ElementsAre(6, 9));
}

TEST(Tables, APipeGivesRowsAsTheyComeAndGoesOnAfterADamagedOne) {
  const PipedList pipe({.format = "csv"});
  EXPECT_EQ(pipe.feed("a,b\n1,2\n"), R"([{"a":"1","b":"2"}])");
  EXPECT_THAT(pipe.feed("1,2,3\n4,5\n"),
              AllOf(HasSubstr("line 3 has 3 cells"), testing::EndsWith(R"({"a":"4","b":"5"}])")));
}

using Cells = std::vector<std::string>;

/// No row is empty, since such a row is no item. Any cell may be blank, in the header too.
std::vector<Cells> random_table(Random& random) {
  constexpr std::array parts{",",    ";",  "\t", "|",  "\"",    "\"\"",        "\n",
                             "\r\n", "\r", " ",  "a",  "退",    "😀",          "1",
                             "'",    "# ", ":",  "\\", "sep=;", "\xEF\xBB\xBF"};
  const std::size_t columns = 1 + random.below(6);
  std::vector<Cells> rows(1 + random.below(8), Cells(columns));
  for (Cells& row : rows) {
    const std::size_t longest = 1 + random.below(5);
    for (std::string& cell : row) {
      for (std::size_t left = random.below(longest); left > 0; --left) {
        cell += parts.at(random.below(parts.size()));
      }
    }
    row.at(random.below(row.size())) += "x";
  }
  return rows;
}

std::optional<std::vector<Cells>> rows_judged(std::string_view text, char separator,
                                              std::optional<std::size_t> header_row) {
  const auto items = input::parse_items(text, separator == '\t' ? "a.tsv" : "a.csv",
                                        {.header_row = header_row, .keeps_whole = true}, 9);
  if (!items) {
    return std::nullopt;
  }
  std::vector<Cells> rows;
  for (const input::Item& item : *items) {
    rows.push_back(item.origin.cells);
  }
  return rows;
}

TEST(Tables, WhateverTheHeaderTheRowsJudgedAreTheRowsWrittenOrTheFileIsRefused) {
  constexpr int rounds = 3000;
  Random random(13);
  int read_unaided = 0;
  int read_with_header_row = 0;
  for (int round = 0; round < rounds; ++round) {
    std::vector<Cells> rows = random_table(random);
    const char separator = std::string_view(",;\t|").at(random.below(4));
    std::string text;
    for (const Cells& row : rows) {
      text += input::csv_line(row, separator);
    }
    rows.erase(rows.begin());
    const auto unaided = rows_judged(text, separator, std::nullopt);
    const auto told = rows_judged(text, separator, 1);
    ASSERT_EQ(unaided.value_or(rows), rows) << json_string(text);
    ASSERT_EQ(told.value_or(rows), rows) << json_string(text);
    read_unaided += unaided ? 1 : 0;
    read_with_header_row += told ? 1 : 0;
  }
  // Refusing every file would pass too.
  EXPECT_GT(read_unaided, rounds / 2);
  EXPECT_GT(read_with_header_row, rounds * 95 / 100);
}

}  // namespace
}  // namespace jevcore::test
