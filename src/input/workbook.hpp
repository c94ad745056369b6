#pragma once

#include "input/conversion.hpp"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::input {

/// Stands for a line break in a cell of `write_sheet`, so that each line is the row of its number.
inline constexpr char cell_line_break = '\x1E';

struct WorkbookRow {
  std::string_view sheet;
  /// Of its sheet's rows that hold something.
  bool is_first = false;
  std::size_t empty_above = 0;
  std::vector<std::string> cells;
};

/// Gives `take` each row that holds something, of every sheet, and then the names of those sheets.
/// Dates are in ISO form, and numbers have the digits that were stored.
Result<std::vector<std::string>> read_workbook(
    const Conversion& conversion, const std::function<Result<void>(const WorkbookRow&)>& take);

/// One sheet as CSV. Unless it is named, no other may hold anything.
Result<void> write_sheet(const Conversion& conversion, const std::optional<std::string>& name,
                         const io::OutputSink& sink);

}  // namespace jevcore::input
