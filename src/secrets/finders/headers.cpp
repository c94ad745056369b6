// HTTP's credentials: authorization schemes and cookies.

#include "secrets/decision/shape.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"
#include "secrets/views/base64.hpp"

namespace jevcore::secrets {
namespace {

constexpr std::size_t longest_scheme = 32;
constexpr std::size_t longest_parameter_name = 24;
constexpr std::size_t longest_cookie_name = 96;

/// Where a header's value begins, in a message, a map or a call.
std::optional<Cursor> header_value(const Label& label) {
  const Cursor at = label.next.past_any({"=>", ":", "=", ",", "："});
  if (at == label.next && !at.at_quote() && !label.flag) {
    return std::nullopt;
  }
  return at.past_blanks().past_any({"["}).past_quote();
}

/// Whether base64 `text` decodes to `user:password`.
bool encodes_login(std::string_view text) {
  constexpr std::size_t group = 4;
  if (text.size() % group != 0) {
    return false;
  }
  const std::string decoded = decode_base64(text);
  return is_printable(decoded) && decoded.contains(':');
}

/// The word after a scheme's name.
Excerpt credential_after(Cursor scheme_end, std::size_t limit = Cursor::unlimited) {
  const auto is_credential = [](char c) { return is_base64(c) || is_one_of(c, "_-.~%:|!"); };
  const Cursor begin = scheme_end.past_any({"%20", "+"}).past_blanks();
  const Cursor end = begin > scheme_end ? begin.past(is_credential, limit) : begin;
  return {begin, end.back_over([](char c) { return is_one_of(c, ".:!"); }, end - begin)};
}

}  // namespace

Cursor find_bearer(Search& search, const Rule& rule, Excerpt trigger) {
  const std::string_view head = credential_after(trigger.end, judged_length).text();
  const bool found =
      trigger.begin.starts_word() && is_secret_value(head, {{}, Secrecy::token, Place::prose});
  return found ? search.add(rule, credential_after(trigger.end)) : nothing_read;
}

Cursor find_basic(Search& search, const Rule& rule, Excerpt trigger) {
  const std::string_view head = credential_after(trigger.end, judged_length).text();
  const bool found = trigger.begin.starts_word() && std::ranges::all_of(head, is_base64) &&
                     (encodes_login(head) || (head.size() >= shortest_key && looks_random(head)));
  return found ? search.add(rule, credential_after(trigger.end)) : nothing_read;
}

Cursor find_authorization(Search& search, const Rule& rule, const Label& label) {
  static constexpr WordSet schemes(
      "bearer basic token digest negotiate ntlm oauth bot apikey api-key key ssws splunk dpop jwt");
  const bool generated = label.secrecy == Secrecy::token || label.secrecy == Secrecy::credential;
  const auto at = generated ? header_value(label) : std::nullopt;
  if (!at) {
    return nothing_read;
  }
  const Cursor scheme_end = at->past(is_name, longest_scheme);
  const std::string_view scheme = at->until(scheme_end);
  const bool header = ends_in(label.name, "authorization");
  if (scheme.empty() || !scheme_end.at(' ') ||
      (!schemes.has(scheme) && (!header || looks_random(scheme)))) {
    return nothing_read;
  }
  const Cursor value = scheme_end.past_blanks();
  const Excerpt head = read_head(value, Until::field);
  // Parameters such as `Signature=` have names of their own.
  const Cursor sign = value.past(is_word, longest_parameter_name);
  if ((sign.at('=') && sign < head.end && !(sign + 1).at_one_of("= \n")) || value.at_quote()) {
    return scheme_end;
  }
  const bool last = head.end.ends_line() || head.end.at_quote();
  const Place place = header && last && schemes.has(scheme) ? Place::setting : Place::prose;
  const auto secret = secret_at(value, {label.name, Secrecy::credential, place}, Until::field);
  return std::max(scheme_end, search.add(rule, secret));
}

Cursor find_cookies(Search& search, const Rule& rule, const Label& label) {
  const bool cookies = ends_in(label.name, "cookie") || ends_in(label.name, "cookies");
  const auto at = cookies ? header_value(label) : std::nullopt;
  // Straight after `=` comes code, not a header.
  return at && !at->follows("=") ? add_cookies(search, rule, *at) : nothing_read;
}

Cursor add_cookies(Search& search, const Rule& rule, Cursor at) {
  static constexpr WordSet attributes("path domain expires max-age samesite priority version");
  const auto is_octet = [](char c) { return is_graphic(c) && !is_one_of(c, ";\"'\\`"); };
  for (Cursor read = nothing_read;; at = at.past_blanks()) {
    const Cursor equals = at.past(is_name, longest_cookie_name);
    if (equals == at || !equals.at('=') || equals.at("==")) {
      return read;
    }
    const std::string_view name = at.until(equals);
    const Cursor begin = equals.past_any({"=\"", "="});
    read = begin.past(is_octet);
    if (!attributes.has(name)) {
      const Secrecy own = secrecy_of(name);
      const Clues clues{name,
                        own == Secrecy::none ? Secrecy::token : std::max(own, Secrecy::credential),
                        Place::literal};
      search.add(rule, if_secret({begin, read}, clues));
    }
    at = begin.follows("\"") ? read + 1 : read;
    if (!at.take({";"})) {
      return read;
    }
  }
}

}  // namespace jevcore::secrets
