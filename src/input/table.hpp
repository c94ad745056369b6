#pragma once

#include "input/item.hpp"

#include <string>
#include <vector>

namespace jevcore::input {

/// All of a table but its items: what it takes to write the same sheet again.
struct Table {
  struct Title {
    EmptyRows empty_above;
    std::vector<std::string> cells;
  };

  std::vector<Title> titles;
  EmptyRows empty_above_header;
  std::size_t header_line = 0;
  /// As it was written.
  std::vector<std::string> header;
  /// What each column is called in an item. No two are the same.
  std::vector<std::string> names;
  char separator = ',';
  /// Whether it was read as TSV, and not as a CSV file that happens to hold tabs.
  bool is_tsv = false;
  /// Known once the table has been read to its end.
  EmptyRows empty_at_end;
};

}  // namespace jevcore::input
