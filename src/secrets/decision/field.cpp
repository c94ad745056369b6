#include "secrets/decision/field.hpp"

#include "secrets/decision/closed_list.hpp"
#include "secrets/decision/clues.hpp"
#include "secrets/decision/harmless.hpp"
#include "secrets/decision/notation.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/decision/vocabulary.hpp"

namespace jevcore::secrets {
namespace {

/// `null`, `<your key>`, a path. This is stricter than the test for text, where a value may be
/// code.
bool stands_for_secret(std::string_view value) {
  const bool enclosed = Cursor(value).at_any({"${", "{{", "$(", "<"}) && !is_alnum(value.back());
  const bool location = std::ranges::count(value, '/') >= 2;
  return is_empty_word(value) ||
         ((enclosed || location) && value.size() <= judged_length && !has_random_part(value) &&
          (is_reference(value) || is_placeholder(value)));
}

/// `A-1023`, as on a ticket.
bool is_serial_number(std::string_view value) {
  constexpr std::size_t most_letters = 3;
  constexpr std::size_t most_digits = 5;
  const Cursor dash = Cursor(value).past(is_upper, most_letters);
  return dash.at('-') && (dash + 1).past(is_digit, most_digits).at_end();
}

/// A count, a tick or a symbol such as `USDC`, and under a weak name also a short word or two.
bool is_too_short(std::string_view value, std::string_view name, Secrecy secrecy) {
  constexpr std::size_t longest_count = 3;
  constexpr std::size_t longest_symbol = 5;
  constexpr std::size_t longest_plain_word = 7;
  const bool weak = secrecy == Secrecy::token;
  const bool number = value.find_first_not_of("-.0123456789") == std::string_view::npos;
  if (number || std::ranges::none_of(value, is_alnum)) {
    return value.size() <= (weak ? longest_symbol : longest_count);
  }
  if (!weak) {
    // `RN`, `E401` and `v2` are too short to have been generated.
    const bool symbol =
        std::ranges::none_of(value, is_lower) || (value.starts_with('v') && is_digit(value.back()));
    return symbol && value.size() <= longest_symbol;
  }
  if (ends_in(name, "pass")) {
    return value.size() <= longest_count || ticket_words.has(value) || is_serial_number(value);
  }
  if (is_serial_number(value) || is_capitalised_word(value)) {
    return true;
  }
  // Two plain words are a name, unless the first is a scheme such as `Bearer`.
  if (const Cursor blank = Cursor(value).past(is_letter);
      blank.at(' ') && (blank + 1).past(is_lower, judged_length).at_end()) {
    return !method_words.has(value.substr(0, blank.offset()));
  }
  const bool word = std::ranges::none_of(value, is_digit) || is_term(value);
  return value.size() <= (word ? longest_plain_word : longest_symbol);
}

/// `"token": "Token"`, as in a form's captions.
bool repeats_name(std::string_view value, std::string_view name) {
  return shape_of(value) == Shape::words && is_caption(value, name) &&
         any_word(value, [](const Word& word) { return secret_nouns.has(word); });
}

}  // namespace

Field Field::secret_data() {
  Field data("data", Secrecy::credential);
  data.relation_ = Relation::holder;
  return data;
}

Field Field::member(std::string_view name) const {
  static constexpr WordSet holders("value val data raw text code default current old new plain");
  const Secrecy own = field_secrecy(name);
  if (secrecy_ < Secrecy::token) {
    return {name, own};
  }
  if (own == Secrecy::number && secrecy_ != Secrecy::password) {
    return {name, own};
  }
  if (own >= Secrecy::token) {
    return {name, std::max(own, secrecy_)};
  }
  Field inner(name_, secrecy_);
  // A package may be called `passwd`, and says which licence it has.
  if (relation_ != Relation::holder && (own == Secrecy::none || name == "license") &&
      !holders.has(name)) {
    if (names_a_fact(name) || name == "license") {
      inner.relation_ = Relation::fact;
    } else if (secrecy_ == Secrecy::token) {
      inner.relation_ = Relation::inside;
    }
  }
  return inner;
}

Field Field::second_of_pair() const {
  const bool login =
      secrecy_ == Secrecy::token && relation_ == Relation::named && ends_in(name_, "auth");
  return login ? Field("credentials", Secrecy::credential) : *this;
}

bool Field::has_secret_key(std::string_view key) const {
  return secrecy_ >= Secrecy::token &&
         is_secret_value(key, {{}, Secrecy::possible, Place::literal});
}

bool Field::is_secret(std::string_view value) const {
  if (secrecy_ == Secrecy::none || value.empty()) {
    return false;
  }
  if (relation_ == Relation::fact) {
    const Secrecy doubt = looks_random(value) ? Secrecy::token : Secrecy::possible;
    return secrecy_ > Secrecy::token && is_secret_value(value, {name_, doubt, Place::literal});
  }
  // `password_rating` is about a password, and `password_billing` holds one.
  const bool doubtful = secrecy_ == Secrecy::token &&
                        any_word(name_, [](const Word& word) { return word.is("password"); });
  if (secrecy_ < Secrecy::token || relation_ == Relation::inside || doubtful) {
    return is_secret_value(value, {name_, secrecy_, Place::literal});
  }
  if (secrecy_ == Secrecy::password) {
    return !is_on_closed_list(value, name_);
  }
  // However short, `sid=abc` is a cookie.
  if (value.find('=') < value.size() - 1 &&
      (ends_in(name_, "cookie") || ends_in(name_, "cookies"))) {
    return !is_on_closed_list(value, name_) &&
           !is_on_closed_list(value.substr(value.find('=') + 1), name_);
  }
  return !is_too_short(value, name_, secrecy_) && !stands_for_secret(value) &&
         !is_harmless(value, {name_, secrecy_, Place::literal}) && !repeats_name(value, name_);
}

}  // namespace jevcore::secrets
