#pragma once

#include "base/json.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace jevcore::input {

/// A run of a table's rows that hold nothing.
struct EmptyRows {
  std::size_t blank_lines = 0;
  /// Rows of empty cells, such as `,,`.
  std::size_t of_cells = 0;
};

/// Where an item came from. None of this is sent.
struct Origin {
  /// The line of its file on which it starts; 0 if it came from no file.
  std::size_t line = 0;
  /// What it holds in the column that names the rows.
  std::optional<std::string> id;
  /// What it holds in each withheld column, in their order; empty where it has nothing.
  std::vector<std::string> withheld;
  /// A row of a table: all of its cells, as they were read.
  std::vector<std::string> cells;
  EmptyRows empty_above;
  /// A record of JSON, or a line: all of it, if it was asked for.
  Json record;
};

/// One entry of a list.
struct Item {
  /// What is judged: a string, an object or an array. Null if the chosen columns are all blank.
  Json value;
  Origin origin;
  /// Set for a damaged entry of a pipe, which cannot be looked through first. It fails alone.
  std::string error;
  /// The fields that the choice of columns left out. A secret there may recur in those that leave.
  Json unsent;

  bool is_empty() const { return value.is_null(); }
};

}  // namespace jevcore::input
