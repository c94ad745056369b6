#include "mcp/framer.hpp"

#include <utility>

namespace jevcore::mcp {

std::optional<Line> Framer::take_line(std::string_view& bytes) {
  const auto newline = bytes.find('\n');
  const auto part = bytes.substr(0, newline);
  bytes.remove_prefix(newline == std::string_view::npos ? bytes.size() : newline + 1);
  // A CR may turn out to belong to the line end, which does not count.
  const bool ends_in_cr = (part.empty() ? std::string_view(line_.text) : part).ends_with('\r');
  if (!line_.oversized && line_.text.size() + part.size() > limit_ + (ends_in_cr ? 1 : 0)) {
    line_.oversized.emplace().feed(std::exchange(line_.text, {}));
  }
  if (line_.oversized) {
    line_.oversized->feed(part);
  } else {
    line_.text += part;
  }
  return newline == std::string_view::npos ? std::nullopt : std::optional(finish());
}

Line Framer::finish() {
  return std::exchange(line_, {});
}

}  // namespace jevcore::mcp
