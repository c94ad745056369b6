#pragma once

#include "secrets/text/cursor.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace jevcore::secrets {

/// Something that only says how a text looks.
struct Markup {
  Cursor end;
  /// What takes its place in plain text, where a table's cells are parted by `|`.
  std::string_view plain = {};
  /// Or else the number of the character that does, if any.
  std::uint16_t code = 0;
};

/// The terminal's control sequence, HTML tag or Jira macro at `at`.
std::optional<Markup> read_markup(Cursor at);

}  // namespace jevcore::secrets
