#pragma once

#include "base/result.hpp"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore {

inline constexpr std::size_t mebibyte = std::size_t{1024} * 1024;
inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
/// How a PDF file begins.
inline constexpr std::string_view pdf_mark = "%PDF-";
/// A line of its own between the pages of a PDF's text.
inline constexpr std::string_view page_break = "\f\n";

inline bool starts_character(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U;
}

bool is_ascii(std::string_view text);
bool is_utf8(std::string_view text);
/// `name` is what the error calls the texts.
Result<void> require_utf8(std::string_view name, std::span<const std::string> texts);
/// How many bytes at the start of the text are whole, valid UTF-8 characters.
std::size_t valid_utf8_length(std::string_view text);
/// The text with U+FFFD in place of whatever is not UTF-8.
std::string to_valid_utf8(std::string_view text);

struct CodePoint {
  char32_t value = 0;
  /// In bytes; 0 where the text is empty or is not UTF-8.
  std::size_t size = 0;
};

CodePoint first_code_point(std::string_view text);

/// Removes the first character from `text`, which must have one, and gives it.
std::string_view take_character(std::string_view& text);

/// Unicode code points in UTF-8 text.
std::size_t count_characters(std::string_view text);

/// Makes every line end an LF.
void normalise_line_ends(std::string& text);

std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
std::string ascii_lower(std::string_view text);

/// The non-empty parts between any of `separators`.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// The whole text as a number, or nothing.
std::optional<std::uint64_t> parse_whole_number(std::string_view text);
std::optional<double> parse_decimal(std::string_view text);

/// At most `limit` characters, with "..." in place of the rest. For messages, never for input.
std::string shorten(std::string_view text, std::size_t limit);

/// One line that cannot steer a terminal: control and direction characters are written as escapes.
std::string printable(std::string_view text);

/// "1 request", "2 requests".
std::string counted(std::uint64_t count, std::string_view noun);

/// Whether two insertions, deletions or replacements turn one name into the other.
bool is_near_miss(std::string_view first, std::string_view second);

}  // namespace jevcore
