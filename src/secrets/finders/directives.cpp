// A name and its value with no operator or word between them.

#include "secrets/decision/notation.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// How far before a password its user's name may stand.
constexpr std::size_t longest_login = 160;

/// `machine example.com login ana password ...`, or a line `password ...` below `user ana`.
bool follows_login(const Label& label) {
  static constexpr WordSet keywords("login user username");
  if (label.name != "password") {
    return false;
  }
  const Cursor user =
      label.begin.back_over(is_space, longest_login).back_over(is_graphic, longest_login);
  const Cursor keyword_end = user.back_over(is_blank, longest_login);
  const Cursor keyword = keyword_end.back_over(is_letter, longest_keyword);
  const std::string_view entry = label.begin.behind(longest_login);
  return keywords.has(keyword.until(keyword_end)) &&
         (entry.contains("machine ") || entry.contains("default login") ||
          (label.starts_line() && std::ranges::all_of(keyword.line_before(), is_blank) &&
           read_head(label.next, Until::line).end.ends_line()));
}

/// The password that begins with `word`. More of a netrc's entry may follow it.
std::optional<Excerpt> login_secret(const Label& label, Excerpt word) {
  const Cursor end = std::max(word.end, read_quoted(word.begin).value_or(Quoted{}).end);
  auto secret =
      secret_at(word.begin.stopping_at(end), label.clues(Place::setting), Until::line_end);
  if (secret && secret->end == end) {
    secret->end = end.past(is_not_space);
  }
  return secret;
}

/// Whether a word before the name makes the word after it a value, as `ENV` and `set -gx` do.
bool is_declared(const Label& label) {
  static constexpr WordSet declarers("ENV setenv setx");
  std::string_view rest = label.begin.line_before();
  const std::string_view first = take_word(rest);
  return (declarers.has(first) && Cursor(rest).past_blanks().at_end()) ||
         (first == "set" && rest.starts_with(" -"));
}

/// Whether a quoted value after the name is set by it, as in Gradle's `storePassword '...'` and
/// SQL's `PASSWORD '...'`.
bool is_statement(const Label& label, Cursor value) {
  constexpr std::string_view plain_name = "password";
  // In a sentence, several words in quotes are more likely a message.
  const bool one_word = value.past_quote()
                            .past(is_not_space, judged_length)
                            .back_over([](char c) { return is_one_of(c, ".,;)]}"); })
                            .follows_one_of("\"'");
  return !label.quoted && label.secrecy > Secrecy::token &&
         (label.begin.follows("define ") || label.name == "PASSWORD" ||
          (label.starts_line() && label.name.size() > plain_name.size()) ||
          (equals_any_case(label.name, plain_name) && !is_blank(value.peek(1)) &&
           (one_word || label.begin.last_behind("username ", longest_login))));
}

/// `password john.doe` as a whole line. A plain word makes it a heading or a part of a sentence,
/// unless it is set apart as in a table.
bool is_password_directive(const Label& label, Excerpt word) {
  if (label.quoted || label.begin.at('.') || !word.end.ends_line() || !label.starts_line()) {
    return false;
  }
  const std::string_view bare =
      trimmed(word.text(), [](char c) { return is_one_of(c, ".,;:?!*[]()\"'`"); });
  const auto is_spelling = [](char c) { return is_any_letter(c) || is_one_of(c, "-'"); };
  // After a dash, a capital begins a ticket's subject: "Password - Outlook".
  if (word.begin > label.next) {
    return !names_a_fact(bare) && !is_capitalised_word(bare);
  }
  if (word.begin.follows_any({"  ", "\t", ".. ", "...."})) {
    // Unless it is a pointer's type, or the next title.
    return !word.begin.at('*') && !names_a_fact(bare);
  }
  return !std::ranges::all_of(bare, is_spelling) ||
         (!bare.empty() && std::ranges::any_of(bare.substr(1), is_upper) &&
          std::ranges::any_of(bare, is_lower));
}

/// Whether that line could as well declare a name and its type: `ProxyPassword URLString`.
bool is_declaration(const Label& label, std::string_view value) {
  return reads_as_code(value) ||
         (label.name != "password" && is_identifier(value) && is_made_up(value));
}

/// The second cell of the row `| Password | ... |`.
std::optional<Excerpt> password_cell(const Label& label) {
  const auto is_accessor = [](const Word& word) { return word.is("set") || word.is("get"); };
  const Cursor bar = label.next.past_any({":"}).past_blanks();
  const std::string_view before = bar.at('|') ? label.begin.line_before() : "";
  if (label.secrecy != Secrecy::password || std::ranges::count(before, '|') != 1 ||
      !Cursor(before).past_blanks().at('|') || any_word(label.name, is_accessor)) {
    return std::nullopt;
  }
  const Cursor begin = (bar + 1).past_blanks();
  const Cursor end = begin.past([](char c) { return c != '|' && c != '\n'; }, 2 * judged_length);
  const bool header = (end + 1).past_space().at_any({"|--", "| --", "|:-", "| :-"});
  return end.past_any({"|"}).ends_line() && !header ? std::optional(Excerpt{begin, end})
                                                    : std::nullopt;
}

/// `Password,...` in a sheet of names and values. It may as well be a ticket's category and
/// subject.
std::optional<Excerpt> password_in_next_field(const Label& label) {
  if (label.secrecy != Secrecy::password || !label.starts_line()) {
    return std::nullopt;
  }
  const auto secret = secret_at(label.closed + 1, label.clues(Place::prose), Until::line);
  const bool last = secret && secret->end.past_quote().ends_line() &&
                    !secret->text().contains(label.closed.peek());
  return last ? secret : std::nullopt;
}

/// `|API key|...|`, with no blanks in the row.
std::optional<Excerpt> secret_in_next_cell(const Label& label) {
  if (label.secrecy < Secrecy::token || !label.begin.follows("|")) {
    return std::nullopt;
  }
  const Cursor begin = label.closed + 1;
  const Cursor end =
      begin.past([](char c) { return is_graphic(c) && c != '|'; }, 2 * judged_length);
  return secret_at(begin.stopping_at(end), label.clues(Place::prose), Until::line);
}

/// Past the bar of a two-column table, a dash, or a router's kind of encoding.
Cursor value_begin(const Label& label) {
  return label.secrecy < Secrecy::token
             ? label.next
             : label.next
                   .past_any({"| ", "- ", "– ", "— ", "0 ", "4 ", "5 ", "6 ", "7 ", "8 ", "9 "})
                   .past_blanks();
}

/// Whether the name is one that always has its value after it.
bool is_directive(const Label& label, Cursor value) {
  static constexpr WordSet directives("requirepass masterauth rootpw bindpw auth_pass wpa-psk");
  return (directives.has(label.name) && !value.at("=>")) || is_declared(label);
}

/// The word straight after a name, with nothing to link them.
std::optional<Excerpt> unlinked_secret(const Label& label, Cursor at) {
  // Logs put brackets around a value.
  at = at.at('[') && label.begin.follows("with ") && (at + 1).past(is_alnum, judged_length).at(']')
           ? at + 1
           : at;
  const bool vague = label.name.size() <= longest_vague_name &&
                     label.secrecy == Secrecy::possible && at <= label.closed + 1;
  const bool remark = at.at('(') && (at + 1).past(is_name, judged_length).at(' ');
  // In a table of genetic variants, `PASS` is a verdict, and the next cell lists fields.
  const auto is_key = [](char c) { return is_upper(c) || is_digit(c) || is_one_of(c, "._;"); };
  const bool fields =
      label.name == "PASS" && at.follows("\t") && at.past(is_key, judged_length).at('=');
  const auto secret = vague || remark || fields || (label.quoted && !at.at_quote())
                          ? std::nullopt
                          : spoken_secret(at, label.clues(Place::prose));
  if (!secret) {
    return std::nullopt;
  }
  // Only a password may be less than random.
  const Shape shape = shape_of(secret->text().substr(0, judged_length));
  const bool password = label.secrecy == Secrecy::password || Word(label.name).is("pass");
  return shape == Shape::random || (shape != Shape::number && password) ? secret : std::nullopt;
}

}  // namespace

Cursor find_directive(Search& search, const Rule& rule, const Label& label) {
  if (const auto cell = password_cell(label)) {
    return search.add(rule, secret_at(cell->begin.stopping_at(cell->end),
                                      label.clues(Place::setting), Until::line_end));
  }
  if (label.closed.at('|')) {
    return search.add(rule, secret_in_next_cell(label));
  }
  if (label.closed.at_one_of(",;")) {
    return search.add(rule, password_in_next_field(label));
  }
  if (label.next == label.closed || label.unspaced || label.flag || label.begin.follows("/") ||
      (label.secrecy < Secrecy::token && label.next.at('-'))) {
    return nothing_read;
  }
  const Cursor at = value_begin(label);
  const bool quoted = at.at_quote();
  const bool directive = is_directive(label, at);
  if (label.secrecy == Secrecy::password) {
    const Excerpt unspaced{at, at.past(is_not_space, 2 * judged_length)};
    if ((directive && label.starts_line()) || is_password_directive(label, unspaced)) {
      const auto secret = secret_at(at, label.clues(Place::setting), Until::line_end);
      return search.add(rule, secret,
                        secret && !directive && !quoted && is_declaration(label, secret->text()));
    }
    if (follows_login(label)) {
      return search.add(rule, login_secret(label, unspaced));
    }
  }
  const Excerpt word = read_head(at, Until::prose);
  const bool prose = std::ranges::all_of(word.text(), is_lower) && word.size() < shortest_key &&
                     !word.end.ends_line();
  if (!quoted && (prose || label.begin.follows("define "))) {
    return nothing_read;
  }
  if ((quoted && is_statement(label, at)) || directive) {
    const bool last = quoted || read_head(at, Until::line).end.ends_line();
    return search.add(
        rule, secret_at(at, label.clues(last ? Place::setting : Place::prose), Until::line));
  }
  const auto secret = unlinked_secret(label, at);
  return search.add(rule, secret, secret && !quoted && reads_as_code(secret->text()));
}

}  // namespace jevcore::secrets
