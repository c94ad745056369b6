// `name = value` in all its spellings.

#include "secrets/decision/closed_list.hpp"
#include "secrets/decision/notation.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// Of a type, a function's name, or a YAML anchor or here-document's tag.
constexpr std::size_t longest_decoration = 40;

/// Past a declaration's type, if `=` follows it: `: str`, ` string`, `[32]`.
Cursor past_declared_type(const Label& label) {
  static constexpr WordSet bare_types("string str text varchar as");
  constexpr std::size_t longest_type = 32;
  const Cursor at = label.next;
  if (!at.at_one_of(":[") && !bare_types.has(at.run(is_letter, longest_keyword))) {
    return at;
  }
  const auto is_type = [](char c) { return is_word(c) || is_one_of(c, " []<>&'?|."); };
  const Cursor end = (at + 1).past(is_type, longest_type);
  const bool assigned =
      end.at('=') && (end.follows("]") || (end.follows(" ") && !is_graphic(end.peek(1))));
  // On a password's line, what looks like a type may be the beginning of the password.
  const std::string_view type = (at + 1).until(end);
  const bool doubtful = assigned && label.secrecy == Secrecy::password && at.at(':') &&
                        (end.follows("]") || label.starts_line());
  const bool known =
      doubtful && std::ranges::any_of(type, is_letter) && is_on_closed_list(type, label.name);
  return assigned && (known || !doubtful) ? end : at;
}

/// The operator after the name; empty if there is none.
Excerpt read_operator(const Label& label) {
  const Cursor at = past_declared_type(label);
  // A password may begin with any sign.
  if (label.secrecy == Secrecy::password && label.end.at('=') && is_graphic(label.end.peek(2)) &&
      label.starts_line()) {
    return {at, at + 1};
  }
  // Make's assignments, and appending in PHP and others.
  if (const Cursor end = at.past_any({":::=", "::=", ".=", "+="}); end > at) {
    return {at, end};
  }
  // LDIF puts a second colon before base64, and AsciiDoc before any definition.
  if (label.end.at(":: ") && label.starts_line() && !(at + 2).ends_line()) {
    return {at, at + 2};
  }
  if (is_alnum(at.peek()) || at.at("::") || (at.at(":?") && label.begin.follows("${"))) {
    return {at, at};
  }
  if (const Cursor end = at.past_any({":-", ":="}); end > at && label.begin.follows("{")) {
    return {at, end};
  }
  // A longer operator has a space or a quote beside it; a password may begin with `>`.
  const Cursor end =
      at.past_any({"===", "!==", "==", "!=", "=>", ":=", "?=", "<-", "->", "||=", "||", "??"});
  if (end > at && (is_blank(end.peek()) || end.at_quote() || at > label.closed ||
                   (label.quoted && !at.at(':')))) {
    return {at, end};
  }
  return {at, at.past_any({"=", ":", "：", "＝", "%3D", "%3d", "%3A", "\\u003d"})};
}

/// Whether the quote at `at` ends a string that the name is in, as in `"password=" + value`.
bool closes_string(Cursor at) {
  if (!is_quote(at.peek())) {
    return false;
  }
  return (is_ascii(at.peek(1)) && !is_graphic(at.peek(1))) ||
         ((at + 1).at_one_of("),;+.]}%") &&
          std::ranges::count(at.line_before(), at.peek()) % 2 == 1);
}

/// `name=value` without spaces: the shell, a query, a connection string, or a keyword argument.
ValueSyntax tight_syntax(const Label& label, Cursor value) {
  if (label.begin.follows_one_of("?&")) {
    return {Place::setting, Until::query};
  }
  const Excerpt head = read_head(value, Until::field);
  // Helm parts its settings with commas alone.
  const bool listed = label.name.contains('.') && head.end.at(',') && is_letter(head.end.peek(1));
  const bool argument = head.end.at_one_of(",)") && !listed && is_ascii(value.peek()) &&
                        (!label.starts_line() || std::ranges::all_of(head.text(), is_name));
  const bool own_line = label.starts_line() && !argument;
  if (std::ranges::none_of(label.name, is_lower) && !argument) {
    return {Place::env, own_line && !head.end.at("; ") ? Until::line : Until::field};
  }
  // Logs print objects as code writes calls, where a password's variable is named like one.
  const bool printed = label.secrecy == Secrecy::password && label.begin.follows(" ") &&
                       !label.starts_line() && head.size() > longest_vague_name &&
                       !is_secret_name(head.text());
  if ((argument && !printed) || label.begin.follows("(") || label.is_member()) {
    const bool call = label.begin.follows("(") || label.begin.follows(", ") || label.starts_line();
    return {call ? Place::code : Place::prose, Until::field};
  }
  return {Place::setting, own_line && !head.end.at(';') ? Until::line : Until::field};
}

/// `name: value` and `name = value`: a config line, a log line or code.
ValueSyntax spaced_syntax(const Label& label, bool colon, Cursor value) {
  const Excerpt head = read_head(value, Until::field);
  const Excerpt whole = read_head(value, Until::line);
  const bool punctuated = head.end < whole.end;
  if (!label.starts_line()) {
    return {colon || !(punctuated || label.is_member()) ? Place::prose : Place::code,
            colon ? Until::prose : Until::field};
  }
  if (label.is_member() || (punctuated && std::ranges::all_of(head.text(), is_name))) {
    return {Place::code, Until::field};
  }
  if (!whole.end.ends_line()) {
    return {colon ? Place::prose : Place::code, Until::prose};
  }
  // Python's assignments are indented, and INI's are not. One space is a diff's column.
  const bool indented = is_blank(label.begin.previous()) && label.begin.line_before() != " ";
  return {colon || !indented ? Place::setting : Place::prose, Until::line};
}

ValueSyntax syntax_of(const Label& label, Excerpt sign, Cursor value) {
  const std::string_view spelling = sign.text();
  if (const auto syntax = password_syntax(label, sign, value)) {
    return *syntax;
  }
  if (label.unspaced || spelling == "：") {
    return {Place::setting, Until::prose};
  }
  if (spelling == "::") {
    return {Place::setting, Until::line_end};
  }
  if (spelling.starts_with('%')) {
    return {Place::setting, Until::encoded};
  }
  // A shell's default, and OpenSSL's `-passin pass:`.
  if (label.begin.follows("${") || (label.name == "pass" && value == sign.end && spelling == ":")) {
    return {Place::env, Until::field};
  }
  if (spelling == "=" && sign.begin == label.closed && !label.quoted && value == sign.end) {
    return tight_syntax(label, value);
  }
  const bool makefile = (spelling.ends_with(":=") || spelling == "?=" || spelling == "+=") &&
                        std::ranges::none_of(label.name, is_lower);
  if (makefile) {
    return spaced_syntax(label, false, value);
  }
  if (label.quoted || (spelling != "=" && spelling != ":")) {
    return {spelling == "->" || spelling == ":" ? Place::prose : Place::code, Until::field};
  }
  return spaced_syntax(label, spelling != "=", value);
}

/// `;Password=two words;` in a connection string, where only the semicolon ends a value.
std::optional<Excerpt> spaced_secret_at(const Label& label, Cursor at) {
  const Cursor end = at.past([](char c) { return !is_one_of(c, ";=\"\r\n"); }, judged_length);
  const bool spaced = label.secrecy == Secrecy::password && label.begin.follows(";") &&
                      at == label.end + 1 && label.end.at('=') && !at.at_quote() &&
                      end.at_one_of(";\"") && at.until(end).contains(' ');
  return spaced ? if_secret({at, end}, label.clues(Place::setting)) : std::nullopt;
}

/// ODBC quotes with braces: `;Pwd={...};`.
std::optional<Excerpt> braced_secret_at(const Label& label, Cursor at) {
  if (!at.at('{') || !label.begin.follows(";")) {
    return std::nullopt;
  }
  const Excerpt inside{at + 1,
                       at.past([](char c) { return c != '}' && is_graphic(c); }, judged_length)};
  return inside.end.at('}') && !is_expression(inside.text())
             ? if_secret(inside, label.clues(Place::code))
             : std::nullopt;
}

/// Past the markup that closes a caption after its colon, as in `*Password:* ...` and
/// `\textbf{Password:} ...`.
Cursor past_caption_markup(const Label& label, Cursor at) {
  const Cursor marked = at.past([](char c) { return is_one_of(c, "*_+?="); }, 3);
  if (marked > at && is_space(marked.peek()) &&
      label.end.line_before().contains(marked.previous())) {
    return marked;
  }
  const Cursor end = at.past_any({"}", ">", "'''", "\\fR", "\\fP"});
  return end > at && at.follows(":") && end.at(' ') && !label.starts_line() ? end : at;
}

/// Past a YAML tag or anchor before a value.
Cursor past_yaml_property(Cursor at) {
  const Cursor name = at.past_any({"&", "!!"});
  const Cursor end = name.past(is_name, longest_decoration);
  return name > at && end > name && end.at(' ') && !end.ends_line() ? end + 1 : at;
}

Cursor past_heredoc_opening(Cursor at) {
  const auto is_opening = [](char c) { return is_upper(c) || is_one_of(c, "<-~'\"_"); };
  const Cursor end = at.at("<<") ? at.past(is_opening, longest_decoration) : at;
  return end.at_break() ? end : at;
}

/// Past the `string(12)` that PHP's dumps put before a value.
Cursor past_dumped_type(Cursor at) {
  const Cursor length = at.past_space().past_any({"string("});
  const Cursor end = length.past(is_digit, longest_keyword);
  return length.follows("string(") && end.at(") \"") ? end + 2 : at;
}

/// Past the user's value in `user, password = "ana", "..."`.
Cursor past_earlier_value(const Label& label, Cursor at) {
  const auto is_target = [](char c) { return is_name(c) || is_one_of(c, ", \t"); };
  if (!label.begin.follows(", ") || label.next == label.closed ||
      !std::ranges::all_of(label.begin.line_before(), is_target)) {
    return at;
  }
  const auto first = read_quoted(at);
  if (!first) {
    return at;
  }
  const Cursor second = first->end.past_any({", "});
  return second > first->end && second.at_quote() ? second : at;
}

/// The string in a conversion such as `SecretStr("...")` or `[]byte("...")`.
std::optional<Excerpt> converted_secret_at(const Label& label, Cursor at) {
  static constexpr WordSet conversions(
      "str string secret some byte bytes hash hashpw crypt bcrypt md sha encrypt make");
  const auto is_callee = [](char c) { return is_word(c) || is_one_of(c, ".:[]"); };
  const Cursor open = at.past_any({"new "}).past(is_callee, longest_decoration);
  const auto quoted = open.at('(') ? read_quoted((open + 1).past_space()) : std::nullopt;
  if (!quoted) {
    return std::nullopt;
  }
  const std::string_view content = quoted->content.text();
  const bool names_something = is_secret_name(content) || content.starts_with("./") ||
                               content.substr(0, judged_length).contains('\\');
  // A lookup such as `getString` is given a name, and a conversion the password itself.
  const bool given =
      label.secrecy == Secrecy::password && !content.contains(' ') &&
      any_word(at.until(open), [](const Word& word) { return conversions.has(word); }) &&
      !any_word(at.until(open), [](const Word& word) { return word.is("get"); });
  return names_something
             ? std::nullopt
             : if_secret(quoted->content, label.clues(given ? Place::literal : Place::code));
}

/// A line that is nothing but a generated password.
std::optional<Excerpt> generated_line(const Label& label, Cursor at) {
  const auto word = generated_password(at, label.clues(Place::prose));
  return word && word->end.past(is_graphic, 1).ends_line() ? word : std::nullopt;
}

/// A value that begins on the line after its name.
std::optional<Excerpt> next_line_secret(const Label& label, Cursor at) {
  at = at.past_space();
  if (at.take({"```"})) {
    at = at.past(is_letter, longest_keyword).past_space();
  } else if (const Cursor line =
                 at.past([](char c) { return c == '-' || c == '='; }, judged_length);
             line > at + 2 && line.at_break()) {
    at = line.past_space();
  }
  if (is_password_below(label, at)) {
    return secret_at(at, label.clues(Place::setting), Until::line_end);
  }
  at = at.past_any({"> "});
  if (const auto word = generated_line(label, at)) {
    return word;
  }
  const auto secret = secret_at(at, label.clues(Place::prose), Until::field);
  if (!secret) {
    return std::nullopt;
  }
  const std::string_view value = secret->text();
  const bool assigns = !at.at_quote() && value.find('=') < value.find_last_not_of('=');
  const bool next_field =
      value.ends_with(':') || assigns || secret->end.peek(1) == ':' || value.contains(' ');
  const Cursor after = secret->end.past_quote();
  return !next_field && (after.ends_line() || after.at_one_of(",;)")) ? secret : std::nullopt;
}

/// A form shows a password below its caption, with no colon.
std::optional<Excerpt> password_below_caption(const Label& label) {
  if (label.secrecy != Secrecy::password || !label.next.at_break()) {
    return std::nullopt;
  }
  // A sentence may only be wrapped.
  if (label.begin.follows_any({"the ", "your "})) {
    return generated_line(label, label.next.past_space());
  }
  return label.starts_line() ? next_line_secret(label, label.next) : std::nullopt;
}

/// Quotes after an operator make a string, wherever the name stands. Backquotes do in JavaScript.
bool opens_string(const Label& label, Cursor at) {
  return read_quoted(at) && (!at.at('`') || label.begin.follows_any({"const ", "let "}));
}

/// `Credential: URIRef`. People choose such a word as a password or a secret, but not as a token.
bool may_be_type(const Label& label, std::string_view value) {
  constexpr std::size_t longest = 11;
  // An indented declaration ends in a mark: `password: *const c_char,`.
  const auto is_spelling = [](char c) { return is_letter(c) || is_one_of(c, "_*&:.<> "); };
  if ((label.quoted || is_blank(label.begin.previous())) &&
      holds_one_of(last_bytes(value, 1), ",;") &&
      std::ranges::all_of(value.substr(0, value.size() - 1), is_spelling) && !is_jumble(value)) {
    return label.starts_line() || label.begin.follows("pub ");
  }
  return label.secrecy != Secrecy::password && !ends_in(label.name, "secret") &&
         value.size() <= longest && is_identifier(value) && is_made_up(value);
}

/// Most values under a name such as `key` are settled by their length alone. So is a count among
/// the members of minified code, where nothing else would end it.
bool is_plainly_too_short(const Label& label, Cursor at) {
  const Cursor count_end = at.past(is_digit, 3);
  const bool member = count_end.at("}]") ||
                      (count_end.at(',') && (count_end + 1).past(is_word, judged_length).at(':'));
  return (label.secrecy == Secrecy::possible &&
          at.run(is_graphic, shortest_key).size() < shortest_key) ||
         (count_end > at && at.follows(":") && member && !label.starts_line());
}

}  // namespace

Cursor find_assignment(Search& search, const Rule& rule, const Label& label) {
  const Excerpt sign = read_operator(label);
  if (sign.empty()) {
    return search.add(rule, password_below_caption(label));
  }
  Cursor at = past_caption_markup(label, sign.end).past_blanks();
  at = (sign.text() == ":" ? past_yaml_property(at) : at).past_any({"\\\n"});
  at = past_heredoc_opening(past_earlier_value(label, past_dumped_type(at)));
  if (breaks_line(at, at) || at.follows("\n")) {
    return search.add(rule, next_line_secret(label, at));
  }
  // `a ? "password" : "text"` assigns nothing.
  const bool conditional = label.quoted && (label.begin - 1).follows("? ");
  if ((closes_string(at) && !label.starts_line()) || conditional ||
      is_plainly_too_short(label, at)) {
    return nothing_read;
  }
  // A string may hold a whole `NAME=value`.
  if (!label.quoted && label.begin.follows_one_of("\"'")) {
    const auto string = read_quoted(label.begin - 1);
    at = string && string->content.end > at ? at.stopping_at(string->content.end) : at;
  }
  auto [place, until] = syntax_of(label, sign, at);
  if (place == Place::prose && opens_string(label, at)) {
    place = Place::code;
  }
  auto secret = braced_secret_at(label, at);
  secret = secret ? secret : spaced_secret_at(label, at);
  secret = secret ? secret : secret_at(at, label.clues(place), until);
  if (!secret) {
    return search.add(rule, converted_secret_at(label, at));
  }
  const bool data =
      secret->begin > at || (place == Place::env && std::ranges::none_of(label.name, is_lower));
  const Cursor end = search.add(
      rule, secret, !data && (reads_as_code(secret->text()) || may_be_type(label, secret->text())));
  // A plan of changes shows the new value after the old one.
  if (Cursor next = end.past_quote(); next.take({" -> ", " => "}) && next.at_quote()) {
    search.add(rule, secret_at(next, label.clues(place), Until::field));
  }
  return until == Until::line_end ? add_folded_lines(search, rule, label, *secret) : end;
}

}  // namespace jevcore::secrets
