#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

// A scan has four stages, each with its folder:
//   views/     gives the text again without line prefixes or decoration, and with base64 decoded;
//   search/    finds in each view the triggers of the table in rules/;
//   finders/   read the text around a trigger, with the tools in text/, and pick out a value;
//   decision/  says whether that value is a secret, from its name, its place and its shape.

namespace jevcore::secrets {

/// The bytes [begin, end) of a text hold a secret that `rule` recognised.
struct Hit {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string_view rule;
  /// It may as well be a part of a program, whose other uses are no repeats of a secret.
  bool reads_as_code = false;
};

/// The bytes [begin, end) of a text.
struct Stretch {
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// The rule of a run of base64 that holds a secret once it is decoded.
inline constexpr std::string_view encoded_rule = "encoded-secret";
/// The rule of a long run of base64 that is not text.
inline constexpr std::string_view binary_rule = "binary-data";

/// The rules of a table's column of secrets, and of a name with only blanks before its value.
inline constexpr std::string_view column_rule = "secret-column";
inline constexpr std::string_view aligned_column_rule = "aligned-column";
inline constexpr std::string_view directive_rule = "secret-directive";

/// Every secret in UTF-8 `text`: in order, disjoint, and on character boundaries. Empty-handed only
/// if the matcher itself failed, in which case the text must not be sent. Safe from any thread.
std::optional<std::vector<Hit>> scan(std::string_view text);

struct Findings {
  std::vector<Hit> hits;
  /// What a rule read as one thing over several lines, such as a table from its header on.
  std::vector<Stretch> blocks;
};

/// Like `scan`, for a text that may go on.
std::optional<Findings> examine(std::string_view text);

}  // namespace jevcore::secrets
