#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace jevcore::secrets {

/// No keyword, scheme or qualifier that a finder looks for is longer than this.
inline constexpr std::size_t longest_keyword = 16;
inline constexpr std::size_t chinese_character_bytes = 3;

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_lower(char c) {
  return c >= 'a' && c <= 'z';
}
constexpr bool is_upper(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool is_letter(char c) {
  return is_lower(c) || is_upper(c);
}
constexpr bool is_alnum(char c) {
  return is_letter(c) || is_digit(c);
}
constexpr bool is_word(char c) {
  return is_alnum(c) || c == '_';
}
constexpr bool is_name(char c) {
  return is_word(c) || c == '-' || c == '.';
}
constexpr bool is_base64(char c) {
  return is_alnum(c) || c == '+' || c == '/' || c == '=';
}
constexpr bool is_blank(char c) {
  return c == ' ' || c == '\t';
}
constexpr bool is_space(char c) {
  return is_blank(c) || c == '\r' || c == '\n';
}
constexpr bool is_not_space(char c) {
  return !is_space(c);
}
/// Printable ASCII other than the space.
constexpr bool is_graphic(char c) {
  return c > ' ' && c <= '~';
}
constexpr bool is_backslash(char c) {
  return c == '\\';
}
constexpr bool is_quote(char c) {
  return c == '"' || c == '\'' || c == '`';
}
constexpr bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}
/// In any script.
constexpr bool is_any_letter(char c) {
  return is_letter(c) || !is_ascii(c);
}
constexpr bool continues_character(char c) {
  return (static_cast<unsigned char>(c) & 0xc0U) == 0x80U;
}
/// Whether `c` begins a character of three bytes or more, as Chinese, Japanese and Korean have.
constexpr bool starts_wide_character(char c) {
  return static_cast<unsigned char>(c) >= 0xe0;
}
constexpr char to_lower(char c) {
  return is_upper(c) ? static_cast<char>(c + 'a' - 'A') : c;
}
constexpr bool is_hex(char c) {
  return is_digit(c) || (to_lower(c) >= 'a' && to_lower(c) <= 'f');
}
[[gnu::always_inline]] constexpr bool is_one_of(char c, std::string_view set) {
  bool found = false;
#pragma GCC unroll 16
  for (const char member : set) {
    found = found || member == c;
  }
  return found;
}

constexpr bool holds_one_of(std::string_view text, std::string_view set) {
  return text.find_first_of(set) != std::string_view::npos;
}

/// NUL outside the text on either side, so that callers look around without checking bounds.
constexpr char char_at(std::string_view text, std::size_t at) {
  return at < text.size() ? text[at] : '\0';
}

/// The first eight bytes of `text`, the first lowest, with NUL past its end. Compilers make two
/// loads of it, which may overlap.
constexpr std::uint64_t eight_bytes_of(std::string_view text) {
  const auto byte = [](char c) { return std::uint64_t{static_cast<unsigned char>(c)}; };
  const auto four_at = [&](std::size_t at) {
    const char* const bytes = text.data() + at;
    return (byte(bytes[0]) | byte(bytes[1]) << 8U | byte(bytes[2]) << 16U | byte(bytes[3]) << 24U)
           << 8 * at;
  };
  const auto one_at = [&](std::size_t at) { return byte(text[at]) << 8 * at; };
  if (text.size() >= 4) {
    return four_at(0) | four_at(std::min<std::size_t>(text.size() - 4, 4));
  }
  return text.empty() ? 0 : one_at(0) | one_at(text.size() / 2) | one_at(text.size() - 1);
}

/// The end of `text`, of at most `length` bytes.
constexpr std::string_view last_bytes(std::string_view text, std::size_t length) {
  return text.substr(text.size() - std::min(text.size(), length));
}

constexpr bool equals_any_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, to_lower, to_lower);
}

/// Whether `text` ends with `suffix`, in either case.
[[gnu::always_inline]] constexpr bool ends_in(std::string_view text, std::string_view suffix) {
  return to_lower(char_at(text, text.size() - 1)) == to_lower(suffix.back()) &&
         equals_any_case(last_bytes(text, suffix.size()), suffix);
}

/// Takes the first entry off a list whose entries are parted by `separator`.
constexpr std::string_view take_entry(std::string_view& list, char separator = '|') {
  const std::size_t end = std::ranges::find(list, separator) - list.begin();
  const std::string_view entry = list.substr(0, end);
  list.remove_prefix(std::min(end + 1, list.size()));
  return entry;
}

}  // namespace jevcore::secrets
