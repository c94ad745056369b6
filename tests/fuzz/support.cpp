#include "fuzz/support.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <optional>

namespace jevcore::fuzz {
namespace {

std::optional<std::string> written_byte(std::string_view text) {
  unsigned byte = 0;
  const char* const last = text.data() + text.size();
  const bool is_byte = text.size() == 3 && text.starts_with('x') &&
                       std::from_chars(&text[1], last, byte, 16).ptr == last;
  return is_byte ? std::optional(std::string(1, static_cast<char>(byte))) : std::nullopt;
}

std::optional<std::string> expand_directive(std::string_view directive, std::size_t room) {
  const auto star = directive.find('*');
  const auto count = parse_whole_number(directive.substr(0, star));
  if (!count || star == std::string_view::npos || star + 1 == directive.size()) {
    return written_byte(directive);
  }
  const auto written = directive.substr(star + 1);
  const std::string unit = written_byte(written).value_or(std::string(written));
  std::string copies;
  for (std::size_t i = 0; i < *count && copies.size() + unit.size() <= room; ++i) {
    copies += unit;
  }
  return copies;
}

}  // namespace

std::string expand(std::string_view input) {
  std::string text;
  for (auto close = input.find(">>"); close != std::string_view::npos; close = input.find(">>")) {
    const auto open = std::min(close, input.substr(0, close).rfind("<<"));
    const auto written = input.substr(open, close + 2 - open);
    text += input.substr(0, open);
    const auto room = longest_expansion - std::min(longest_expansion, text.size());
    const auto directive = open == close ? "" : written.substr(2, written.size() - 4);
    text += expand_directive(directive, room).value_or(std::string(written));
    input.remove_prefix(close + 2);
  }
  return text.append(input);
}

std::vector<std::string_view> cut_into_chunks(std::string_view text, std::size_t longest) {
  Dice dice(text);
  std::vector<std::string_view> chunks;
  while (!text.empty()) {
    chunks.push_back(text.substr(0, 1 + dice.below(longest)));
    text.remove_prefix(chunks.back().size());
  }
  return chunks;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  for (auto end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  lines.push_back(text);
  return lines;
}

Json parse_unguarded(std::string_view text) {
  return Json::parse(text.data(), text.data() + text.size(), nullptr, false);
}

void require_fit_to_show(std::string_view text) {
  require(is_utf8(text), "output is UTF-8");
  require(!text.contains(configured_key), "the configured key never survives");
}

void require_fit_to_quote(std::string_view text) {
  require_fit_to_show(text);
  require(
      std::ranges::none_of(text, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }),
      "quoted text has no control characters");
}

}  // namespace jevcore::fuzz
