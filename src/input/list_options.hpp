#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace jevcore::input {

struct Table;

/// How a user asks for a list to be read.
struct ListOptions {
  /// csv, tsv, json, jsonl or lines. If it is empty, the file's name or else its content decides.
  std::string format;
  /// A name that iconv knows, or empty for UTF-8.
  std::string encoding;
  /// Of a workbook, where more than one holds anything.
  std::optional<std::string> sheet;
  /// The line of a table's header, where its shape is not to decide.
  std::optional<std::size_t> header_row;
  /// The columns that are judged, or several with commas between them. If it is empty, all are but
  /// `jev_*`, which hold earlier answers.
  std::vector<std::string> columns;
  /// The column that names each row. Naming it does not change what is judged.
  std::optional<std::string> id;
  /// Columns of labels, which are never judged. They are given in `Origin::withheld`.
  std::vector<std::string> withheld;
  /// Whether to fill `Origin::cells` or `Origin::record`, so that the list can be written again.
  bool keeps_whole = false;
  /// Whether `ListSource` reads a pipe to its end first, into memory, and surveys it like a file.
  bool holds_pipe = false;
  /// Told of a table's header, each time that the list is read.
  std::function<void(const Table&)> on_header;

  bool names_columns() const { return !columns.empty() || !withheld.empty() || id; }
};

}  // namespace jevcore::input
