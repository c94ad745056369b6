#pragma once

#include "secrets/finders/shared.hpp"

#include <vector>

namespace jevcore::secrets {

inline constexpr std::size_t most_columns = 64;
inline constexpr std::size_t longest_header = 400;

struct TableRow {
  std::vector<Excerpt> cells;
  Cursor end;
};

using Columns = std::vector<Clues>;

/// What each column's title says. It is empty if the row is no header or has no secret's name.
Columns secret_columns(const TableRow& header);

std::optional<Excerpt> cell_secret(Excerpt cell, Clues clues, bool is_first);

}  // namespace jevcore::secrets
