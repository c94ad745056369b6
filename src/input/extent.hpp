#pragma once

#include "input/item.hpp"

#include <cstddef>
#include <string_view>

namespace jevcore::input {

/// The room that entries take when they are written as the rows of a sheet.
struct Extent {
  std::size_t rows = 0;
  /// In UTF-16 code units, as spreadsheets count.
  std::size_t longest_cell = 0;
  std::size_t line_of_longest = 0;

  void add(const Origin& origin);
  void add_cell(std::string_view text, std::size_t line);
};

}  // namespace jevcore::input
