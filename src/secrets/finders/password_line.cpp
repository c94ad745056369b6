// Whether an unquoted value after a password's name is data, and where it ends.

#include "secrets/decision/notation.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/decision/vocabulary.hpp"
#include "secrets/finders/tables.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// Whether what follows `NAME=word` is a command or more variables, and not the rest of a
/// passphrase.
bool is_before_command(Excerpt word) {
  static constexpr WordSet programs(
      "psql pg_dump pg_restore mysql mysqldump mongosh sqlcmd redis-cli ssh sshpass curl git sudo "
      "env exec sh bash docker docker-compose kubectl helm terraform ansible-playbook npm npx pnpm "
      "node python python3 pytest uv java mvn gradle dotnet php restic borg ls cd cp mv rm grep "
      "scp rsync wget ftp lftp aws az gcloud gh deno gunicorn uvicorn alembic flyway tox cmake "
      "ctest");
  static constexpr WordSet everyday_programs(
      "make yarn poetry go cargo ruby bundle rails rake cat echo bun flask celery just deploy");
  const Cursor next = word.end.past_blanks();
  const std::string_view name = next.run(is_name, 2 * longest_keyword);
  const bool program = programs.has(name) || (everyday_programs.has(name) &&
                                              !std::ranges::all_of(word.text(), is_letter));
  const Cursor after = next + name.size();
  return next > word.end &&
         (program ||
          next.at_any({"./", "../", "~/", "/usr/", "/bin/", "/opt/", "bin/", "&& ", "|| ", "| "}) ||
          (next.at('\\') && (next + 1).ends_line()) ||
          (!name.empty() &&
           (after.at_any({"=", " --"}) || (after.at(" -") && is_letter(after.peek(2))))));
}

/// Whether the words before the name only say whose it is, as in "Your new wifi password".
bool ends_title(const Label& label) {
  static constexpr WordSet owners("the your");
  static constexpr WordSet verbs(
      "forgot forgotten reset change read reading case elif lambda def param");
  const std::string_view before =
      trimmed(label.begin.line_before(), [](char c) { return is_one_of(c, " \t-+>#*/"); });
  const auto is_spelling = [](char c) { return is_any_letter(c) || is_one_of(c, " -'"); };
  const auto makes_sentence = [](const Word& word) {
    return verbs.has(word) || outcome_words.has(word) ||
           (grammar_words.has(word) && !owners.has(word));
  };
  return std::ranges::all_of(before, is_spelling) && std::ranges::count(before, ' ') < 3 &&
         (!label.begin.follows("/") || owner_titles.has(before)) &&
         !any_word(before, makes_sentence);
}

/// Whether the name ends a setting's key, as in `users[0].password` and `ldap admin password`.
bool ends_key(const Label& label) {
  static constexpr WordSet declarers(
      "var let const val my our mut auto static final private public string char int long float "
      "double bool if elif while return and or not");
  const std::string_view before = Cursor(label.begin.line_before()).past(is_blank).ahead();
  if (before.ends_with(' ')) {
    return label.next > label.closed && std::ranges::none_of(before, is_upper) &&
           ends_title(label) &&
           !any_word(before, [](const Word& word) { return declarers.has(word); });
  }
  return is_letter(char_at(before, 0)) &&
         std::ranges::all_of(before, [](char c) { return is_name(c) || is_one_of(c, "[]:/"); });
}

/// Whether `word` is a variable that holds a password, and not one itself.
bool is_password_variable(std::string_view word) {
  return is_secret_name(word) && is_identifier(word) && std::ranges::none_of(word, is_digit) &&
         is_caption(word, {});
}

/// `Password -> word` in a note, and `[password] => word` in PHP's dumps. Code would go on with a
/// comma.
bool is_noted(const Label& label, Cursor value) {
  if (label.begin.follows("[")) {
    return !label.quoted && label.end.at("] => ");
  }
  const Excerpt word = read_head(value, Until::line);
  return is_capitalised_word(label.name) && label.starts_line() && value.follows(" ") &&
         word.end.ends_line() && !word.end.follows_one_of(",;") &&
         !is_capitalised_word(word.text());
}

/// `password: word` within a line, unless a sentence goes on after it.
std::optional<ValueSyntax> field_syntax(const Label& label, Cursor value) {
  const Excerpt word = read_head(value, Until::field);
  const Cursor next = word.end.past_blanks();
  const bool last = word.end.ends_line();
  const std::string_view before = label.begin.line_before();
  // Between a function's parentheses, the word is a type or a variable.
  const std::size_t bracket = before.find_last_of("()");
  const bool parameter = char_at(before, bracket) == '(' && is_word(char_at(before, bracket - 1));
  const bool among_fields = holds_one_of(before, ":([{") && !parameter &&
                            !label.begin.follows_any({"my ", "the "}) &&
                            (next.at_one_of(",;|()]}") || word.end.follows("."));
  const bool ended = last || among_fields || next.past_any({",", ";"}).ends_line() ||
                     word.end.at_one_of("\"'") ||
                     next.past(is_any_letter, 2 * longest_keyword).at(':');
  const bool path = label.begin.follows("/") && !label.begin.follows(" /");
  // Style sheets and minified code put no space after a colon.
  const bool minified =
      value.follows(":") && (label.quoted || label.begin.follows(":") ||
                             !is_any_letter(value.peek()) || word.size() <= longest_vague_name);
  if (!ended || is_password_variable(word.text()) || path || minified || word.end.follows("(") ||
      before.contains(" ? ")) {
    return std::nullopt;
  }
  return ValueSyntax{Place::setting, last ? Until::line : Until::field};
}

}  // namespace

std::optional<ValueSyntax> password_syntax(const Label& label, Excerpt sign, Cursor value) {
  constexpr ValueSyntax config_line{Place::setting, Until::line_end};
  // The members of a JSON record are judged one by one.
  if (label.secrecy != Secrecy::password ||
      (label.quoted && value.at_one_of("{[") && (value + 1).past_space().at_quote())) {
    return std::nullopt;
  }
  if (sign.text() == ":" || sign.text() == "：") {
    if (label.starts_line() || ends_title(label) || (label.begin.follows("]") && ends_key(label))) {
      return config_line;
    }
    return label.unspaced ? std::nullopt : field_syntax(label, value);
  }
  if (sign.end.follows(">")) {
    return is_noted(label, value) ? std::optional(config_line) : std::nullopt;
  }
  const bool capitals = std::ranges::none_of(label.name, is_lower);
  const bool tight = sign.text() == "=" && sign.begin == label.end && value == sign.end;
  const bool starts_string = tight && capitals && label.begin.follows_one_of("\"'");
  const bool makefile = capitals && sign.end.follows("=") && !sign.begin.at_one_of("=!");
  if (!(starts_string || label.starts_line() || ends_key(label)) ||
      !(makefile || sign.text() == "=") || label.is_member()) {
    return std::nullopt;
  }
  const Excerpt word{value, value.past(is_not_space, judged_length)};
  if (tight && !label.name.contains('.') && is_before_command(word)) {
    return ValueSyntax{Place::env, word.end.follows_one_of(",;") ? Until::field : Until::line};
  }
  return tight ? ValueSyntax{Place::env, Until::line_end} : config_line;
}

Cursor add_folded_lines(Search& search, const Rule& rule, const Label& label, Excerpt first) {
  // LDIF folds a line at this width, and YAML's writers soon after it.
  constexpr std::size_t fold_width = 76;
  const std::size_t indent = label.begin.line_before().size();
  const char opening = first.begin.peek();
  Cursor end = first.end;
  while (end.at_one_of("\r\n") && label.starts_line()) {
    const Cursor line = end.past_break();
    const Excerpt more = read_bare(line.past(is_blank), Until::line_end);
    const bool in_quotes = is_quote(opening) && end.previous() != opening;
    const bool folded = label.next.at(':') && (in_quotes || end.line_before().size() >= fold_width);
    if (more.empty() || more.begin - line <= indent || more.text().contains(": ") ||
        more.end.follows(":") || !(folded || end.follows("\\"))) {
      break;
    }
    end = search.add(rule, more);
  }
  return end;
}

bool is_password_below(const Label& label, Cursor value) {
  const bool here_document = label.next.at_any({"= <<", "=<<"});
  const bool announced = label.next.at(':') || label.begin.follows("## ") || here_document;
  if (label.secrecy != Secrecy::password || !announced ||
      !(label.starts_line() || ends_title(label))) {
    return false;
  }
  const Excerpt line = read_head(value, Until::line_end);
  const Cursor key_end = value.past_quote().past(is_name, judged_length).past_quote();
  const bool structure = value.at_any({"- ", "# "}) || line.text().contains(": ") ||
                         (key_end.at(':') && key_end + 1 == line.end);
  const bool indented = value.line_before().size() > label.begin.line_before().size();
  // Otherwise the line may be the next field, a section, a tag or a statement.
  const bool enclosed = line.end.follows_one_of("]>`");
  const bool code = holds_one_of(line.text(), "[(<`") && reads_as_code(line.text());
  return !structure && (indented || !(holds_one_of(line.text(), " =:") || enclosed || code));
}

}  // namespace jevcore::secrets
