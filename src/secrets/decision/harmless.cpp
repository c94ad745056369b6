#include "secrets/decision/harmless.hpp"

#include "secrets/decision/closed_list.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/decision/vocabulary.hpp"

namespace jevcore::secrets {
namespace {

template <class Set>
bool has_word_of(std::string_view text, const Set& set) {
  return any_spoken_word(text, [&](const Word& word) { return set.has(word); });
}

bool begins_with_test_word(std::string_view name) {
  return is_test_word(Word(take_word(name)));
}

/// Any word after a test's name, an error's class, and under `auth` a method such as `kerberos`.
bool is_verdict_or_method(std::string_view value, const Clues& clues) {
  const auto is_spelling = [](char c) { return is_letter(c) || is_one_of(c, " _-.,:"); };
  if (!std::ranges::all_of(value, is_spelling)) {
    return false;
  }
  // `TEST_TOKEN` is a variable, and no test.
  const bool verdict = begins_with_test_word(clues.name) && is_lower(clues.name.front()) &&
                       (std::ranges::all_of(value, is_upper) || is_capitalised_word(value));
  const bool may_name_method = clues.secrecy <= Secrecy::token ||
                               ends_in(clues.name, "authorization") ||
                               ends_in(clues.name, "credentials");
  return verdict || value.ends_with("Error") || value.ends_with("Exception") ||
         (may_name_method && !any_word(value, [](const Word& word) {
            return !method_words.has(word) && !outcome_words.has(word);
          }));
}

/// A date, a time, or a number with a fraction.
bool is_time_or_decimal(std::string_view value) {
  constexpr std::size_t longest_decimal = 10;
  const Cursor mark = Cursor(value).past(is_digit, 4);
  const auto is_clock = [](char c) { return is_digit(c) || is_one_of(c, "TZ :.,+-"); };
  return mark.offset() > 0 && std::ranges::all_of(value, is_clock) &&
         ((mark.at('.') && value.size() <= longest_decimal) ||
          (mark.offset() == 4 && mark.at('-') && mark.peek(3) == '-'));
}

bool is_test_or_file_name(std::string_view value, const Clues& clues) {
  const auto is_spelling = [](char c) { return is_name(c) || is_one_of(c, "/\\:[]()"); };
  if (!std::ranges::all_of(value, is_spelling) || has_random_part(value)) {
    return false;
  }
  if (has_file_extension(value.substr(0, value.find(':')))) {
    return true;
  }
  const bool joined = holds_one_of(value, "_-./:");
  // After a runner's verdict comes the name of a test, whatever it is called.
  if ((clues.name == "PASS" || clues.name == "XPASS") && clues.place <= Place::setting) {
    return any_word(value, is_test_word) ||
           (std::ranges::none_of(value, is_upper) && (joined || is_variable_name(value)));
  }
  // `test_1234` and `testToken` are secrets, so a test's name needs more words than those.
  constexpr int fewest_words = 3;
  int words = 0;
  return begins_with_test_word(value) &&
         (clues.secrecy <= Secrecy::token || std::ranges::none_of(value, is_digit)) &&
         any_word(value, [&](const Word&) { return ++words == fewest_words; });
}

/// Whether a part of a sentence could be the secret itself, as in "Bearer x7Kq2m" or "pin 482913".
bool could_be_secret(std::string_view part) {
  constexpr std::size_t shortest_secret = 5;
  part = trimmed(part, [](char c) { return !is_alnum(c); });
  return part.size() >= shortest_secret && shape_of(part) != Shape::words && !is_term(part) &&
         !is_on_closed_list(part, {}) && !is_time_or_decimal(part);
}

bool is_sentence(std::string_view value, const Clues& clues) {
  const bool unspaced = std::ranges::count_if(value, starts_wide_character) >= 2;
  if ((!unspaced && !value.contains(' ')) || any_run(value, is_graphic, could_be_secret)) {
    return false;
  }
  // People choose a `secret` as they do a password, but a long one is more likely told than typed.
  constexpr std::size_t longest_chosen = 30;
  if (ends_in(clues.name, "secret") && !begins_with_test_word(clues.name) &&
      value.size() <= longest_chosen) {
    return false;
  }
  // Two words may be a scheme and its credential, and lower-case words alone a passphrase.
  return !std::ranges::all_of(value, is_ascii) || has_word_of(value, outcome_words) ||
         (std::ranges::count(value, ' ') >= 2 &&
          (is_upper(value.front()) || has_word_of(value, grammar_words)));
}

}  // namespace

bool has_file_extension(std::string_view path) {
  static constexpr WordSet extensions(
      "pem key crt cer pub p12 pfx jks env json jsonl yaml yml toml ini conf cfg properties xml "
      "html csv tsv txt log md rst pdf sql sh bash bats test exp at t c h cc cpp hpp cs go rs java "
      "kt gradle swift js mjs cjs jsx ts tsx py rb php pl tf png jpg svg zip gz");
  const std::size_t dot = path.rfind('.');
  if (dot == std::string_view::npos) {
    return false;
  }
  // Capitals, or one letter after a digit, are more likely the end of a password.
  const std::string_view extension = path.substr(dot + 1);
  return extensions.has(extension) && std::ranges::none_of(extension, is_upper) &&
         (extension.size() > 1 || std::ranges::none_of(path, is_upper));
}

bool is_harmless(std::string_view value, const Clues& clues) {
  return is_on_closed_list(value, clues.name) || is_verdict_or_method(value, clues) ||
         is_time_or_decimal(value) || is_test_or_file_name(value, clues) ||
         is_sentence(value, clues);
}

}  // namespace jevcore::secrets
