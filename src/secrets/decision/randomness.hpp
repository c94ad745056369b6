#pragma once

#include "secrets/text/characters.hpp"

#include <algorithm>
#include <string_view>

// What a generator makes, as against words.

namespace jevcore::secrets {

constexpr bool is_password_symbol(char c) {
  return is_one_of(c, "!@#$%^&*+=?~");
}

template <class Predicate>
std::size_t count_of(std::string_view value, Predicate kind) {
  return static_cast<std::size_t>(std::ranges::count_if(value, kind));
}

/// How many letters stand in runs that read as words, and if asked, in parts of a snake_case name.
std::size_t letters_in_words(std::string_view value, bool snake_parts);

/// Whether many steps from one character to the next are ones that words seldom take.
bool has_odd_steps(std::string_view value);

/// Whether neighbouring characters follow each other as they do in no word or identifier.
bool looks_random(std::string_view value);

/// What a password manager makes with symbols on: both cases and punctuation, and hardly a word.
/// Its brackets and dollar signs mean nothing.
bool is_jumble(std::string_view value);

/// Whether a long run of letters and digits in `value` looks random.
bool has_random_part(std::string_view value);

}  // namespace jevcore::secrets
