#include "secrets/decision/randomness.hpp"

#include "secrets/text/values.hpp"
#include "secrets/text/words.hpp"

#include <array>
#include <cstdint>

namespace jevcore::secrets {
namespace {

/// The same in either case.
constexpr std::uint32_t bit_of_letter(char letter) {
  return 1U << (static_cast<unsigned>(letter) % 32);
}

/// For each letter, a bit for each letter that commonly follows it in English and in code.
constexpr std::array<std::uint32_t, 26> usual_followers = [] {
  std::string_view rows =
      "bcdfgiklmnprstuvwxy aeijlorsuy acehiklorstuy abdeilorsuy abcdefgilmnpqrstvwxy aefilorstuy "
      "aeghilnorsu aeiortu abcdefglmnoprstvxz aeosu aeis adefilopstuvy abdeilmopsu "
      "acdefgiklnopstuvy abcdfgiklmnoprstuvwx adehiloprstuy u acdefgiklmnorstuvy acehiklopstuwy "
      "acehiloprstuwxy abcdefgilmnprst aeio aehinors aceipt elmnopst aeio";
  std::array<std::uint32_t, 26> masks{};
  for (std::uint32_t& mask : masks) {
    for (const char follower : take_entry(rows, ' ')) {
      mask |= bit_of_letter(follower);
    }
  }
  return masks;
}();

/// Whether the step from `value[at - 1]` to `value[at]` is one that words seldom take.
bool is_odd_step(std::string_view value, std::size_t at) {
  const char from = value[at - 1];
  const char to = value[at];
  if (!is_alnum(from) || !is_alnum(to)) {
    return is_alnum(from) && is_password_symbol(to);
  }
  if (is_digit(from) || is_digit(to)) {
    return is_digit(from) != is_digit(to);
  }
  if (is_lower(from) && is_upper(to)) {
    return !is_lower(char_at(value, at + 1)) || !is_lower(char_at(value, at + 2));
  }
  if (is_upper(from) && is_lower(to) && is_upper(char_at(value, at - 2))) {
    return true;
  }
  return (usual_followers[to_lower(from) - 'a'] & bit_of_letter(to)) == 0;
}

bool is_long_hex(std::string_view value) {
  constexpr std::size_t shortest = 20;
  return value.size() >= shortest &&
         std::ranges::all_of(value, [](char c) { return is_hex(c) || c == '-'; }) &&
         std::ranges::any_of(value, is_letter) && std::ranges::any_of(value, is_digit);
}

}  // namespace

std::size_t letters_in_words(std::string_view value, bool snake_parts) {
  std::size_t letters = 0;
  std::string_view rest = value;
  for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
    std::size_t usual = 1;
    while (usual < word.size() && !is_odd_step(word, usual)) {
      ++usual;
    }
    const std::size_t at = value.size() - rest.size() - word.size();
    if (snake_parts && word.size() >= 3 &&
        (char_at(value, at - 1) == '_' || rest.starts_with('_'))) {
      letters += word.size() + 1;
    } else if (usual >= 4 || (usual == 3 && word.size() == 3 && is_lower(word[2]))) {
      letters += usual;
    }
  }
  return letters;
}

[[gnu::flatten]] bool has_odd_steps(std::string_view value) {
  std::size_t odd = 0;
  std::size_t steps = 0;
  for (std::size_t at = 1; at < value.size(); ++at) {
    odd += is_odd_step(value, at) ? 1 : 0;
    // Digit after digit says nothing either way.
    steps += is_digit(value[at - 1]) && is_digit(value[at]) ? 0 : 1;
  }
  // It takes four odd steps, and three in ten. `pkcs8P256PrivateKey` has as many, so unless half
  // are odd, no more than half of the value may be words.
  return odd >= 4 && odd * 10 >= steps * 3 &&
         (odd * 2 >= steps || letters_in_words(value, false) * 2 <= value.size());
}

[[gnu::flatten]] bool is_jumble(std::string_view value) {
  constexpr std::size_t shortest = 10;
  constexpr std::size_t longest = 72;
  const std::size_t capitals = count_of(value, is_upper);
  const std::size_t alnums = count_of(value, is_alnum);
  if (value.size() < shortest || value.size() > longest || std::ranges::all_of(value, is_word) ||
      capitals == 0 || std::ranges::none_of(value, is_lower) ||
      std::ranges::any_of(value, is_blank) || value.ends_with("()") ||
      (capitals + count_of(value, is_digit)) * 4 < alnums) {
    return false;
  }
  // A quarter are capitals or digits, and under two fifths read as words.
  return letters_in_words(value, true) * 5 < alnums * 2;
}

bool looks_random(std::string_view value) {
  constexpr std::size_t shortest = 8;
  constexpr std::size_t sample_length = 96;
  value = value.substr(0, sample_length);
  return value.size() >= shortest &&
         (has_odd_steps(value) || is_long_hex(value) || is_jumble(value));
}

bool has_random_part(std::string_view value) {
  // Shorter parts of names, such as `pbkdf2sha`, look random too.
  constexpr std::size_t shortest_part = 10;
  return is_long_hex(value) || any_run(value, is_alnum, [](std::string_view part) {
           return part.size() >= shortest_part && looks_random(part);
         });
}

}  // namespace jevcore::secrets
