#include "input/table_reader.hpp"

#include "input/workbook.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace jevcore::input {
namespace {

constexpr std::string_view how_to_name_header =
    "name the header's line with --header-row N (header_row in a tool call)";

std::unexpected<Error> no_header_on(std::size_t line) {
  return fail("no row starts on line {}, so it cannot be the header", line);
}

}  // namespace

TableReader::TableReader(Setup setup, ItemSink sink)
    : setup_(std::move(setup)),
      sink_(std::move(sink)),
      lines_(LineSplitter::Ends::any, setup_.first_line),
      empty_rows_{.blank_lines = setup_.first_line - 1},
      table_{.is_tsv = setup_.is_tsv} {
  if (setup_.is_sheet) {
    declared_separator_ = ',';
  }
}

Result<void> TableReader::feed(std::string_view text, bool is_last) {
  const std::size_t held_before = held_.size();
  JEV_CHECK(lines_.feed(text, is_last, [this](std::string_view line, std::size_t number) {
    return take_line(line, number);
  }));
  if (!rows_ && (is_last || (setup_.is_pipe && held_.size() > held_before && layout().is_plain))) {
    JEV_CHECK(release_lines());
  }
  if (is_last && rows_) {
    table_.empty_at_end = empty_rows_;
    JEV_CHECK(rows_->finish());
    if (setup_.header_line && table() == nullptr) {
      return no_header_on(*setup_.header_line);
    }
  }
  return {};
}

Result<void> TableReader::take_line(std::string_view line, std::size_t number) {
  if (!rows_) {
    return hold_line(line, number);
  }
  JEV_TRY(row, rows_->take_line(line, number));
  if (table_.separator == '\t' && !trim(line).empty()) {
    tabs_by_line_.push_back(std::ranges::count(line, '\t'));
  }
  if (!row) {
    return {};
  }
  JEV_CHECK(refuse_swallowed_rows(*row));
  tabs_by_line_.clear();
  return take_row(std::move(*row));
}

// Many programs write TSV without quoting, so two stray quotes look like one long cell.
Result<void> TableReader::refuse_swallowed_rows(const CsvRow& row) const {
  const std::size_t width = table() != nullptr ? table_.header.size() : row.cells.size();
  const std::size_t whole_rows =
      std::ranges::count_if(tabs_by_line_, [&](std::size_t tabs) { return tabs + 1 >= width; });
  if (width > 1 && whole_rows > 1 && 2 * whole_rows > tabs_by_line_.size()) {
    return fail(
        "a quote on line {} makes one row of {} lines that look like rows of their own; put that "
        "cell in quotes and double those inside it, or, if it is one row, save the table as CSV",
        row.line, tabs_by_line_.size());
  }
  return {};
}

Result<void> TableReader::hold_line(std::string_view line, std::size_t number) {
  if (held_.empty()) {
    // However many empty rows there are on top, they take no room from the lines that tell more.
    if (line.find_first_not_of(",;\t \r\n") == std::string_view::npos) {
      ++(without_line_end(line).empty() ? empty_rows_.blank_lines : empty_rows_.of_cells);
      return {};
    }
    if (const auto declared = declared_separator(line); declared && !setup_.is_sheet) {
      declared_separator_ = declared;
      return {};
    }
    if (line.starts_with("```")) {
      return fail("line {} is a Markdown fence, which a table cannot have; remove it", number);
    }
    first_held_line_ = number;
  }
  held_.emplace_back(line);
  held_bytes_ += start().lines.empty() ? 0 : line.size();
  constexpr std::size_t enough_lines = 200;
  return start().lines.size() == enough_lines || held_bytes_ > mebibyte ? release_lines()
                                                                        : Result<void>();
}

TableStart TableReader::start() const {
  const std::size_t first = std::max(first_held_line_, setup_.header_line.value_or(0));
  return {std::span(held_).subspan(std::min(first - first_held_line_, held_.size())), first,
          setup_.header_line.has_value()};
}

TableLayout TableReader::layout() const {
  return setup_.is_tsv && !declared_separator_ ? find_tsv_layout(start())
                                               : find_layout(start(), declared_separator_);
}

Result<void> TableReader::release_lines() {
  if (setup_.header_line && start().lines.empty()) {
    return no_header_on(*setup_.header_line);
  }
  const TableLayout found = layout();
  if (found.is_doubtful) {
    return fail("line {} could be the header, or a title above it; {}", first_held_line_,
                how_to_name_header);
  }
  table_.header_line = setup_.header_line.value_or(found.header_line);
  table_.separator = found.separator == no_separator ? ',' : found.separator;
  rows_.emplace(found.separator);
  std::size_t number = first_held_line_;
  for (const std::string& line : std::exchange(held_, {})) {
    JEV_CHECK(take_line(line, number++));
  }
  return {};
}

Result<void> TableReader::take_row(CsvRow row) {
  if (row.is_empty()) {
    ++(row.cells.empty() ? empty_rows_.blank_lines : empty_rows_.of_cells);
    return {};
  }
  for (std::size_t i = 0; setup_.is_sheet && i < row.cells.size(); ++i) {
    std::ranges::replace(row.cells[i], cell_line_break, '\n');
  }
  if (row.line < table_.header_line) {
    table_.titles.push_back({std::exchange(empty_rows_, {}), std::move(row.cells)});
    return {};
  }
  return table() == nullptr ? take_header(std::move(row)) : sink_(item_of(std::move(row)));
}

Result<void> TableReader::take_header(CsvRow row) {
  if (setup_.header_line && row.line != *setup_.header_line) {
    return no_header_on(*setup_.header_line);
  }
  table_.empty_above_header = std::exchange(empty_rows_, {});
  table_.names = column_names(row.cells);
  is_spaced_ = std::ranges::all_of(std::span(row.cells).subspan(1),
                                   [](const std::string& cell) { return cell.starts_with(' '); });
  table_.header = std::move(row.cells);
  return setup_.on_header(table_);
}

Item TableReader::item_of(CsvRow row) {
  const std::size_t width = table_.header.size();
  // A separator at the end of a row adds nothing to it.
  while (row.cells.size() > width && trim(row.cells.back()).empty()) {
    row.cells.pop_back();
  }
  Item item{.value = Json::object(),
            .origin = {.line = row.line, .empty_above = std::exchange(empty_rows_, {})}};
  if (row.cells.size() > width) {
    item.error = fmt::format(
        "line {} has {} cells, but the header on line {} has {}; a cell that holds the separator "
        "needs double quotes around it, and if that is not the header, {}",
        row.line, row.cells.size(), table_.header_line, width, how_to_name_header);
  }
  row.cells.resize(std::max(width, row.cells.size()));
  for (std::size_t i = 0; i < width; ++i) {
    std::string_view cell = row.cells[i];
    cell.remove_prefix(is_spaced_ && i > 0 && cell.starts_with(' ') ? 1 : 0);
    // Spreadsheets save the unused columns around a table too.
    if (!cell.empty() || !trim(table_.header[i]).empty()) {
      append(item.value, table_.names[i], with_line_feeds(cell));
    }
  }
  item.origin.cells = std::move(row.cells);
  return item;
}

}  // namespace jevcore::input
