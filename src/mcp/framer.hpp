#pragma once

#include "base/text.hpp"
#include "mcp/envelope_scanner.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace jevcore::mcp {

inline constexpr std::size_t max_line_bytes = 32 * mebibyte;

struct Line {
  std::string text;
  /// In place of the text of a line over the limit.
  std::optional<EnvelopeScanner> oversized;
};

/// Cuts a stream of bytes into lines, holding at most one line's limit.
class Framer {
public:
  explicit Framer(std::size_t limit = max_line_bytes) : limit_(limit) {}

  /// Consumes `bytes` up to the end of the next line, or all of them if no line ends there.
  std::optional<Line> take_line(std::string_view& bytes);
  /// What followed the last newline.
  Line finish();

private:
  std::size_t limit_;
  Line line_;
};

}  // namespace jevcore::mcp
