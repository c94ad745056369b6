#include "secrets/verdict.hpp"

#include "secrets/shape.hpp"
#include "secrets/words.hpp"

namespace jevcore::secrets {
namespace {

constexpr WordSet secret_nouns(
    "password passwd pass pwd pw passphrase secret token key apikey auth authorization credential "
    "credentials creds cookie cookies");

/// Words of captions, messages and variables' names, which people do not choose as passwords.
constexpr WordSet caption_words(
    "the a an to of for is are be in or and if not your you this that with must enter new old "
    "current confirm invalid incorrect wrong required missing expired reset change forgot user "
    "username api access client x www proxy set get id name value input field type bearer basic "
    "refresh private public session auth data arg args config options env none");

/// Words that a description has and a passphrase seldom does.
constexpr WordSet grammar_words(
    "the a an to of for is are was be been in on or and if not no your you this that with must "
    "should will can used use from by as at it when optional required string str please see none");

bool has_secret_noun(std::string_view value) {
  return any_word(value, [](const Word& word) { return secret_nouns.has(word); });
}

/// Whether `value` only repeats its name, as `"Confirm password"` and `"access_token"` do.
bool is_caption(std::string_view value, std::string_view name) {
  if (Word(value).is("secret") && !Word(name).is("secret")) {
    return false;
  }
  return !any_word(value, [&](const Word& word) {
    return !secret_nouns.has(word) && !caption_words.has(word) &&
           !any_word(name, [&](const Word& own) { return own.hash == word.hash; });
  });
}

bool is_identifier(std::string_view value) {
  return !is_digit(value.front()) && std::ranges::all_of(value, is_word);
}

/// `SHA256`, `utf-8`, `8-character`: what is said about passwords, with a digit in it.
bool is_term(std::string_view value) {
  static constexpr WordSet terms(
      "sha md aes des rsa pbkdf argon base utf latin iso rfc pkcs oauth http ipv tls ssl bit bits "
      "byte bytes char chars character characters digit digits day days hours minutes cve ed hs "
      "rs uint int krb socks");
  return std::ranges::all_of(value, is_name) &&
         any_word(value, [](const Word& word) { return terms.has(word); });
}

/// Variables are numbered with one digit or after a size, and passwords with more.
bool is_variable_name(std::string_view value) {
  const std::size_t digits = value.size() - 1 - value.find_last_not_of("0123456789");
  if (digits == 1 && value[value.size() - 2] == '$') {
    return true;
  }
  return is_identifier(value) &&
         (digits < 2 || is_term(value) || value.ends_with("32") || value.ends_with("64"));
}

/// `DB_PASSWORD` as a value names a variable or a constant.
bool is_constant_name(std::string_view value) {
  return value.contains('_') && is_identifier(value) && std::ranges::none_of(value, is_lower);
}

bool accepts_random(std::string_view value, const Claim& claim) {
  // Cipher suites.
  if (value.contains('-') && std::ranges::none_of(value, is_lower) && is_term(value)) {
    return false;
  }
  if (claim.secrecy == Secrecy::possible) {
    const auto is_encoded = [](char c) { return is_base64(c) || is_one_of(c, "_-.%:~"); };
    const bool uuid = value.size() == 36 && value[8] == '-' && value[13] == '-';
    const bool described = claim.place == Place::env || claim.name.size() > 4;
    if (std::ranges::all_of(value, is_encoded)) {
      return value.size() >= 16 && (described || !uuid);
    }
    return value.size() >= 16 && described && claim.place > Place::prose && !value.contains('\\');
  }
  // Terse identifiers look random too, but seldom hold digits or many capitals as well.
  const bool jumbled = std::ranges::count_if(value, is_upper) >= 3 &&
                       std::ranges::any_of(value, is_lower) && !value.contains('_');

  return claim.place > Place::prose || value.size() >= 16 || !is_identifier(value) || jumbled ||
         std::ranges::any_of(value, is_digit);
}

bool accepts_mixed(std::string_view value, const Claim& claim) {
  const bool has_digit = std::ranges::any_of(value, is_digit);
  if (claim.place == Place::env) {
    return true;
  }
  if (is_constant_name(value) || (claim.place == Place::code && is_variable_name(value))) {
    return false;
  }
  if (claim.secrecy == Secrecy::token) {
    return has_digit && value.size() >= 8 && claim.place != Place::code && !is_term(value) &&
           (claim.place > Place::prose || !is_variable_name(value));
  }
  if (claim.place > Place::prose) {
    return value.size() >= 4;
  }
  // An exclamation or a question ends many a plain word.
  const bool marked = has_digit || value.find_first_of("@#$%^&") != std::string_view::npos;
  return marked && !is_term(value) &&
         value.size() >= (claim.secrecy == Secrecy::password ? 6U : 8U);
}

bool accepts_words(std::string_view value, const Claim& claim) {
  if (value.size() < 3 || claim.place <= Place::prose || is_constant_name(value)) {
    return false;
  }
  if (claim.place == Place::env) {
    return claim.secrecy > Secrecy::token || value.size() >= 6;
  }
  const bool property = std::ranges::count(value, '.') >= 2 && has_secret_noun(value);
  if (claim.secrecy == Secrecy::token || property || is_caption(value, claim.name)) {
    return false;
  }
  return claim.place == Place::literal || !is_identifier(value) || !has_secret_noun(value);
}

bool accepts_phrase(std::string_view value, const Claim& claim) {
  if (claim.secrecy == Secrecy::token || claim.place == Place::code || value.front() == ' ' ||
      value.back() == ' ' || value.back() == ':' || is_caption(value, claim.name)) {
    return false;
  }
  const bool grammar = any_word(value, [](const Word& word) { return grammar_words.has(word); });
  if (claim.place < Place::literal) {
    return !grammar && claim.secrecy == Secrecy::password && !has_secret_noun(value) &&
           std::ranges::count(value, ' ') >= 2;
  }
  const bool sentence = is_upper(value.front()) && (grammar || has_secret_noun(value));
  if (claim.secrecy != Secrecy::password) {
    return !sentence && !(grammar && has_secret_noun(value));
  }
  return !has_secret_noun(value) || !sentence;
}

bool accepts_number(std::string_view value, const Claim& claim) {
  if (claim.secrecy == Secrecy::password && claim.place > Place::code) {
    return value.size() >= (claim.place == Place::prose ? 6U : 4U);
  }
  return claim.place > Place::prose && value.size() >= (claim.secrecy > Secrecy::token ? 6U : 12U);
}

/// Alphabets, patterns, assembler mnemonics, markup and minified code, which pass for secrets under
/// names that fit.
bool is_notation(std::string_view value, const Claim& claim) {
  if (equals_any_case(behind(claim.name, claim.name.size(), 8), "mnemonic")) {
    return std::ranges::count(value, ' ') < 8;
  }
  const auto holds_any = [&](std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return value.contains(part); });
  };
  if (holds_any({"a-z", "A-Z", "0-9", "\\w", "\\x", "\\d"}) && value.contains('[') &&
      value.contains(']')) {
    return true;
  }
  // A test runner's verdict.
  if (claim.name == "PASS" && value.starts_with("Test")) {
    return true;
  }
  if (claim.secrecy <= Secrecy::token && value.contains("ABCDEFGHIJ")) {
    return true;
  }
  return claim.place <= Place::prose &&
         (value.ends_with("\\&") ||
          holds_any({"\\f", "\\-", "\\u", "&#", "](http", "}),", "}},", "=function("}));
}

bool accepts(std::string_view value, const Claim& claim) {
  const Shape shape = shape_of(value);
  if (claim.secrecy == Secrecy::possible && shape != Shape::random) {
    const bool pin = Word(behind(claim.name, claim.name.size(), 3)).is("pin");
    return pin && value.size() >= 4 && std::ranges::all_of(value, is_digit);
  }
  switch (shape) {
  case Shape::random:
    return accepts_random(value, claim);
  case Shape::mixed:
    return accepts_mixed(value, claim);
  case Shape::words:
    return accepts_words(value, claim);
  case Shape::phrase:
    return accepts_phrase(value, claim);
  case Shape::number:
    return accepts_number(value, claim);
  case Shape::other:
    break;
  }
  return claim.secrecy == Secrecy::password && claim.place >= Place::literal && value.size() >= 6 &&
         std::ranges::any_of(value, is_digit);
}

}  // namespace

bool is_secret_value(std::string_view value, const Claim& claim) {
  value = value.substr(0, judged_length);
  return !value.empty() && accepts(value, claim) && !is_notation(value, claim) &&
         !is_reference(value) && !is_placeholder(value);
}

std::optional<Span> secret_at(std::string_view text, std::size_t at, Claim claim, Until until) {
  if (const auto literal = read_literal(text, at)) {
    if (claim.place == Place::code || claim.place == Place::setting) {
      claim.place = Place::literal;
    }
    const std::string_view content = slice(text, literal->content);
    const bool command = text[at] == '`' && content.contains(' ');
    return !command && is_secret_value(content, claim) ? std::optional(literal->content)
                                                       : std::nullopt;
  }
  // A quote that never closes is text cut short.
  at += quote_length(text, at);
  const std::string_view head = slice(text, read_bare(text, at, until, judged_length));
  if (!is_secret_value(head, claim) || is_expression(head)) {
    return std::nullopt;
  }
  return read_bare(text, at, until);
}

}  // namespace jevcore::secrets
