// Lists of lines and of JSON, their encodings, and the choice of columns.
#include "input/lists.hpp"

#include <fmt/ranges.h>

namespace jevcore::test {
namespace {

TEST(Lists, EveryWayOfSavingOneGivesTheSameItems) {
  for (const char* text : {R"(["a, ]", "退"])", "\n[\r\n  \"a, ]\",\r\n\r\n  \"退\"\r\n]\r\n",
                           "a, ]\n退", "a, ]\r退\r", "\xEF\xBB\xBF\"a, ]\"\r\n \r\n\"退\"\r\n",
                           "a, ]\n\xEF\xBB\xBF退\n", "\xEF\xBB\xBF[\"a, ]\",\n\"退\"]"}) {
    EXPECT_EQ(read_as("list", text), R"(["a, ]","退"])") << text;
    EXPECT_EQ(PipedList().feed_bytewise(text), R"(["a, ]","退"])") << text;
  }
  EXPECT_EQ(read_as("list", "[]"), "[]");
  EXPECT_EQ(read_as("a.json", " \n"), "[]");
  EXPECT_EQ(read_as("list", R"([1.50, {"a":[2]}])"), R"(["1.50",{"a":[2]}])");
  EXPECT_EQ(read_as("list", "[1]\n[2]\n"), "[[1],[2]]");
  EXPECT_EQ(read_as("list", "10%\r100%\ndone\n"), R"(["10%\r100%","done"])");
}

TEST(Lists, ALogThatLooksLikeJsonIsLines) {
  for (const std::vector<std::string>& lines :
       std::initializer_list<std::vector<std::string>>{{"[INFO] up", "[WARN] down"},
                                                       {"[2026-01-01 10:00] up"},
                                                       {"[1] up", "[2]"},
                                                       {R"({"a":1})", "plain"},
                                                       {R"({"a":[1,2]})", R"({"a":)", "plain"},
                                                       {R"("quoted")", "plain"},
                                                       {R"(["GET /"] 200)", "x"},
                                                       {R"({"a":1} done)", R"({"a":2} done)"},
                                                       {"1", "true"},
                                                       {"{main} up"},
                                                       {R"({"msg":"cut)", "[INFO] up"},
                                                       {R"([1] "hello)"},
                                                       {R"(["main"] started [ok])"},
                                                       {"id,body", "1,text"},
                                                       {"# title", "[INFO] up", "{}"}}) {
    EXPECT_EQ(read_as("a.log", fmt::format("{}\n", fmt::join(lines, "\n"))), dump(Json(lines)));
  }
}

TEST(Lists, TheFormatThenTheNameThenTheContentDecides) {
  EXPECT_EQ(read_as("a.jsonl", "{\"a\":1}\n", {.format = "lines"}), R"(["{\"a\":1}"])");
  EXPECT_EQ(read_as("a.txt", "a,b\n1,2\n", {.format = "csv"}), R"([{"a":"1","b":"2"}])");
  EXPECT_EQ(read_as("a.txt", "a\tb\n1\t2\n", {.columns = {"b"}}), R"([{"b":"2"}])");
  EXPECT_EQ(read_as("a.txt", "sep=;\na;b\n1;2\n"), R"([{"a":"1","b":"2"}])");
  EXPECT_EQ(read_as("a.txt", R"(["a","b"])", {.format = "jsonl"}), R"([["a","b"]])");
  EXPECT_EQ(read_as("a.JSON", "{\"a\":1}\n{\"a\":2}\n"), R"([{"a":1},{"a":2}])");
  EXPECT_EQ(read_as("a.csv", "[1]\n[2]\n"), R"([{"[1]":"[2]"}])");
  EXPECT_THAT(read_as("a.csv", "", {.format = "xml"}), HasSubstr("--format must be csv, tsv"));
}

TEST(Lists, DamageIsNamedWithItsLine) {
  for (const auto& [text, error] : std::initializer_list<std::pair<const char*, const char*>>{
           {"{\"a\":1}\n\n{\"a\":\n{\"a\":3}", "line 3 is a damaged"},
           {"[\n\"a\",\n\"b\"\n\"c\"]", "line 4"},
           {"[\n\"a\",\n]", "stray comma at line 3"},
           {R"(["a","b",])", "stray comma at line 1"},
           {"[\n\"a\"\n}", "stray bracket at line 3"},
           {"[\n\"a\",\n\"b\"", "not closed"},
           {"[\n\"a\"]\nmore", "line 3 has more text"},
           {"{\n\"a\":1\n}", "jq -c"},
           {"\n\na\ncaf\xE9", "line 4 is not UTF-8"},
           {"a\rcaf\xE9\r", "line 2 is not UTF-8"},
           {"{\"a\":1,}\n{\"a\":2}", "line 1 is a damaged"},
           {"{\"a\":1}\n{a:2}", "line 2 is a damaged"},
           {"// exported\n{\"a\":1}\n", "line 1 is a comment"},
           {"\n```json\n[\n1]\n```", "line 2 is a comment or a Markdown fence"}}) {
    EXPECT_THAT(read_as("list", text), HasSubstr(error));
    EXPECT_THAT(read_as("a.json", text), HasSubstr(text[0] == '\n' ? "line" : error));
  }
  for (const std::string stray : {"npm WARN something", "null", "{", "12"}) {
    EXPECT_THAT(read_as("a.jsonl", "{\"a\":1}\n\n" + stray), HasSubstr("line 3 is not a JSON"));
    EXPECT_THAT(read_as("a.ndjson", stray + "\n{\"a\":1}"), HasSubstr("line 1 "));
  }
  EXPECT_THAT(error_of(input::parse_items(repeat("a\n", 101), "list", {}, 100)),
              HasSubstr("101 entries"));
}

TEST(Lists, OneThatIsWrappedInAnObjectIsRefusedWithTheWayOut) {
  for (const char* name : {"a.json", "list"}) {
    EXPECT_THAT(read_as(name, R"({"tags":["a","b"],"rows":[1,2,3]})"), HasSubstr("jq '.rows'"));
    EXPECT_THAT(read_as(name, R"({"n":1,"hits":{"hits":[{}]}})"), HasSubstr("jq '.hits.hits'"));
    EXPECT_THAT(read_as(name, R"({"T-1":{},"T-2":{}})"), HasSubstr("map(.)"));
    EXPECT_THAT(read_as(name, "{\n \"rows\": [\n  1\n ]\n}"), HasSubstr("jq .NAME"));
    EXPECT_EQ(read_as(name, R"({"a":1})"), R"([{"a":1}])");
    EXPECT_EQ(read_as(name, "{\"a\":[1,2]}\n{}"), R"([{"a":[1,2]},{}])");
  }
  EXPECT_EQ(read_as("a.jsonl", R"({"a":[1,2]})"), R"([{"a":[1,2]}])");
  EXPECT_THAT(PipedList().feed_bytewise("{\"a\":[1,2]}\n"), HasSubstr("a list inside"));
}

TEST(Lists, EachItemKnowsItsLine) {
  EXPECT_THAT(lines_in("list", "\n \none\n\nthree\n"), ElementsAre(3, 5));
  EXPECT_THAT(lines_in("a.jsonl", "\n{}\r\n\r\n{}"), ElementsAre(2, 4));
  EXPECT_THAT(lines_in("a.json", "\n[\n{\n\"a\":1\n},\n\n2, 3]"), ElementsAre(3, 7, 7));
  EXPECT_THAT(lines_in("list", repeat("\n", 1'100'000) + "[1,\n2]"),
              ElementsAre(1'100'001, 1'100'002));
}

TEST(Lists, APipeGoesOnAfterADamagedRecord) {
  EXPECT_THAT(PipedList().feed_bytewise("{\"a\":1}\n{\"a\":\n{\"a\":3}"),
              testing::EndsWith(R"(early"},{"a":3}])"));
}

TEST(Lists, APipeGivesTheItemsBeforeAByteThatIsNotText) {
  const PipedList pipe;
  EXPECT_THAT(pipe.feed("one\ntw\xFFo and more\n"), HasSubstr("line 2 is not UTF-8"));
  EXPECT_EQ(values_of(pipe.items), R"(["one"])");
}

TEST(Lists, AnArrayOnOneLongLineIsNotHeldWhole) {
  const PipedList pipe;
  pipe.feed("[" + repeat(json_string(repeat("x", 10'000)) + ",", 110));
  EXPECT_EQ(pipe.items.size(), 110);
}

TEST(Encodings, AreNamedAndNeverGuessed) {
  using namespace std::string_view_literals;
  for (const auto& [encoding, bytes] :
       {std::pair{"gbk", "a\n\xCD\xCB\xA8\xA6\n"sv}, std::pair{"utf-16le", "a\0\n\0\0\x90\xE9\0"sv},
        std::pair{"utf-16be", "\0a\0\r\0\n\x90\0\0\xE9"sv}}) {
    EXPECT_EQ(read_as("list", bytes, {.encoding = encoding}), R"(["a","退é"])");
    EXPECT_EQ(PipedList({.encoding = encoding}).feed_bytewise(bytes), R"(["a","退é"])");
    EXPECT_THAT(read_as("list", bytes), HasSubstr("--encoding"));
  }
  EXPECT_EQ(read_as("list", "5 \x80", {.encoding = "windows-1252"}), R"(["5 €"])");
  EXPECT_THAT(read_as("list", "a\n\xCD", {.encoding = "gbk"}), HasSubstr("line 2 is not gbk"));
  EXPECT_THAT(read_as("list", "a", {.encoding = "klingon"}), HasSubstr("klingon is not known"));
}

TEST(Encodings, AByteOrderMarkNamesTheEncodingWhateverTheOptionSays) {
  using namespace std::string_view_literals;
  for (const auto bytes : {"\xEF\xBB\xBFé"sv, "\xFF\xFE\xE9\0"sv, "\xFE\xFF\0\xE9"sv,
                           "\xFF\xFE\0\0\xE9\0\0\0"sv, "\0\0\xFE\xFF\0\0\0\xE9"sv}) {
    for (const char* encoding : {"", "windows-1252"}) {
      EXPECT_EQ(read_as("list", bytes, {.encoding = encoding}), R"(["é"])");
      EXPECT_EQ(PipedList({.encoding = encoding}).feed_bytewise(bytes), R"(["é"])");
    }
  }
}

TEST(Encodings, TextThatBeliesItsByteOrderMarkIsRefused) {
  EXPECT_THAT(read_as("list", "\xEF\xBB\xBFok\ncaf\xE9!", {.encoding = "windows-1252"}),
              HasSubstr("line 2 is not UTF-8 text, which its byte order mark says"));
}

TEST(Encodings, HalfAByteOrderMarkIsText) {
  EXPECT_EQ(PipedList({.encoding = "windows-1252"}).feed_bytewise("\xEF\xBB"), R"(["ï»"])");
}

TEST(Encodings, AWorkbookIsRefusedWithHowToSaveIt) {
  EXPECT_THAT(read_as("a.XLS", "<html>"), HasSubstr("save it as an .xlsx or CSV"));
  EXPECT_THAT(read_as("a.csv", "PK\x03\x04"), HasSubstr("save it as an .xlsx or CSV"));
  EXPECT_THAT(read_as("a", "\xD0\xCF\x11\xE0", {.encoding = "latin1"}), HasSubstr("workbook"));
}

TEST(Columns, ChooseWhatIsJudgedInTablesAndRecordsAlike) {
  for (const auto& [name, text] : {std::pair{"a.csv", "n,body,truth\n7,text,true\n"},
                                   std::pair{"a.jsonl", R"({"n":7,"body":"text","truth":true})"}}) {
    const input::ListOptions options{
        .columns = {" body", "body"}, .id = "n", .withheld = {"truth"}};
    const input::Item item = input::parse_items(text, name, options, 9).value().at(0);
    EXPECT_EQ(dump(item.value), R"({"body":"text"})");
    EXPECT_EQ(item.origin.id, "7");
    EXPECT_THAT(item.origin.withheld, ElementsAre("true"));
    EXPECT_THAT(item.origin.cells, IsEmpty());
    EXPECT_TRUE(item.origin.record.is_null());

    EXPECT_EQ(read_as(name, text, {.id = "n"}), read_as(name, text));
    EXPECT_EQ(read_as(name, text, {.withheld = {"truth", "n"}}), R"([{"body":"text"}])");
    for (const input::ListOptions& wrong : std::initializer_list<input::ListOptions>{
             {.columns = {"body", "txt"}}, {.id = "txt"}, {.withheld = {"txt"}}}) {
      EXPECT_EQ(read_as(name, text, wrong),
                R"(there is no column "txt"; the columns are "n", "body", "truth")");
    }
    EXPECT_THAT(read_as(name, text, {.columns = {"truth"}, .withheld = {"truth"}}),
                HasSubstr("holds labels"));
  }
}

TEST(Columns, MayBeMissingFromSomeRecords) {
  const char* const text = "{\"a\":1}\n{\"a\":2,\"b\":3}\n";
  EXPECT_EQ(read_as("a.jsonl", text, {.columns = {"b"}}), R"([null,{"b":3}])");
  EXPECT_THAT(PipedList({.columns = {"b"}}).feed(text),
              AllOf(HasSubstr("line 1 has none of the chosen"), HasSubstr(R"({"b":3})")));
}

TEST(Columns, ANameChoosesEveryColumnThatHasIt) {
  const char* const text = "Key,Comment,Comment\nA-1,first,second\n";
  EXPECT_EQ(read_as("a.csv", text, {.columns = {"Comment"}}),
            R"([{"Comment":"first","Comment_2":"second"}])");
  EXPECT_EQ(read_as("a.csv", text, {.columns = {"Comment_2"}}), R"([{"Comment_2":"second"}])");
}

TEST(Columns, ATwinOfALabelIsNeverSent) {
  const char* const text = "body,truth,truth_2,truth\na,yes,b,yes\n";
  EXPECT_THAT(read_as("a.csv", text, {.withheld = {"truth"}}), HasSubstr("has a twin"));
  EXPECT_THAT(read_as("a.csv", text, {.columns = {"body,truth"}, .withheld = {"truth"}}),
              HasSubstr("holds labels"));
}

TEST(Columns, ACommaSeparatesNamesUnlessOneHoldsIt) {
  for (const auto& [name, text] :
       {std::pair{"a.csv", "a,If not,\"If not, why?\",b\n1,2,3,4\n"},
        std::pair{"a.jsonl", R"({"a":"1","If not":"2","If not, why?":"3","b":"4"})"}}) {
    EXPECT_EQ(read_as(name, text, {.columns = {"b,If not, why?, a"}}),
              R"([{"b":"4","If not, why?":"3","a":"1"}])");
    EXPECT_THAT(read_as(name, text, {.columns = {"a,c"}}), HasSubstr(R"(no column "c")"));
    EXPECT_THAT(read_as(name, text, {.columns = {""}}), HasSubstr(R"(no column "")"));
  }
}

TEST(Columns, ARowWhoseChosenCellsAreBlankIsEmpty) {
  EXPECT_EQ(read_as("a.csv", "id,a,b\n1, ,\n2,,x\n", {.columns = {"a,b"}}),
            R"([null,{"a":"","b":"x"}])");
  EXPECT_EQ(read_as("a.jsonl", "{\"a\":null}\n{\"a\":0}", {.columns = {"a"}}), R"([null,{"a":0}])");
  EXPECT_EQ(read_as("a.jsonl", R"({"error":null})"), R"([{"error":null}])");
}

TEST(Columns, EarlierAnswersAreSentOnlyIfNamed) {
  const char* const text = "body,jev_team,jev_error\nLate,billing,\n";
  EXPECT_EQ(read_as("a.csv", text), R"([{"body":"Late"}])");
  EXPECT_EQ(read_as("a.csv", text, {.columns = {"jev_team"}}), R"([{"jev_team":"billing"}])");
}

TEST(Columns, NumbersKeepTheirDigitsInValuesAndIds) {
  const std::string record = R"({"v":1.10,"n":[12345678901234567.89,1E3,-0,0.5]})";
  for (const std::string& text : {fmt::format("{0}\n{0}", record), fmt::format("[{}]", record)}) {
    const input::Item item = input::parse_items(text, "a.json", {.id = "v"}, 9).value().at(0);
    EXPECT_EQ(dump(item.value), record);
    EXPECT_EQ(item.origin.id, "1.10");
  }
}

TEST(Columns, AreNeverIgnored) {
  EXPECT_THAT(read_as("a.log", "{\"a\":1}\ntext", {.columns = {"a"}}), HasSubstr("is a string"));
  EXPECT_THAT(error_of(input::select_items({json(R"({"a":1})"), "text"}, {.columns = {"a"}})),
              HasSubstr("items[1] is a string"));
  EXPECT_EQ(values_of(input::select_items({json(R"({"a":1,"b":2})")}, {.columns = {"b"}}).value()),
            R"([{"b":2}])");
}

TEST(Columns, AreNamedInErrorsWithoutTheirSecrets) {
  const std::string token = fake_github_token(1);
  EXPECT_THAT(read_as("a.csv", token + ",\x1b[2J\n1,2\n", {.id = "id"}),
              AllOf(HasSubstr("no column"), Not(HasSubstr(token)), Not(HasSubstr("\x1b"))));
}

}  // namespace
}  // namespace jevcore::test
