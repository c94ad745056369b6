#include "secrets/decision/clues.hpp"

#include "secrets/decision/closed_list.hpp"
#include "secrets/decision/harmless.hpp"
#include "secrets/decision/notation.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/decision/vocabulary.hpp"
#include "secrets/text/marker.hpp"
#include "secrets/text/markup.hpp"

namespace jevcore::secrets {
namespace {

// How long a value must be. Where it could be something else, it must be longer.
constexpr std::size_t shortest_word = 3;
constexpr std::size_t shortest_password = 4;
constexpr std::size_t shortest_doubtful_password = 6;
constexpr std::size_t shortest_token = 8;
constexpr std::size_t shortest_numeric_token = 12;

/// Words of captions, messages and variables' names, which people do not choose as passwords.
constexpr WordSet caption_words(
    "the a an to of for is are be in or and if not your you this that with must enter new old "
    "current confirm invalid incorrect wrong required missing expired reset change forgot user "
    "username api access client x www proxy set get id name value input field type bearer basic "
    "refresh private public session auth data arg args config options env none my db database here "
    "insert "
    "redacted hidden masked filtered removed omitted empty");

bool has_secret_noun(std::string_view value) {
  return any_word(value, [](const Word& word) { return secret_nouns.has(word); });
}

bool is_uuid(std::string_view value) {
  constexpr std::string_view form = "00000000-0000-0000-0000-000000000000";
  return std::ranges::equal(value, form, {}, [](char c) { return c == '-' ? c : '0'; });
}

bool accepts_random(std::string_view value, const Clues& clues) {
  // Cipher suites.
  if (value.contains('-') && std::ranges::none_of(value, is_lower) && is_term(value)) {
    return false;
  }
  if (clues.secrecy == Secrecy::possible) {
    const auto is_encoded = [](char c) { return is_base64(c) || is_one_of(c, "_-.%:~"); };
    const bool uuid = is_uuid(value);
    const bool described = clues.place == Place::env || clues.name.size() > longest_vague_name;
    if (std::ranges::all_of(value, is_encoded)) {
      return value.size() >= shortest_key && (described || !uuid);
    }
    return value.size() >= shortest_key && described && clues.place > Place::prose &&
           !value.contains('\\');
  }
  // Terse identifiers look random too, but seldom hold digits or many capitals as well.
  const bool jumbled = std::ranges::count_if(value, is_upper) >= 3 &&
                       std::ranges::any_of(value, is_lower) && !value.contains('_');

  return clues.place > Place::prose || value.size() >= shortest_key || !is_identifier(value) ||
         jumbled || std::ranges::any_of(value, is_digit);
}

bool accepts_mixed(std::string_view value, const Clues& clues) {
  const bool has_digit = std::ranges::any_of(value, is_digit);
  if (clues.place == Place::env) {
    return true;
  }
  if (is_constant_name(value) || (clues.place == Place::code && is_variable_name(value))) {
    return false;
  }
  if (clues.secrecy == Secrecy::token) {
    return has_digit && value.size() >= shortest_token && clues.place != Place::code &&
           !is_term(value) && (clues.place > Place::prose || !is_variable_name(value));
  }
  if (clues.place > Place::prose) {
    return value.size() >= shortest_password;
  }
  // An exclamation or a question ends many a plain word.
  const bool marked = has_digit || holds_one_of(value, "@#$%^&");
  return marked && !is_term(value) &&
         value.size() >=
             (clues.secrecy == Secrecy::password ? shortest_doubtful_password : shortest_token);
}

bool accepts_words(std::string_view value, const Clues& clues) {
  if (value.size() < shortest_word || clues.place <= Place::prose || is_constant_name(value) ||
      (clues.place < Place::literal && grammar_words.has(value))) {
    return false;
  }
  if (clues.place == Place::env) {
    return clues.secrecy > Secrecy::token || value.size() >= shortest_doubtful_password;
  }
  const bool property = std::ranges::count(value, '.') >= 2 && has_secret_noun(value);
  if (clues.secrecy == Secrecy::token || property || is_caption(value, clues.name)) {
    return false;
  }
  return clues.place == Place::literal || !is_identifier(value) || !has_secret_noun(value);
}

bool accepts_phrase(std::string_view value, const Clues& clues) {
  if (clues.secrecy == Secrecy::token || clues.place == Place::code || value.front() == ' ' ||
      value.back() == ' ' || value.back() == ':' || is_caption(value, clues.name)) {
    return false;
  }
  const bool grammar = any_word(value, [](const Word& word) { return grammar_words.has(word); });
  if (clues.place < Place::literal) {
    return !grammar && clues.secrecy == Secrecy::password && !has_secret_noun(value) &&
           std::ranges::count(value, ' ') >= 2;
  }
  return !is_upper(value.front()) || !(grammar || has_secret_noun(value));
}

bool accepts_number(std::string_view value, const Clues& clues) {
  return clues.place >= (clues.secrecy == Secrecy::password ? Place::prose : Place::setting) &&
         value.size() >=
             (clues.secrecy > Secrecy::token ? shortest_doubtful_password : shortest_numeric_token);
}

/// `PBKDF2WithHmacSHA256` as Java names it, or the algorithm that begins an SSH public key.
bool is_algorithm(std::string_view value) {
  return Cursor(value).at_any({"PBEWith", "PBKDF2With", "HmacSHA", "HmacPBE", "AAAAB3NzaC1",
                               "AAAAC3NzaC1", "AAAAE2VjZHNh"});
}

/// `text-2.0.2-...`: a package's name and version, before the hash of its build.
bool is_package_id(std::string_view value) {
  const Cursor point = Cursor(value).first_ahead(".").value_or(Cursor(value));
  const Cursor major = point.back_over(is_digit, 4);
  const Cursor end = point.past([](char c) { return is_digit(c) || c == '.'; });
  return major < point && major.follows("-") && end > point + 1 && end.at('-');
}

/// Alphabets, patterns, escaped text, algorithms, licences, markup and minified code,
/// which pass for secrets under names that fit.
bool is_notation(std::string_view value, const Clues& clues) {
  const auto holds_any = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return value.contains(part); });
  };
  if (holds_any({"a-z", "A-Z", "0-9", "\\w", "\\x", "\\d"}) && value.contains('[') &&
      value.contains(']')) {
    return true;
  }
  if (is_algorithm(value) || (value.starts_with("\\u") && is_hex(char_at(value, 2)))) {
    return true;
  }
  if (clues.secrecy <= Secrecy::token &&
      (holds_any({"ABCDEFGHIJ", "-or-later", "-clause", "-Clause"}) || is_package_id(value) ||
       Cursor(value).past_any({"L", "A"}).at_any({"GPL-", "GPLv"}))) {
    return true;
  }
  return clues.place <= Place::prose &&
         (value.ends_with("\\&") ||
          holds_any({"\\f", "\\s-1", "\\-", "\\u", "&#", "](http", "}),", "}},", "=function("}));
}

bool accepts(std::string_view value, const Clues& clues) {
  const Shape shape = shape_of(value);
  // A generated parser lists its tokens' names: `[sym_word_token1] = "word_token1"`.
  if ((clues.secrecy == Secrecy::possible && shape != Shape::random) ||
      (clues.secrecy <= Secrecy::token && clues.name.ends_with(value))) {
    return false;
  }
  switch (shape) {
  case Shape::random:
    return accepts_random(value, clues);
  case Shape::mixed:
    return accepts_mixed(value, clues);
  case Shape::words:
    return accepts_words(value, clues);
  case Shape::phrase:
    return accepts_phrase(value, clues);
  case Shape::number:
    return accepts_number(value, clues);
  case Shape::other:
    break;
  }
  return false;
}

/// Whether the name alone makes the value a secret, unless the closed list holds it.
bool is_labelled_password(const Clues& clues) {
  return clues.secrecy == Secrecy::password && clues.place >= Place::setting;
}

/// Whether a quoted string that ends at `end` is all of a line's value. A password may only begin
/// with something in quotes.
bool ends_value(Cursor end, Place place) {
  const Cursor next = end.past([](char c) { return is_one_of(c, ",;)]}/>"); }, longest_keyword);
  if (next == end && end.at(' ')) {
    return place != Place::setting || !is_alnum(end.peek(1));
  }
  return !is_graphic(next.peek()) || next.at_break() || next.at("</") || read_markup(next) ||
         (next > end && next.at('"'));
}

}  // namespace

bool is_caption(std::string_view value, std::string_view name) {
  if (Word(value).is("secret") && !Word(name).is("secret")) {
    return false;
  }
  return !any_spoken_word(value, [&](const Word& word) {
    return !secret_nouns.has(word) && !caption_words.has(word) &&
           (is_ascii(word.text.back()) || !is_secret_name(word.text)) &&
           !any_word(name, [&](const Word& own) { return own.hash == word.hash; });
  });
}

bool is_made_up(std::string_view words) {
  const bool joined =
      is_upper(char_at(words, 0))
          ? std::ranges::any_of(words.substr(1), is_upper) && std::ranges::any_of(words, is_lower)
          : words.substr(0, words.size() - 1).contains('.');
  return joined && shape_of(words) == Shape::words && !has_secret_noun(words);
}

bool is_secret_value(std::string_view value, const Clues& clues) {
  value = past_false_marker(Cursor(value)).ahead(judged_length);
  if (clues.secrecy == Secrecy::number) {
    return is_personal_number(value, clues.name) ||
           is_secret_value(value, {clues.name, Secrecy::possible, clues.place});
  }
  // A wallet's mnemonic has twelve words or more, and an assembler's has one.
  constexpr int fewest_blanks = 8;
  if (ends_in(clues.name, "mnemonic") &&
      (std::ranges::count(value, ' ') < fewest_blanks || holds_one_of(value, "\".,#"))) {
    return false;
  }
  if (is_labelled_password(clues)) {
    return !is_on_closed_list(value, clues.name);
  }
  return !value.empty() && accepts(value, clues) && !is_notation(value, clues) &&
         !is_reference(value) && !is_placeholder(value) && !is_harmless(value, clues);
}

std::optional<Excerpt> secret_at(Cursor at, Clues clues, Until until) {
  const auto quoted = read_quoted(at);
  const bool fills_line = until == Until::line_end;
  if (quoted && (!fills_line || ends_value(quoted->end, clues.place))) {
    if (clues.place == Place::code || clues.place == Place::setting) {
      clues.place = Place::literal;
    }
    // Between single quotes, a command's argument is no variable unless it is named like one.
    clues.name = clues.name.empty() && at.at('\'') ? "password" : clues.name;
    const bool command = at.at('`') && quoted->content.text().contains(' ');
    return command ? std::nullopt : if_secret(quoted->content, clues);
  }
  // A quote that never closes is text cut short.
  at = past_false_marker(fills_line ? at : at.past_quote());
  const std::string_view head = read_head(at, until).text();
  // In a Chinese sentence, only a number at its end tells a password from the next words.
  if (starts_wide_character(at.peek()) && clues.place <= Place::prose) {
    const Cursor end = at + head.size();
    const bool numbered = end - end.back_over(is_digit, head.size()) >= shortest_password;
    return numbered && clues.secrecy == Secrecy::password ? std::optional(Excerpt{at, end})
                                                          : std::nullopt;
  }
  if (!is_secret_value(head, clues)) {
    return std::nullopt;
  }
  // A reference may hold spaces, as `$(cat file)` does.
  const Cursor enclosed = past_enclosure(at);
  const bool reference =
      enclosed >= at + head.size() && is_on_closed_list(at.until(enclosed), clues.name);
  const bool code = is_labelled_password(clues) ? is_lookup(head, clues.name) : is_expression(head);
  // A query's value ends at `>`, even within `$form->{password}`.
  const bool member = at.at('$') && head.ends_with('-') && at.peek(head.size()) == '>';
  return reference || code || member ? std::nullopt : std::optional(read_bare(at, until));
}

}  // namespace jevcore::secrets
