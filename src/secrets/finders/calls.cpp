// Secrets passed as arguments in code.

#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// Of a function or a variable, with its object.
constexpr std::size_t longest_callee = 28;
constexpr std::size_t longest_argument_name = 48;

bool has_setter(std::string_view code) {
  static constexpr WordSet setters(
      "set with define put env environ putenv setenv getenv setopt property");
  return any_word(code, [](const Word& word) { return setters.has(word); });
}

/// The string at `at`, if it is a secret and a whole argument.
std::optional<Excerpt> argument_secret(Cursor at, const Clues& clues) {
  const auto quoted = read_quoted(at.past_space().past_any({"default="}));
  const bool whole =
      quoted && (quoted->end.past_space().at_one_of("),.") || quoted->end.ends_line());
  return whole ? if_secret(quoted->content, clues) : std::nullopt;
}

/// Whether a function's name speaks of a password, as `passwordEncoder.encode` does.
bool handles_password(const Label& label) {
  return label.secrecy == Secrecy::password ||
         any_word(label.name, [](const Word& word) { return word.is("password"); });
}

/// `setPassword("...")`, Gradle's `password.set("...")`, and libcurl's
/// `setopt(curl, CURLOPT_PASSWORD, "...")`.
std::optional<Excerpt> secret_after_bare_name(const Label& label) {
  Cursor at = label.closed;
  if (at.take({"("})) {
    const bool sets = has_setter(label.name) || ends_in(label.name, ".password") ||
                      label.name.ends_with(".equals") || label.name == "password";
    const auto secret = argument_secret(at, label.clues(sets ? Place::literal : Place::code));
    return secret || !handles_password(label) ? secret
                                              : argument_secret(at, {.place = Place::prose});
  }
  if (at.take({".set("})) {
    return argument_secret(at, label.clues(Place::literal));
  }
  const bool option =
      is_upper(label.name.back()) && label.next.at(',') && has_setter(label.begin.line_before());
  return option ? argument_secret(label.next + 1, label.clues(Place::literal)) : std::nullopt;
}

/// `getenv("TOKEN") or "..."`, Ruby's `fetch("TOKEN") { "..." }`, and a browser test's
/// `field("password").fill("...")`.
std::optional<Excerpt> secret_after_lookup(const Label& label) {
  if (Cursor at = label.next + 1; at.take({".fill(", ".type(", ".send_keys(", ".sendKeys("})) {
    return argument_secret(at, label.clues(Place::literal));
  }
  const Cursor sign = (label.next + 1).past_blanks();
  const Cursor at = sign.past_any({"or", "??", "?:", "||", "{ "}).past_blanks();
  return at > sign && at.at_quote() ? secret_at(at, label.clues(Place::code), Until::field)
                                    : std::nullopt;
}

bool is_mail_address(std::string_view text) {
  const Cursor domain = Cursor(text).past([](char c) { return c != '@'; }) + 1;
  return domain.ahead().contains('.') &&
         domain.past([](char c) { return is_lower(c) || is_one_of(c, ".-"); }).at_end();
}

/// `put("password", "...")`.
std::optional<Excerpt> secret_after_quoted_name(const Label& label) {
  const Cursor quote = label.begin - 1;
  const Cursor value = label.next + 1;
  const std::string_view call = label.begin.behind(longest_callee);
  // Gradle's calls need no parentheses: `property "sonar.login", "..."`.
  const bool first = quote.behind(2).contains('(') || quote.follows("property ");
  if (!first) {
    // In a list of names the next is only another name.
    const bool listed = call.contains('\n') || quote.behind(3).contains(',');
    return listed ? std::nullopt : argument_secret(value, label.clues(Place::code));
  }
  const auto secret =
      argument_secret(value, label.clues(has_setter(call) ? Place::literal : Place::code));
  if (secret || label.secrecy <= Secrecy::token) {
    return secret;
  }
  const auto word = argument_secret(value, label.clues(Place::prose));
  return word && !word->text().contains(' ') ? word : std::nullopt;
}

}  // namespace

Cursor find_argument(Search& search, const Rule& rule, const Label& label) {
  if (!label.quoted) {
    const Cursor end = search.add(rule, secret_after_bare_name(label));
    if (label.closed.at('(') && handles_password(label)) {
      find_login_call(search, rule, {label.begin, label.closed + 1});
    }
    return end;
  }
  if (label.next.at(')')) {
    return search.add(rule, secret_after_lookup(label));
  }
  return label.next.at(',') ? search.add(rule, secret_after_quoted_name(label)) : nothing_read;
}

Cursor find_login_call(Search& search, const Rule& rule, Excerpt trigger) {
  // The password is the last string that could be one. It is never the first argument, and the
  // fourth is a database's name if an earlier one fits.
  constexpr int fourth = 3;
  std::optional<Excerpt> password;
  Cursor at = trigger.end;
  for (int argument = 0; argument <= fourth; ++argument) {
    at = at.past_space();
    const auto quoted = read_quoted(at);
    const std::string_view string = quoted ? quoted->content.text() : "";
    const bool user = quoted && quoted->end.at(',') && is_mail_address(string);
    if (quoted && argument > 0 && (argument < fourth || !password) && !user &&
        !string.contains(' ') && is_secret_value(string, {.place = Place::prose})) {
      password = quoted->content;
    }
    at = (quoted ? quoted->end : at.past(is_name, longest_argument_name)).past_space();
    if (!at.take({","})) {
      break;
    }
  }
  return search.add(rule, password);
}

}  // namespace jevcore::secrets
