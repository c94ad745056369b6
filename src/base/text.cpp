#include "base/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <locale>
#include <sstream>
#include <utility>

namespace jevcore {
namespace {

bool steers_terminal(char32_t c) {
  const bool control = c < 0x20 || (c >= 0x7F && c <= 0x9F);
  const bool breaks_or_reorders = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return control || breaks_or_reorders;
}

bool within_edits(std::string_view first, std::string_view second, int edits) {
  const auto common = std::ranges::mismatch(first, second).in1 - first.begin();
  first.remove_prefix(common);
  second.remove_prefix(common);
  if (first.empty() || second.empty()) {
    return first.size() + second.size() <= static_cast<std::size_t>(edits);
  }
  return edits > 0 && (within_edits(first.substr(1), second, edits - 1) ||
                       within_edits(first, second.substr(1), edits - 1) ||
                       within_edits(first.substr(1), second.substr(1), edits - 1));
}

}  // namespace

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool is_utf8(std::string_view text) {
  return valid_utf8_length(text) == text.size();
}

Result<void> require_utf8(std::string_view name, std::span<const std::string> texts) {
  return std::ranges::all_of(texts, is_utf8) ? Result<void>() : fail("{} is not UTF-8", name);
}

std::size_t valid_utf8_length(std::string_view text) {
  // Every file of a tree passes through here, and most of their bytes are ASCII.
  const auto is_plain = [](unsigned char byte) { return byte < 0x80; };
  for (std::size_t at = 0;;) {
    for (std::uint64_t word = 0; at + sizeof word <= text.size(); at += sizeof word) {
      std::memcpy(&word, &text[at], sizeof word);
      if ((word & 0x8080'8080'8080'8080U) != 0) {
        break;
      }
    }
    at = std::ranges::find_if_not(text.begin() + at, text.end(), is_plain) - text.begin();
    const std::size_t size = first_code_point(text.substr(at)).size;
    if (size == 0) {
      return at;
    }
    at += size;
  }
}

std::string to_valid_utf8(std::string_view text) {
  std::string valid;
  while (true) {
    const std::size_t length = valid_utf8_length(text);
    valid += text.substr(0, length);
    text.remove_prefix(length);
    if (text.empty()) {
      return valid;
    }
    valid += "\uFFFD";
    take_character(text);
  }
}

CodePoint first_code_point(std::string_view text) {
  utf8proc_int32_t code = 0;
  const auto size = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                     std::ssize(text), &code);
  return size > 0 ? CodePoint{static_cast<char32_t>(code), static_cast<std::size_t>(size)}
                  : CodePoint{};
}

std::string_view take_character(std::string_view& text) {
  const auto length = std::find_if(text.begin() + 1, text.end(), starts_character) - text.begin();
  return std::exchange(text, text.substr(length)).substr(0, length);
}

std::size_t count_characters(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return starts_character(byte); });
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  const auto first = text.find_first_not_of(blank);
  return first == std::string_view::npos
             ? std::string_view{}
             : text.substr(first, text.find_last_not_of(blank) - first + 1);
}

void normalise_line_ends(std::string& text) {
  if (!text.contains('\r')) {
    return;
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '\r' || text[i + 1] != '\n') {
      text[kept++] = text[i];
    }
  }
  text.resize(kept);
  // Among LFs, a CR alone is a progress bar's; with none before the end, it is how the lines end.
  if (text.find('\n') >= text.size() - 1) {
    std::ranges::replace(text, '\r', '\n');
  }
}

std::string_view without_bom(std::string_view text) {
  return text.starts_with(byte_order_mark) ? text.substr(byte_order_mark.size()) : text;
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c - 'A' + 'a');
    }
  }
  return lower;
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  for (auto begin = text.find_first_not_of(separators); begin != std::string_view::npos;) {
    const auto end = text.find_first_of(separators, begin);
    parts.push_back(text.substr(begin, end - begin));
    begin = text.find_first_not_of(separators, end);
  }
  return parts;
}

std::optional<std::uint64_t> parse_whole_number(std::string_view text) {
  std::uint64_t value = 0;
  const char* const first = text.data();
  const char* const last = first + text.size();
  const auto [end, error] = std::from_chars(first, last, value);
  return error == std::errc{} && end == last ? std::optional(value) : std::nullopt;
}

// Not from_chars, which for fractions loads libm, and is missing from all but the newest macOS.
std::optional<double> parse_decimal(std::string_view text) {
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  double value = 0;
  return stream >> std::noskipws >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

std::string shorten(std::string_view text, std::size_t limit) {
  std::size_t seen = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (starts_character(text[i]) && seen++ == limit) {
      return std::string(text.substr(0, i)) + "...";
    }
  }
  return std::string(text);
}

std::string printable(std::string_view text) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~'; };
  if (std::ranges::all_of(text, is_plain)) {
    return std::string(text);
  }
  const std::string valid = to_valid_utf8(text);
  std::string shown;
  for (std::string_view rest = valid; !rest.empty();) {
    if (const std::size_t plain = std::ranges::find_if_not(rest, is_plain) - rest.begin();
        plain > 0) {
      shown += std::exchange(rest, rest.substr(plain)).substr(0, plain);
      continue;
    }
    const auto character = take_character(rest);
    if (const char32_t c = first_code_point(character).value; c == '\n') {
      shown += "\\n";
    } else if (c == '\t') {
      shown += "\\t";
    } else if (steers_terminal(c)) {
      shown += fmt::format("\\u{:04x}", static_cast<std::uint32_t>(c));
    } else {
      shown += character;
    }
  }
  return shown;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

bool is_near_miss(std::string_view first, std::string_view second) {
  return within_edits(first, second, 2);
}

}  // namespace jevcore
