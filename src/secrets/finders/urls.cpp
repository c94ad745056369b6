// Passwords before the `@` of an address.

#include "secrets/decision/notation.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

constexpr std::string_view host_endings = "/?,'";

constexpr bool is_address_byte(char c) {
  return static_cast<unsigned char>(c) > ' ' && !is_one_of(c, "\"`");
}

/// Manuals write `user:password@host`.
bool is_url_password(std::string_view password) {
  static constexpr WordSet examples("password passwd pass pwd pw token");
  return !examples.has(password) && !password.starts_with('<') &&
         !password.starts_with("password]") && is_secret_value(password, {.place = Place::env});
}

/// The `@` before the host, which is `mark` or a later one. People leave `@`, `/` and `#` unescaped
/// in passwords.
Cursor host_mark(Cursor mark) {
  constexpr std::size_t longest_password_part = 6;
  for (Cursor at = mark; !at.at_end(); ++at) {
    // What has a dot or a port, or is long, is the host, and its path may hold an `@` of its own.
    if (at.at_one_of(host_endings) &&
        (at - mark > longest_password_part || holds_one_of(mark.until(at), ".:"))) {
      break;
    }
    mark = at.at('@') ? at : mark;
  }
  return mark;
}

bool starts_with_port(Cursor at) {
  constexpr std::size_t longest_port = 5;
  const Cursor end = at.past(is_digit, longest_port);
  return end > at + 1 && end.at_one_of(host_endings);
}

/// A token alone in the user's place, as in `https://token@host`.
bool is_token_as_user(std::string_view user) {
  constexpr std::size_t shortest_user_token = 20;
  return user.size() >= shortest_user_token && looks_random(user) && !is_reference(user) &&
         !is_placeholder(user);
}

}  // namespace

Cursor find_url_password(Search& search, const Rule& rule, Excerpt trigger) {
  // The next address ends this one, so none is read twice.
  Cursor end = trigger.end;
  while (is_address_byte(end.peek()) && !end.at(trigger.text())) {
    ++end;
  }
  const Cursor address = trigger.end.stopping_at(end);
  const auto first_mark = address.first_ahead("@");
  if (!first_mark) {
    return nothing_read;
  }
  const Cursor colon = address.past([](char c) { return !is_one_of(c, ":/?#"); });
  const auto mark = colon.at(':') ? colon.first_ahead("@") : std::nullopt;
  if (!mark) {
    const Excerpt user{address, *first_mark};
    return user.end < colon && is_token_as_user(user.text()) ? search.add(rule, user)
                                                             : nothing_read;
  }
  const Excerpt password{colon + 1, host_mark(*mark)};
  if (password.empty() || password.text() == "x-oauth-basic") {
    const Excerpt user{address, colon};
    return looks_random(user.text()) ? search.add(rule, user) : nothing_read;
  }
  if (!starts_with_port(password.begin) && !address.at('[') && is_url_password(password.text())) {
    search.add(rule, password);
  }
  return nothing_read;
}

Cursor find_dsn_password(Search& search, const Rule& rule, Excerpt trigger) {
  const Cursor user = trigger.begin.back_over([](char c) { return !is_blank(c) && !is_quote(c); },
                                              trigger.begin.line_before().size());
  const auto colon = user.first_ahead(":", trigger.begin - user);
  if (!colon || colon->at("://")) {
    return nothing_read;
  }
  const Excerpt password{*colon + 1, trigger.begin};
  return is_url_password(password.text()) ? search.add(rule, password) : nothing_read;
}

}  // namespace jevcore::secrets
