#include "output/workbook_file.hpp"

#include "base/text.hpp"
#include "input/table_layout.hpp"
#include "io/scratch_folder.hpp"

#include <xlsxwriter.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace jevcore::output {
namespace {

/// libxlsxwriter opens its file by name, and on Windows only if nobody else has it open.
constexpr std::string_view scratch_name = "book.xlsx";
constexpr std::size_t widest_column = 60;
constexpr std::size_t most_cell_characters = 32'767;
constexpr std::string_view write_csv_instead = "write a .csv file instead";

/// Excel reads `_x000D_` as a character, and XML cannot hold U+FFFE or U+FFFF as they are.
std::string as_workbook_text(std::string_view cell) {
  const std::string text = input::with_line_feeds(cell);
  std::string escaped;
  for (std::string_view rest = text; !rest.empty();) {
    const bool is_code = rest.starts_with("_x") && rest.size() > 6 && rest[6] == '_' &&
                         rest.find_first_not_of("0123456789ABCDEFabcdef", 2) == 6;
    const std::string_view character = take_character(rest);
    if (is_code || character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF") {
      escaped += fmt::format("_x{:04X}_", std::uint32_t{first_code_point(character).value});
    } else {
      escaped += character;
    }
  }
  return escaped;
}

/// About how many lines the tallest cell wraps to. LibreOffice does not fit rows on opening.
std::size_t lines_in_row(std::span<const Cell> cells) {
  constexpr std::size_t tallest_row = 27;
  std::size_t most = 1;
  for (const Cell& cell : cells) {
    std::size_t lines = std::ranges::count(cell.text, '\n') + 1;
    for (const std::string_view line : split(cell.text, "\n")) {
      lines += line.size() / widest_column;
    }
    most = std::max(most, lines);
  }
  return std::min(most, tallest_row);
}

class WorkbookFile final : public SheetFile {
public:
  using Book = std::unique_ptr<lxw_workbook, decltype(&lxw_workbook_free)>;

  WorkbookFile(std::string out, io::OutputFile file, io::ScratchFolder folder, Book book,
               lxw_worksheet* sheet)
      : out_(std::move(out)),
        file_(std::move(file)),
        folder_(std::move(folder)),
        book_(std::move(book)),
        sheet_(sheet),
        plain_(add_format()),
        bold_(add_format()),
        tinted_(add_format()) {
    format_set_bold(bold_);
    format_set_bg_color(tinted_, 0xFFF2CC);
  }

  Result<void> require_room(const input::Extent& extent) const override {
    if (row_ + extent.rows > LXW_ROW_MAX) {
      return sheet_failure(out_, fmt::format("it would have {} rows, and Excel holds {}; {}",
                                             row_ + extent.rows, LXW_ROW_MAX, write_csv_instead));
    }
    if (extent.longest_cell > most_cell_characters) {
      return sheet_failure(
          out_, fmt::format("line {} has a cell of {} characters, and Excel holds {}; {}",
                            extent.line_of_longest, extent.longest_cell, most_cell_characters,
                            write_csv_instead));
    }
    return {};
  }

  Result<void> write(std::span<const Cell> cells, RowStyle style) override {
    if (cells.size() > LXW_COL_MAX) {
      return sheet_failure(out_, fmt::format("it would have {} columns, and Excel holds {}; {}",
                                             cells.size(), LXW_COL_MAX, write_csv_instead));
    }
    if (style == RowStyle::header) {
      header_row_ = row_;
      widths_.resize(cells.size());
    }
    errno = 0;
    if (const auto lines = static_cast<double>(lines_in_row(cells)); lines > 1) {
      JEV_CHECK(outcome(worksheet_set_row(sheet_, row_, lines * LXW_DEF_ROW_HEIGHT, nullptr)));
    }
    for (std::size_t column = 0; column < cells.size(); ++column) {
      JEV_CHECK(outcome(write_cell(cells[column], static_cast<lxw_col_t>(column), style)));
    }
    ++row_;
    return {};
  }

  Result<void> commit() override {
    errno = 0;
    JEV_CHECK(outcome(lay_out()));
    JEV_CHECK(outcome(workbook_close(book_.release())));
    const auto committed = copy_out();
    return committed ? committed : sheet_failure(out_, committed.error().message);
  }

private:
  /// Without wrapping, a cell of several lines shows only one of them.
  lxw_format* add_format() {
    lxw_format* format = workbook_add_format(book_.get());
    format_set_text_wrap(format);
    format_set_align(format, LXW_ALIGN_LEFT);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    return format;
  }

  lxw_error write_cell(const Cell& cell, lxw_col_t column, RowStyle style) {
    lxw_format* format = style == RowStyle::header ? bold_ : plain_;
    format = style == RowStyle::doubtful ? tinted_ : format;
    if (cell.text.empty() && style == RowStyle::plain) {
      return LXW_NO_ERROR;
    }
    if (column < widths_.size()) {
      widths_[column] = std::max(widths_[column], cell.text.size());
    }
    return cell.number ? worksheet_write_number(sheet_, row_, column, *cell.number, format)
                       : worksheet_write_string(sheet_, row_, column,
                                                as_workbook_text(cell.text).c_str(), format);
  }

  Result<void> copy_out() {
    JEV_TRY(book, io::File::open(folder_.path() / scratch_name));
    for (std::string buffer(65536, '\0');;) {
      JEV_TRY(count, book.read(buffer));
      if (count == 0) {
        return file_.commit();
      }
      JEV_CHECK(file_.write({buffer.data(), count}));
    }
  }

  lxw_error lay_out() {
    // The margin leaves room for a filter's button.
    constexpr std::size_t margin = 4;
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const auto column = static_cast<lxw_col_t>(i);
      const auto width = static_cast<double>(std::min(widths_[i] + margin, widest_column));
      worksheet_set_column(sheet_, column, column, width, nullptr);
    }
    worksheet_freeze_panes(sheet_, header_row_ + 1, 0);
    return worksheet_autofilter(sheet_, header_row_, 0, std::min<lxw_row_t>(row_, LXW_ROW_MAX) - 1,
                                static_cast<lxw_col_t>(widths_.size() - 1));
  }

  /// libxlsxwriter does not check the writes to its scratch files, so only errno tells of them.
  Result<void> outcome(lxw_error error) const {
    if (errno == ENOSPC || errno == EFBIG || errno == EIO || errno == quota_exceeded) {
      return sheet_failure(out_, std::generic_category().message(errno));
    }
    return error == LXW_NO_ERROR ? Result<void>() : sheet_failure(out_, lxw_strerror(error));
  }

#ifdef EDQUOT
  static constexpr int quota_exceeded = EDQUOT;
#else
  static constexpr int quota_exceeded = -1;
#endif

  std::string out_;
  io::OutputFile file_;
  io::ScratchFolder folder_;
  Book book_;
  lxw_worksheet* sheet_;
  lxw_format* plain_;
  lxw_format* bold_;
  lxw_format* tinted_;
  lxw_row_t row_ = 0;
  lxw_row_t header_row_ = 0;
  /// The longest text in each of the header's columns.
  std::vector<std::size_t> widths_;
};

}  // namespace

Result<std::unique_ptr<SheetFile>> create_workbook(const std::string& out, io::OutputFile file) {
  auto folder = io::ScratchFolder::create();
  if (!folder) {
    return sheet_failure(out, folder.error().message);
  }
  lxw_workbook_options options{};
  options.constant_memory = LXW_TRUE;
  WorkbookFile::Book book(
      workbook_new_opt(io::to_text(folder->path() / scratch_name).c_str(), &options),
      &lxw_workbook_free);
  lxw_worksheet* sheet = book ? workbook_add_worksheet(book.get(), nullptr) : nullptr;
  if (sheet == nullptr) {
    return sheet_failure(out, "no scratch file can be made in the folder for temporary files");
  }
  return std::make_unique<WorkbookFile>(out, std::move(file), std::move(*folder), std::move(book),
                                        sheet);
}

}  // namespace jevcore::output
