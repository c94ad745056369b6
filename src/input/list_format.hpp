#pragma once

#include "base/result.hpp"

#include <optional>
#include <string_view>

namespace jevcore::input {

enum class ListFormat {
  csv,
  tsv,
  /// What `write_sheet` makes of a workbook.
  sheet,
  json_array,
  json_lines,
  lines,
  /// JSON Lines until a line is not JSON, and text from there on.
  json_until_text,
  /// A JSON array or JSON Lines, which are saved under each other's names. The start tells which.
  json,
  /// The start tells which of the others it is.
  unknown,
};

/// What `--format` says, or else the file's extension.
Result<ListFormat> named_format(std::string_view format, std::string_view file_name);

/// Whether the user or the file's name says that each line is one record.
bool names_json_lines(std::string_view format, std::string_view file_name);

/// Refuses a workbook that was not converted, which is known by its first bytes whatever it is
/// called.
Result<void> refuse_workbook(std::string_view first_bytes);

/// The start of a list, from its first line that is not blank.
struct ListStart {
  std::string_view text;
  std::size_t first_line = 1;
  /// No more of it will be shown.
  bool is_final = false;
  /// Columns are asked for, which lines of text do not have.
  bool has_columns = false;
};

/// Settles `json` or `unknown`. Nothing if that takes more of the list.
Result<std::optional<ListFormat>> format_of_content(ListFormat named, const ListStart& start);

/// Whether the line, which need not parse, was meant as a JSON object.
bool looks_like_record(std::string_view line);

}  // namespace jevcore::input
