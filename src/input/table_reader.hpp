#pragma once

#include "input/csv_rows.hpp"
#include "input/entry_reader.hpp"
#include "input/line_splitter.hpp"
#include "input/table.hpp"
#include "input/table_layout.hpp"

#include <optional>
#include <string>
#include <vector>

namespace jevcore::input {

/// Reads CSV or TSV. Each row under the header is an object of its cells as text. The first lines
/// are held back until they have shown the separator and the header.
class TableReader : public EntryReader {
public:
  struct Setup {
    bool is_tsv = false;
    /// It comes from a workbook.
    bool is_sheet = false;
    /// More may be slow to come, so a plain start is not held back for it.
    bool is_pipe = false;
    std::size_t first_line = 1;
    /// The header's line, if the user named it.
    std::optional<std::size_t> header_line;
    /// Called before the first row.
    std::function<Result<void>(const Table&)> on_header;
  };

  TableReader(Setup setup, ItemSink sink);

  Result<void> feed(std::string_view text, bool is_last) override;

  /// Null until the header has been read.
  const Table* table() const { return table_.header.empty() ? nullptr : &table_; }

private:
  Result<void> take_line(std::string_view line, std::size_t number);
  Result<void> hold_line(std::string_view line, std::size_t number);
  TableStart start() const;
  TableLayout layout() const;
  Result<void> release_lines();
  Result<void> refuse_swallowed_rows(const CsvRow& row) const;
  Result<void> take_row(CsvRow row);
  Result<void> take_header(CsvRow row);
  Item item_of(CsvRow row);

  Setup setup_;
  ItemSink sink_;
  LineSplitter lines_;
  std::optional<char> declared_separator_;
  std::vector<std::string> held_;
  std::size_t held_bytes_ = 0;
  std::size_t first_held_line_ = 0;
  /// Set once the layout is known.
  std::optional<CsvRows> rows_;
  /// Of the row being read: its lines that are not blank, and the tabs on each.
  std::vector<std::size_t> tabs_by_line_;
  /// The header has a space after each separator, so the rows' cells do not own theirs.
  bool is_spaced_ = false;
  EmptyRows empty_rows_;
  Table table_;
};

}  // namespace jevcore::input
