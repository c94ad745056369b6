// These run the real xlsx2csv.
#include "input/conversion.hpp"
#include "input/document.hpp"
#include "input/list_source.hpp"

#include <gmock/gmock.h>
#include <xlsxwriter.h>

namespace jevcore::input {
namespace {

using testing::HasSubstr;

class Workbooks : public testing::Test {
protected:
  Workbooks() {
    // Text is then stored in its cell, as in the workbooks that this program writes.
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    book = workbook_new_opt(path.c_str(), &options);
    sheet = workbook_add_worksheet(book, "Data");
    worksheet_write_string(sheet, 0, 0, "v", nullptr);
  }

  void add_text(const std::string& text) {
    worksheet_write_string(sheet, ++row, 0, text.c_str(), nullptr);
  }

  void add_number(double number, const char* code = "General") {
    lxw_format* format = workbook_add_format(book);
    format_set_num_format(format, code);
    worksheet_write_number(sheet, ++row, 0, number, format);
  }

  void add_hidden_sheet() {
    lxw_worksheet* other = workbook_add_worksheet(book, "Notes");
    worksheet_write_string(other, 0, 0, "v", nullptr);
    worksheet_write_string(other, 1, 0, "hidden", nullptr);
    worksheet_hide(other);
  }

  io::File saved() const {
    EXPECT_EQ(workbook_close(book), LXW_NO_ERROR);
    return io::File::open(path).value();
  }

  /// Each row as "LINE: CELL|", or the error.
  std::string read(const ListOptions& options = {}) const {
    const auto items = read_list(saved(), path.string(), options, 100, mebibyte);
    std::string text = items ? "" : items.error().message;
    for (const Item& item : items.value_or(std::vector<Item>())) {
      text += fmt::format("{}: {}|", item.origin.line, text_of(item.value.at("v")));
    }
    return text;
  }

  io::ScratchFolder folder = io::ScratchFolder::create().value();
  io::Path path = folder.path() / "-a.XLSX";
  lxw_workbook* book = nullptr;
  lxw_worksheet* sheet = nullptr;
  lxw_row_t row = 0;
};

TEST_F(Workbooks, TextStaysAsItIsAndALineIsARow) {
  add_text("a;b\n\"c\", d");
  ++row;
  add_text("007");
  EXPECT_EQ(read(), "2: a;b\n\"c\", d|4: 007|");
}

TEST_F(Workbooks, ALongTextArrivesWhole) {
  const std::string text = std::string(9000, 'x') + "\n&" + std::string(9000, 'y');
  add_text(text);
  EXPECT_EQ(read(), "2: " + text + "|");
}

TEST_F(Workbooks, RichTextArrivesWhole) {
  lxw_format* bold = workbook_add_format(book);
  format_set_bold(bold);
  std::array<std::string, 3> texts{"It is ", "not", " fixed."};
  std::array<lxw_rich_string_tuple, 3> runs{
      {{nullptr, texts[0].data()}, {bold, texts[1].data()}, {nullptr, texts[2].data()}}};
  std::array<lxw_rich_string_tuple*, 4> listed{runs.data(), &runs[1], &runs[2], nullptr};
  worksheet_write_rich_string(sheet, ++row, 0, listed.data(), nullptr);
  EXPECT_EQ(read(), "2: It is not fixed.|");
}

TEST_F(Workbooks, ADurationKeepsItsDays) {
  add_number(1.25, "[h]:mm:ss");
  add_number(1.25, "[hh]:mm");
  EXPECT_EQ(read(), "2: 1.25|3: 1.25|");
}

TEST_F(Workbooks, ExcelsEscapesAreUndone) {
  add_text("a_x000D_\nb _x005F_x000D_");
  EXPECT_EQ(read(), "2: a\nb _x000D_|");
}

TEST_F(Workbooks, DatesAreIsoInAnyFormatAndRoundedToTheSecond) {
  add_number(46085, "dd/mm/yy");
  add_number(46085, R"([$-en-US]mmmm\ d\,\ yyyy;@)");
  add_number(46085.39583333333, "m/d/yy h:mm");
  EXPECT_EQ(read(), "2: 2026-03-04|3: 2026-03-04|4: 2026-03-04T09:30:00|");
}

TEST_F(Workbooks, NumbersKeepTheirDigitsWhateverTheirFormat) {
  add_number(1.23456789012345, "0.00");
  add_number(1200, R"(#,##0 "USD")");
  EXPECT_EQ(read(), "2: 1.23456789012345|3: 1200|");
}

TEST_F(Workbooks, AHiddenSheetIsNotPassedOver) {
  add_hidden_sheet();
  EXPECT_THAT(read(), HasSubstr(R"(the sheets "Data", "Notes"; choose one with --sheet)"));
}

TEST_F(Workbooks, ASheetIsChosenByName) {
  add_text("first");
  add_hidden_sheet();
  EXPECT_EQ(read({.sheet = "Notes"}), "2: hidden|");
}

TEST_F(Workbooks, AnEmptySheetNeedsNoChoice) {
  add_text("a");
  workbook_add_worksheet(book, "Sheet2");
  EXPECT_EQ(read(), "2: a|");
}

TEST_F(Workbooks, AsTextItIsEverySheet) {
  add_hidden_sheet();
  EXPECT_EQ(read_whole_text(saved(), path.string(), mebibyte, {}, false).value(),
            "\n# Data\nv\n\n# Notes\nv\nhidden\n");
}

TEST_F(Workbooks, TextPastTheLimitIsRefused) {
  add_text(std::string(200, 'x'));
  EXPECT_THAT(read_whole_text(saved(), path.string(), 100, {}, false).error().message,
              HasSubstr("the limit"));
}

TEST_F(Workbooks, AConverterIsKilledAtItsTimeLimit) {
  const Converter slow{"xlsx", Converter::Kind::workbook, "sleep", "", std::chrono::seconds(1)};
  const std::atomic<bool> stop = false;
  std::string text;
  const auto ended =
      Conversion::begin(slow, saved(), stop).value().run({"sleep", "1000"}, appending_to(text, 1));
  EXPECT_THAT(ended.error().message, HasSubstr("sleep took over 1 seconds"));
}

}  // namespace
}  // namespace jevcore::input
