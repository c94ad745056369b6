// Passwords on command lines.

#include "secrets/decision/shape.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/byte_blocks.hpp"

namespace jevcore::secrets {
namespace {

enum class OptionValue { spaced, joined, login, cookies };

/// Past the one of `flags` that stands at `at`, if any does.
Cursor past_flag(Cursor at, std::string_view flags) {
  while (at.at('-') && !flags.empty()) {
    const std::string_view flag = take_entry(flags);
    const bool one_letter = flag.size() == 2;
    if (at.at(flag) && (one_letter || !is_name(at.peek(flag.size())))) {
      return at + flag.size();
    }
  }
  return at;
}

/// The password of `user:password` or `user%password`.
std::optional<Excerpt> login_password(Cursor at) {
  const auto quoted = read_quoted(at);
  const Excerpt login = quoted ? quoted->content : Excerpt{at, at + judged_length};
  const auto is_user = [](char c) { return is_graphic(c) && c != ':' && c != '%'; };
  const Cursor mark = login.begin.past(is_user, judged_length);
  if (mark >= login.end || !mark.at_one_of(":%")) {
    return std::nullopt;
  }
  const Cursor password = mark + 1;
  // With no password, the user is an API key.
  if (password == login.end || password.past(is_not_space, 1) == password) {
    return if_secret({login.begin, mark}, {{}, Secrecy::token, Place::prose});
  }
  const Clues clues{.place = Place::literal};
  return quoted ? if_secret({password, login.end}, clues) : secret_at(password, clues, Until::line);
}

bool is_port(std::string_view value) {
  constexpr std::size_t longest_port = 5;
  return shape_of(value) == Shape::number && (value.size() <= longest_port || value.contains(':'));
}

std::optional<Excerpt> option_secret(Cursor flag_end, OptionValue kind) {
  const Cursor at = flag_end.past_any({"="}).past_blanks();
  if (at.at('-') ||
      (kind == OptionValue::joined && (at > flag_end + 1 || is_blank(flag_end.peek())))) {
    return std::nullopt;
  }
  if (kind == OptionValue::login) {
    return login_password(at);
  }
  // Joined to the flag, letters alone may be the rest of a longer one: `-kfile`.
  const bool ambiguous = kind == OptionValue::spaced && at == flag_end;
  const auto secret =
      secret_at(at, {.place = ambiguous ? Place::prose : Place::literal}, Until::line);
  // Other programs on the line take a port under the same flag.
  return secret && at > flag_end && is_port(secret->text()) ? std::nullopt : secret;
}

bool ends_command(Cursor at) {
  if (at.at('\n')) {
    // Each shell has its own mark for a line that goes on.
    return !(at.follows("\r") ? at - 1 : at).follows_one_of("\\^`");
  }
  return at.at_end() ||
         (is_blank(at.peek()) && (at.follows(";") || (at + 1).at_any({"| ", "&& ", "|| "})));
}

/// The next place where a flag may begin or the command end. A minified line has few.
Cursor next_gap(Cursor at) {
  return first_marked(at, at + at.ahead().size(),
                      [](std::string_view rest) { return bits_of(block_at(rest, 0) <= ' '); });
}

/// Reads to the end of the command, or to its first secret.
Cursor find_option(Search& search, const Rule& rule, Excerpt program, OptionValue kind) {
  Cursor at = program.end.past(is_name, longest_keyword);
  if (!program.begin.starts_word() || !is_blank(at.peek())) {
    return nothing_read;
  }
  for (; !ends_command(at); at = next_gap(at + 1)) {
    const Cursor flag = at + 1;
    const Cursor flag_end = is_blank(at.peek()) ? past_flag(flag, rule.pattern) : flag;
    if (flag_end == flag) {
      continue;
    }
    if (kind == OptionValue::cookies) {
      return std::max(at, add_cookies(search, rule, flag_end.past_blanks().past_quote()));
    }
    if (const auto secret = option_secret(flag_end, kind)) {
      return search.add(rule, secret);
    }
  }
  return at;
}

/// The value after a flag in an argument vector: `"--token", "value"`.
std::optional<Excerpt> next_argument_secret(const Label& label) {
  const Cursor at = label.next.past_any({","}).past_space().past_any({"default="});
  const auto quoted = read_quoted(at);
  if (!quoted || quoted->content.begin.at('-')) {
    return std::nullopt;
  }
  const std::string_view value = quoted->content.text();
  const bool data = label.secrecy == Secrecy::password && value.size() >= longest_vague_name &&
                    !value.contains(' ') && !is_secret_name(value);
  return if_secret(quoted->content, label.clues(data ? Place::literal : Place::prose));
}

/// Help text follows a flag with a name in capitals, or with a description.
bool could_be_help_text(const Label& label, Cursor at, bool joined) {
  const Excerpt word = read_head(at, Until::field);
  const bool last = word.end.ends_line() || word.end.past_blanks().at_one_of("-\\|&>;\"'");
  const bool capitals = !word.empty() && std::ranges::none_of(word.text(), is_lower) &&
                        shape_of(word.text()) == Shape::words &&
                        (label.secrecy != Secrecy::password || is_caption(word.text(), label.name));
  // In "-keypass and -new" the word joins two flags, in any language.
  const bool conjunction = !joined && ((word.size() <= 3 && word.end.at(" -")) || at.at("\\u"));
  return at > label.closed + 1 ||
         (!at.at_quote() && (conjunction || capitals || !(last || joined)));
}

}  // namespace

Cursor find_password_option(Search& search, const Rule& rule, Excerpt trigger) {
  return find_option(search, rule, trigger, OptionValue::spaced);
}

Cursor find_joined_option(Search& search, const Rule& rule, Excerpt trigger) {
  return find_option(search, rule, trigger, OptionValue::joined);
}

Cursor find_cookie_option(Search& search, const Rule& rule, Excerpt trigger) {
  return find_option(search, rule, trigger, OptionValue::cookies);
}

Cursor find_login_option(Search& search, const Rule& rule, Excerpt trigger) {
  return find_option(search, rule, trigger, OptionValue::login);
}

Cursor find_piped_password(Search& search, const Rule& rule, Excerpt trigger) {
  const auto echo = trigger.begin.last_behind("echo ", trigger.begin.line_before().size());
  if (echo && echo->until(trigger.begin).contains('|')) {
    const Cursor at = echo->past_any({"echo -n ", "echo -e ", "echo "});
    search.add(rule, equals_any_case(trigger.text(), "chpasswd")
                         ? login_password(at)
                         : secret_at(at, {.place = Place::literal}, Until::line));
  }
  return nothing_read;
}

Cursor find_piped_literal(Search& search, const Rule& rule, Excerpt trigger) {
  const std::size_t quote = trigger.begin.line_before().find_first_of("\"'");
  if (quote != std::string_view::npos && trigger.begin.follows("| ")) {
    search.add(rule, secret_at(trigger.begin.line_start() + quote, {.place = Place::literal},
                               Until::line));
  }
  return nothing_read;
}

Cursor find_flag(Search& search, const Rule& rule, const Label& label) {
  /// Enough of a word to tell a random value that begins with a dash from another flag.
  constexpr std::size_t sample_length = 12;
  if (!label.flag) {
    return nothing_read;
  }
  if (label.quoted) {
    return search.add(rule, next_argument_secret(label));
  }
  const bool joined = label.closed.at('=');
  Cursor at = joined ? label.closed + 1 : label.next;
  at = at.at("\\\n") ? (at + 1).past_space() : at;
  // The next item of a YAML list of arguments.
  if (Cursor item = at.past_space(); item > at && item.take({"- "})) {
    return item.past_quote().at('-')
               ? nothing_read
               : search.add(rule, secret_at(item, label.clues(Place::prose), Until::line));
  }
  if (at == label.closed || (at.at('-') && !joined && !looks_random(at.ahead(sample_length)))) {
    return nothing_read;
  }
  const Place place = could_be_help_text(label, at, joined) ? Place::prose : Place::setting;
  const auto secret = secret_at(at, label.clues(place), Until::field);
  return secret || !joined ? search.add(rule, secret) : at;
}

}  // namespace jevcore::secrets
