#pragma once

#include "base/result.hpp"
#include "input/extent.hpp"

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Rows of cells as a CSV, TSV or Excel file. Errors here are whole messages, which name the file.
namespace jevcore::output {

struct Cell {
  Cell() = default;
  explicit Cell(std::string_view value) : text(value) {}
  /// To six digits. Empty if there is no number.
  static Cell of_number(std::optional<double> value);

  std::string text;
  /// Set where a workbook is to hold a number. All else is text, whatever it looks like.
  std::optional<double> number;
};

std::vector<Cell> text_cells(std::span<const std::string> texts);

/// Only a workbook shows these. The header is frozen and has filters, and a doubtful row is tinted.
enum class RowStyle { plain, header, doubtful };

/// Create it, write the head, ask for room, write each row, and commit. It appears whole on the
/// commit, and without one nothing is left of it.
class SheetFile {
public:
  /// The extension of `out` chooses the format. It may not be one of `input_paths`.
  static Result<std::unique_ptr<SheetFile>> create(const std::string& out,
                                                   const std::vector<std::string>& input_paths,
                                                   char csv_separator = ',');

  virtual ~SheetFile() = default;

  /// Refuses further rows that the format cannot hold, so that nothing is paid for in vain.
  virtual Result<void> require_room(const input::Extent& /*extent*/) const { return {}; }
  virtual Result<void> write(std::span<const Cell> cells, RowStyle style) = 0;
  virtual Result<void> commit() = 0;
};

std::unexpected<Error> sheet_failure(const std::string& out, std::string_view reason);

/// Refuses an output that is one of the inputs, under any spelling or through any link.
Result<void> require_not_input(const std::string& out, const std::vector<std::string>& input_paths);

}  // namespace jevcore::output
