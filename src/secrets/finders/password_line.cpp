// Whether an unquoted value after a password's name is data, and where it ends.

#include "secrets/decision/shape.hpp"
#include "secrets/decision/vocabulary.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// Whether what follows `NAME=word` is a command or more fields, and not the rest of a passphrase.
bool is_rest_of_command(Cursor at) {
  static constexpr WordSet programs(
      "psql pg_dump pg_restore mysql mysqldump mongosh sqlcmd redis-cli ssh sshpass curl git sudo "
      "env exec sh bash docker docker-compose kubectl helm terraform ansible-playbook make npm npx "
      "yarn pnpm node python python3 pytest uv poetry java mvn gradle go cargo dotnet php ruby "
      "bundle rails rake restic borg ls cat echo cd cp mv rm grep scp rsync wget ftp lftp aws az "
      "gcloud gh deno bun flask gunicorn uvicorn celery alembic flyway tox cmake ctest just "
      "deploy");
  const Cursor next = at.past_blanks();
  const std::string_view word = next.run(is_name, 2 * longest_keyword);
  const Cursor after = next + word.size();
  return next > at && (programs.has(word) || (!word.empty() && after.at_any({"=", "/", " -"})) ||
                       next.at_any({"/", "\\", "&& ", "|| ", "| ", "$", "\"$"}));
}

/// In code, a variable or a member that is itself named as a secret: `user.new_password`.
bool is_secret_variable(std::string_view value) {
  const Cursor begin = Cursor(value).past_any({"@", "$", "&", "*"});
  const std::string_view path = begin.run(is_name);
  return begin.at_any({"self.", "this.", "this->"}) ||
         (secrecy_of(path) != Secrecy::none && (path.contains('.') || is_caption(path, {})) &&
          std::ranges::none_of(path, is_digit) && !(begin + path.size()).at_one_of("!@#$%^&*"));
}

/// `decrypt(blob)` or `fields[1]`, but not `Pa55(word)`.
bool is_call(std::string_view line) {
  const Cursor begin = Cursor(line).past_any({"await ", "new ", "try ", "("});
  const Cursor open = begin.past([](char c) { return is_name(c) || is_one_of(c, ":>$@"); });
  const std::string_view callee = begin.until(open);
  const bool closed = holds_one_of(last_bytes(line, 1), "()[];") || open.ahead().contains(' ');
  return open > begin && open.at_one_of("([") && !is_jumble(line) &&
         (holds_one_of(callee, "._:") || (closed && std::ranges::none_of(callee, is_digit)));
}

/// Whether the line goes on as a statement or a structure does.
bool is_code(std::string_view line, std::string_view head) {
  const bool plain =
      (std::ranges::all_of(head, is_name) || is_expression(head)) && !is_jumble(line);
  return line.starts_with("# ") || line.starts_with("{ ") || line.starts_with("[\"") ||
         (plain && holds_one_of(last_bytes(line, 1), ",;({") &&
          (head.size() + 2 >= line.size() || holds_one_of(line, "(=?|+")));
}

/// Whether the words before the name only say whose it is, as in "Your new wifi password".
bool ends_title(const Label& label) {
  static constexpr WordSet owners("the your");
  static constexpr WordSet verbs("forgot forgotten reset change read reading case elif lambda def");
  const std::string_view before =
      trimmed(label.begin.line_before(), [](char c) { return is_one_of(c, " \t-+>#*/"); });
  const auto is_spelling = [](char c) { return is_any_letter(c) || is_one_of(c, " -'"); };
  const auto makes_sentence = [](const Word& word) {
    return verbs.has(word) || outcome_words.has(word) ||
           (grammar_words.has(word) && !owners.has(word));
  };
  return std::ranges::all_of(before, is_spelling) && std::ranges::count(before, ' ') < 3 &&
         !label.begin.follows("/") && !any_word(before, makes_sentence);
}

/// `password: word` among other fields, or at the end of a line.
std::optional<ValueSyntax> field_syntax(const Label& label, Cursor value) {
  const Excerpt word = read_head(value, Until::field);
  const std::string_view before = label.begin.line_before();
  const Cursor next = word.end.past_blanks();
  const bool among_fields =
      (next.at_one_of(",}|") || next.past(is_letter, longest_keyword).at(": ")) &&
      (before.contains(": ") || before.contains('{')) && !before.contains('(');
  const bool last = word.end.ends_line();
  if (label.begin.follows("/") || !value.follows(" ") || before.contains(" ? ") ||
      !(last || among_fields || next.past_any({",", ";"}).ends_line() ||
        word.end.at_one_of("\"'")) ||
      is_secret_variable(word.text()) || is_call(word.text())) {
    return std::nullopt;
  }
  return ValueSyntax{Place::setting, last ? Until::line : Until::field};
}

/// `NAME=value`, where a line or a string begins.
std::optional<ValueSyntax> variable_syntax(Cursor value, bool code) {
  const std::string_view line = read_head(value, Until::line_end).text();
  const Excerpt head = read_head(value, Until::field);
  // A connection string's field, or a keyword argument, ends at its own punctuation.
  const bool field = head.end.at(';') ? line.contains('=') || !is_graphic(head.end.peek(1))
                                      : code || head.end.at('&');
  // Quotes say where the value ends.
  const auto quoted = read_quoted(value);
  if (quoted && !is_graphic(quoted->end.peek())) {
    return std::nullopt;
  }
  const Cursor end = value.past([](char c) { return !is_space(c); }, judged_length);
  return field || is_rest_of_command(end) ? std::nullopt
                                          : std::optional(ValueSyntax{Place::env, Until::line_end});
}

}  // namespace

std::optional<ValueSyntax> password_syntax(const Label& label, Excerpt sign, Cursor value) {
  const bool colon = sign.text() == ":" || sign.text() == "：";
  const bool capitals = std::ranges::none_of(label.name, is_lower);
  const bool tight = sign.text() == "=" && sign.begin == label.end && value == sign.end;
  const bool starts_string = tight && capitals && label.begin.follows_one_of("\"'");
  if (label.secrecy != Secrecy::password || !(colon || starts_string || label.starts_line())) {
    return std::nullopt;
  }
  const std::string_view line = read_head(value, Until::line_end).text();
  const bool code = is_code(line, read_head(value, Until::field).text());
  if (colon) {
    if (!code && (label.starts_line() || ends_title(label))) {
      return ValueSyntax{Place::setting, Until::line_end};
    }
    const auto field = label.unspaced ? std::nullopt : field_syntax(label, value);
    return field || !code ? field : ValueSyntax{Place::code, Until::field};
  }
  if (tight) {
    return variable_syntax(value, code && !capitals);
  }
  const bool makefile = capitals && sign.end.follows("=") && !sign.begin.at_one_of("=!");
  if (!makefile && sign.text() != "=") {
    return std::nullopt;
  }
  // Python's assignments are indented, and INI's seldom are. One space is a diff's column.
  const bool indented = is_blank(label.begin.previous()) && label.begin.line_before() != " ";
  if (code || label.is_member() || is_call(line) || (indented && is_secret_variable(line))) {
    return ValueSyntax{Place::code, Until::field};
  }
  return ValueSyntax{Place::setting, Until::line_end};
}

bool is_password_below(const Label& label, Cursor value) {
  if (label.secrecy != Secrecy::password || !label.next.at(':') || !label.starts_line()) {
    return false;
  }
  const Excerpt line = read_head(value, Until::line_end);
  const bool structure = value.at_any({"- ", "#"}) ||
                         (value.at_one_of("{[") && !is_alnum(value.peek(1))) ||
                         line.text().contains(": ") || line.end.follows_one_of(":,;");
  const bool indented = value.line_before().size() > label.begin.line_before().size();
  return !structure && (indented || !holds_one_of(line.text(), " =:[(<`"));
}

}  // namespace jevcore::secrets
