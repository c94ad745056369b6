#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::input {

/// The separators that are known without a `sep=` line. Of two that fit a table equally well, the
/// earlier wins, since it is less likely to be part of the text.
inline constexpr std::string_view known_separators = "\t;,|";

struct TableLayout {
  char separator = ',';
  std::size_t header_line = 1;
  /// More than one row could be the header, so `header_line` must not be used.
  bool is_doubtful = false;
  /// The first two rows are as wide as each other, and the first is full: more lines would hardly
  /// change the result.
  bool is_plain = false;
};

/// A table's first lines, each with its end.
struct TableStart {
  std::span<const std::string> lines;
  std::size_t first_line = 1;
  /// The user has said that the first of them is the header.
  bool is_at_header = false;
};

/// Goes by the rows' shapes alone. The first row is the header, unless it is under half as wide as
/// the table, and either an empty row sets it apart or it has too few cells to be one.
TableLayout find_layout(const TableStart& start, std::optional<char> separator);

/// The same for TSV, which has tabs unless it is plainly CSV under the wrong name.
TableLayout find_tsv_layout(const TableStart& start);

/// The separator that a line such as `sep=;` declares.
std::optional<char> declared_separator(std::string_view line);

/// A different name for each column: `column_3` for a blank one, `note_2` for a second `note`.
std::vector<std::string> column_names(std::span<const std::string> header);

/// The cell with LF line ends, so that how it was saved cannot change an answer.
std::string with_line_feeds(std::string_view cell);

}  // namespace jevcore::input
