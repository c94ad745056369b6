#pragma once

#include "secrets/text/cursor.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

namespace jevcore::secrets {

/// A word, with a hash that ignores case so that it is looked up in many sets for one reading.
struct Word {
  std::string_view text;
  std::uint64_t hash = 0xcbf29ce484222325;

  constexpr Word() = default;
  constexpr explicit Word(std::string_view spelling) : text(spelling) {
    constexpr std::uint64_t each_byte = 0x0101010101010101;
    for (std::size_t at = 0; at < spelling.size(); at += 8) {
      const std::uint64_t bytes = eight_bytes_of(spelling.substr(at));
      // A byte's top bit comes out set if it is from `A` on, but not past `Z`.
      const std::uint64_t low = bytes & 0x7f * each_byte;
      const std::uint64_t capitals = (low + (0x80 - 'A') * each_byte) &
                                     ~(low + (0x7f - 'Z') * each_byte) & ~bytes & 0x80 * each_byte;
      hash = (hash ^ (bytes | capitals >> 2U)) * 0x9e3779b97f4a7c15;
      hash = std::rotl((hash ^ hash >> 32U) * 0x9e3779b97f4a7c15, 32);
    }
  }

  constexpr bool is(std::string_view other) const { return equals_any_case(text, other); }
};

/// The words of a list parted by spaces, hashed at compile time.
template <std::size_t Length>
class WordSet {
public:
  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a literal's length sizes the table.
  consteval explicit WordSet(const char (&words)[Length]) {
    for (std::string_view rest = words; !rest.empty();) {
      const Word word(take_entry(rest, ' '));
      hashes_[slot_of(word)] = word.hash;
    }
  }

  constexpr bool has(const Word& word) const { return hashes_[slot_of(word)] != 0; }
  constexpr bool has(std::string_view word) const { return has(Word(word)); }

private:
  constexpr std::size_t slot_of(const Word& word) const {
    std::size_t slot = (word.hash >> 20) % hashes_.size();
    while (hashes_[slot] != 0 && hashes_[slot] != word.hash) {
      slot = (slot + 1) % hashes_.size();
    }
    return slot;
  }

  /// Mostly empty, also where the words are short.
  std::array<std::uint64_t, std::bit_ceil(Length / 3 + 96)> hashes_{};
};

/// Takes the first run of letters off `rest`, splitting camelCase. Empty when none is left.
constexpr std::string_view take_word(std::string_view& rest) {
  const Cursor begin = Cursor(rest).past([](char c) { return !is_letter(c); });
  Cursor end = begin.past(is_upper);
  if (end - begin <= 1) {
    end = end.past(is_lower);
  } else if (is_lower(end.peek())) {
    end = end - 1;  // The last capital of APIKey begins the next word.
  }
  const std::string_view word = begin.until(end);
  rest = end.ahead();
  return word;
}

/// Whether any word of `text` satisfies `wanted`.
template <class Predicate>
constexpr bool any_word(std::string_view text, Predicate wanted) {
  for (auto word = take_word(text); !word.empty(); word = take_word(text)) {
    if (wanted(Word(word))) {
      return true;
    }
  }
  return false;
}

/// Whether any longest run of `accepted` characters in `text` satisfies `wanted`.
template <class Accepted, class Predicate>
constexpr bool any_run(std::string_view text, Accepted accepted, Predicate wanted) {
  for (Cursor at(text); !at.at_end(); ++at) {
    const std::string_view run = at.run(accepted);
    if (!run.empty() && wanted(run)) {
      return true;
    }
    at = at + run.size();
  }
  return false;
}

/// Like `any_word`, but a word may be in any script.
template <class Predicate>
constexpr bool any_spoken_word(std::string_view text, Predicate wanted) {
  return any_run(text, is_any_letter, [&](std::string_view word) {
    return std::ranges::all_of(word, is_ascii) ? any_word(word, wanted) : wanted(Word(word));
  });
}

/// `text` without the `unwanted` characters at either end.
template <class Predicate>
constexpr std::string_view trimmed(std::string_view text, Predicate unwanted) {
  return Cursor(text).past(unwanted).until(Cursor(text, text.size()).back_over(unwanted));
}

}  // namespace jevcore::secrets
