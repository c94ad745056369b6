#pragma once

#include "secrets/text/byte_blocks.hpp"

namespace jevcore::secrets {

/// How a kind of decoration begins. Each member lists bytes and ranges of them, or is empty for
/// any.
struct Opening {
  std::string_view first;
  std::string_view second = {};
  std::string_view third = {};
  std::string_view never_after = {};
};

inline constexpr auto openings = std::to_array<Opening>({
    {"*~", "*~"},                                // Emphasis,
    {"*`+", "!-\xff", "", "a-zA-Z0-9"},          // with one mark outside a word,
    {"_", "!-\xff", "", "a-zA-Z0-9.,;!&"},       // or outside a name in code.
    {"<", "a-zA-Z", "a-zA-Z0-9:/> \r\n"},        // A tag.
    {"<", "/\\"},                                // A closing tag.
    {"&", "a-zA-Z#", "a-zA-Z0-9", "&"},          // An entity.
    {"\\", "uxe0_*"},                            // An escape.
    {"{", "{*_"},                                // Jira's braces,
    {"{", "cnq", "ou"},                          // its macros,
    {"|", "|", "", "!-mo-\xff"},                 // and a header, at the start of a line.
    {"\x1b"},                                    // A colour code,
    {"^", "["},                                  // as a terminal shows it,
    {"[", "/0-9", "0-9;:?bimu"},                 // or pasted. Also BBCode.
    {"\xe2", "\x80\x81\x90", "\x8b\x9b\xa0"},    // An invisible character, or `␛`.
    {"\xef", "\xbc\xbd", "\x81-\x9a\xa1-\xba"},  // A full-width digit or letter.
    {"\xd9\xdb", "\xa0-\xa9\xb0-\xb9"},          // An Arabic or Persian digit.
});

static_assert(openings.size() <= 16);

/// For each byte, a bit for each opening whose `place` lists it.
consteval auto openings_by_byte(std::string_view Opening::* place) {
  std::array<std::uint16_t, 256> table{};
  for (std::size_t kind = 0; kind < openings.size(); ++kind) {
    const bool any = (openings[kind].*place).empty() && place != &Opening::never_after;
    for (Cursor at(any ? std::string_view("\0-\xff", 3) : openings[kind].*place); !at.at_end();) {
      const Cursor last = at.peek(1) == '-' ? at + 2 : at;
      for (unsigned byte = static_cast<std::uint8_t>(at.peek());
           byte <= static_cast<std::uint8_t>(last.peek()); ++byte) {
        table[byte] |= static_cast<std::uint16_t>(1U << kind);
      }
      at = last + 1;
    }
  }
  return table;
}

/// Finds where decoration may begin. Code is full of the same signs, so it rules most of them out
/// without a branch.
class OpeningFinder {
public:
  /// The first place in [from, end), or else `end`. `from` never goes back.
  Cursor first_in(Cursor from, Cursor end) {
    for (; from < end; from = window_end_) {
      if (from >= window_end_) {
        found_ = openings_in_window(from);
        window_end_ = from + window;
      }
      if (const std::uint64_t ahead = found_ >> (window - (window_end_ - from)); ahead != 0) {
        return std::min(from + std::countr_zero(ahead), end);
      }
    }
    return end;
  }

private:
  static constexpr std::size_t window = 64;

  template <std::string_view Opening::* Place>
  static unsigned kinds_with(char c) {
    static constexpr auto table = openings_by_byte(Place);
    return table[static_cast<std::uint8_t>(c)];
  }

  [[gnu::noinline]] static std::uint64_t openings_in_window(Cursor begin) {
    const std::string_view text = begin.ahead();
    std::uint64_t signs = 0;
    for (std::size_t at = 0; at < window && at < text.size(); at += block_length) {
      const Block block = block_at(text, at);
      const BlockMatches is_first =
          between(block, '*', '+') | between(block, '^', '`') | between(block | 0x20, '{', '|') |
          (block == '~') | (block == '<') | (block == '&') | (block == '\x1b') | (block == 0xe2) |
          (block == 0xef) | (((block | 2) == 0xdb) & (block_at(text, at + 1) >= 0xa0));
      signs |= std::uint64_t{bits_of(is_first)} << at;
    }
    if (signs == 0) {
      return 0;
    }
    // Looking around each sign in a copy needs no test for the ends of the text.
    std::array<char, window + 4> copy{begin.previous()};
    text.copy(&copy[1], window + 2);
    std::uint64_t found = 0;
    for (; signs != 0; signs &= signs - 1) {
      const std::size_t at = std::countr_zero(signs) % window;
      const unsigned kinds =
          kinds_with<&Opening::first>(copy[at + 1]) & kinds_with<&Opening::second>(copy[at + 2]) &
          kinds_with<&Opening::third>(copy[at + 3]) & ~kinds_with<&Opening::never_after>(copy[at]);
      found |= std::uint64_t{kinds != 0 ? 1U : 0U} << at;
    }
    return found;
  }

  /// A bit for each byte of the window.
  std::uint64_t found_ = 0;
  Cursor window_end_;
};

}  // namespace jevcore::secrets
