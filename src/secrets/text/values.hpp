#pragma once

#include "secrets/text/cursor.hpp"

#include <optional>

// Where a value begins and ends. Whether it is a secret is decided elsewhere.

namespace jevcore::secrets {

/// A value is judged on this many bytes, and read to its end only once it is known to be a secret.
/// That keeps time linear where values that are refused overlap.
inline constexpr std::size_t judged_length = 128;

/// Whether the line that holds `start` ends at `at`. A written `\n` ends only a line in a string.
bool breaks_line(Cursor start, Cursor at);

struct Quoted {
  Excerpt content;
  /// Past the closing quote.
  Cursor end;
};

/// The quoted string that opens at `at`, after any prefix such as `b` or `@`.
std::optional<Quoted> read_quoted(Cursor at);

/// What ends an unquoted value, besides white space.
enum class Until {
  line_end,  ///< Not even white space: a password's config line, up to a comment or markup.
  line,      ///< An env or config line, where punctuation is part of the value.
  field,  ///< Among other fields or code: `;`, `,`, `&` and closing brackets where they part them.
  query,  ///< A URL, where `&` and `#` always do.
  encoded,  ///< A URL inside a URL, where `%26` does as well.
  prose,    ///< As among fields, and a sentence's own punctuation.
};

/// The unquoted value at `at`, or its first `limit` bytes.
Excerpt read_bare(Cursor at, Until until, std::size_t limit = Cursor::unlimited);

/// As much of the unquoted value at `at` as is judged.
inline Excerpt read_head(Cursor at, Until until) {
  return read_bare(at, until, judged_length);
}

/// From `at` to the end of the line, without a comment and trailing blanks.
Excerpt read_line(Cursor at, std::size_t limit = Cursor::unlimited);

}  // namespace jevcore::secrets
