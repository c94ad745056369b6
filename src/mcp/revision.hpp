#pragma once

#include <array>
#include <optional>
#include <string_view>

namespace jevcore::mcp {

/// What differs between the revisions of the protocol.
struct Revision {
  std::string_view date;
  bool batches = false;
  bool annotations = false;
  /// Titles, output schemas and structuredContent.
  bool structured = false;
  bool stateless = false;
};

inline constexpr std::array<Revision, 5> revisions{{
    {.date = "2026-07-28", .annotations = true, .structured = true, .stateless = true},
    {.date = "2025-11-25", .annotations = true, .structured = true},
    {.date = "2025-06-18", .annotations = true, .structured = true},
    {.date = "2025-03-26", .batches = true, .annotations = true},
    {.date = "2024-11-05"},
}};

inline constexpr Revision stateless_revision = revisions[0];
/// Offered to a handshake that we cannot match, and assumed when there was none.
inline constexpr Revision default_revision = revisions[1];

constexpr std::optional<Revision> find_revision(std::string_view date) {
  for (const Revision& revision : revisions) {
    if (revision.date == date) {
      return revision;
    }
  }
  return std::nullopt;
}

}  // namespace jevcore::mcp
