#pragma once

#include "secrets/text/cursor.hpp"

#include <optional>
#include <string_view>

namespace jevcore::secrets {

/// Something that only says how a text looks.
struct Markup {
  Cursor end;
  /// What takes its place in plain text, where a table's cells are parted by `|`.
  std::string_view plain = {};
};

/// The terminal's control sequence, HTML tag or Jira macro at `at`.
std::optional<Markup> read_markup(Cursor at);

}  // namespace jevcore::secrets
