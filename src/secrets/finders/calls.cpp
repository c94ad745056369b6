// Secrets passed as arguments in code.

#include "secrets/finders/finders.hpp"
#include "secrets/label.hpp"
#include "secrets/search.hpp"
#include "secrets/shape.hpp"
#include "secrets/words.hpp"

namespace jevcore::secrets {
namespace {

/// The literal at `at`, if it is a secret and the call's last argument or nearly so.
std::optional<Span> argument_secret(std::string_view text, std::size_t at, const Claim& claim) {
  const auto literal = read_literal(text, skip_space(text, at));
  if (!literal || !is_one_of(char_at(text, skip_space(text, literal->end)), "),.")) {
    return std::nullopt;
  }
  return is_secret_value(slice(text, literal->content), claim) ? std::optional(literal->content)
                                                               : std::nullopt;
}

}  // namespace

std::size_t find_argument(Search& search, const Rule& rule, const Label& label) {
  static constexpr WordSet setters("set with define put putenv setenv getenv");
  const auto is_setter = [](const Word& word) { return setters.has(word); };
  const std::string_view text = search.text();
  if (!label.quoted && char_at(text, label.closed) == '(') {
    const Place place = any_word(label.name, is_setter) ? Place::literal : Place::code;
    return search.add(rule, argument_secret(text, label.closed + 1, label.claim(place)));
  }
  if (!label.quoted) {
    return 0;
  }
  // A default after a lookup: getenv("TOKEN") or "...".
  if (char_at(text, label.next) == ')') {
    const std::size_t sign = skip_blanks(text, label.next + 1);
    const std::size_t at =
        skip_blanks(text, sign + length_of_any(text, sign, {"or", "??", "?:", "||"}));
    const bool found = at > sign && quote_length(text, at) > 0;
    return found ? search.add(rule, secret_at(text, at, label.claim(Place::code), Until::field))
                 : 0;
  }
  if (char_at(text, label.next) != ',') {
    return 0;
  }
  // In a list of names the next is only another name.
  const std::string_view call = behind(text, label.span.begin, 28);
  const bool first = call.size() >= 3 && behind(call, call.size() - 1, 2).contains('(');
  const Place place = first && any_word(call, is_setter) ? Place::literal : Place::code;
  const auto secret = argument_secret(text, label.next + 1, label.claim(place));
  if (!first) {
    const bool listed = call.contains('\n') || behind(call, call.size() - 1, 3).contains(',');
    return listed ? 0 : search.add(rule, secret);
  }
  if (secret || label.secrecy <= Secrecy::token) {
    return search.add(rule, secret);
  }
  const auto mixed = argument_secret(text, label.next + 1, label.claim(Place::prose));
  return mixed && !slice(text, *mixed).contains(' ') ? search.add(rule, mixed) : 0;
}

std::size_t find_login_call(Search& search, const Rule& rule, Span trigger) {
  const std::string_view text = search.text();
  // The password is the last literal that could be one, and at least the second argument.
  std::optional<Span> last;
  std::size_t at = trigger.end;
  for (int argument = 0; argument < 4; ++argument) {
    at = skip_space(text, at);
    const auto literal = read_literal(text, at);
    const std::string_view value = literal ? slice(text, literal->content) : "";
    if (literal && argument > 0 && (argument < 3 || !last) && !value.contains(' ') &&
        is_secret_value(value, {.place = Place::prose})) {
      last = literal->content;
    }
    at = skip_space(text, literal ? literal->end : skip_while(text, at, is_name, 48));
    if (char_at(text, at++) != ',') {
      break;
    }
  }
  return search.add(rule, last);
}

}  // namespace jevcore::secrets
