#include "secrets/decision/notation.hpp"

#include "secrets/decision/harmless.hpp"
#include "secrets/decision/secrecy.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/decision/vocabulary.hpp"
#include "secrets/text/marker.hpp"
#include "secrets/text/values.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// A variable's name, or a path of them.
bool is_plain_name(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_name) && !looks_random(text);
}

/// `$NAME`, alone or at the start of a path.
bool is_variable(std::string_view value) {
  const Cursor begin = Cursor(value) + 1;
  const std::string_view name = begin.run(is_word);
  if (name.empty() || looks_random(name) || (is_digit(name.front()) && name.size() > 1)) {
    return false;
  }
  const Cursor end = begin + name.size();
  return end.at_end() || (end.at_one_of("/.:;[-\\ ,)\"'{") && !looks_random(value));
}

bool is_template(std::string_view value) {
  constexpr std::size_t shortest_field_name = 5;
  if (Cursor at(value); at.take({"${", "$(", "{{", "#{", "%(", "%{", "<%", "<?", "{%", "\\("})) {
    const Cursor after = at.past(is_word);
    return after.at_end() || after.at_one_of(" .:})-[(=/|${") || !looks_random(value);
  }
  const auto open = Cursor(value).first_ahead("{");
  if (const auto close = open ? open->first_ahead("}") : std::nullopt; open && close) {
    const std::string_view inside = (*open + 1).until(*close);
    const bool whole = open->offset() == 0 && (*close + 1).at_end();
    return !looks_random(whole ? inside : value) ||
           (inside.size() >= shortest_field_name && is_plain_name(inside));
  }
  return (value.contains("%s") || value.contains("$(")) && !looks_random(value);
}

/// A URL or a path.
bool is_location(std::string_view value) {
  static constexpr WordSet extensions("pem key json txt crt yaml yml p12 pfx jks pub env js py");
  const Cursor start(value);
  const Cursor scheme_end = start.past(is_lower);
  if ((scheme_end > start + 1 && scheme_end.at("://")) || start.at("arn:")) {
    return true;
  }
  const bool rooted =
      start.at_any({"/", "./", "../", "~/", ".\\", "file:", "env:", "vault:", "classpath:"}) ||
      (start + 1).at(":\\");
  const std::size_t dot = value.rfind('.');
  const bool file = dot != std::string_view::npos && extensions.has(value.substr(dot + 1));
  return file || start.at("../") || (rooted && !looks_random(value));
}

bool is_wrapped(std::string_view value, char open, char close) {
  return value.size() > 2 && value.front() == open && value.back() == close &&
         !looks_random(value.substr(1, value.size() - 2));
}

}  // namespace

bool is_reference(std::string_view value) {
  const bool enclosed = is_one_of(char_at(value, 0), "${") && is_one_of(char_at(value, 1), "{(") &&
                        is_one_of(value.back(), "})");
  if (!enclosed && !value.contains("://") && is_jumble(value)) {
    return false;
  }
  if (value.starts_with("\\$")) {
    value.remove_prefix(1);
  }
  if (value.starts_with('$') && is_variable(value)) {
    return true;
  }
  return is_template(value) || is_location(value) || is_wrapped(value, '%', '%') ||
         is_wrapped(value, '@', '@') || (value.starts_with('%') && value.size() <= 4);
}

bool is_empty_word(std::string_view value) {
  static constexpr WordSet options(
      "unset todo required default auto enabled disabled include omit same-origin text object "
      "number unknown never value always ok read write function uint8array");
  return empty_words.has(value) || options.has(value);
}

bool is_placeholder(std::string_view value) {
  static constexpr WordSet hints("your here placeholder redacted");
  if ((is_marker(Cursor(value)) && !has_random_part(value)) || is_empty_word(value)) {
    return true;
  }
  if (is_jumble(value)) {
    return false;
  }
  if (value.contains("***") || value.contains("xxxx") || value.contains("XXXX") ||
      value.ends_with("...") || value.contains("…") || value.contains("••") ||
      value.find_first_not_of("xX") == std::string_view::npos) {
    // A long random value holds four equal letters by chance.
    constexpr std::size_t longest_masked = 23;
    return value.size() <= longest_masked || !looks_random(value);
  }
  if (is_wrapped(value, '<', '>') || is_wrapped(value, '[', ']') || is_wrapped(value, '(', ')')) {
    return true;
  }
  return (value.starts_with("__") && value.ends_with("__")) ||
         (any_word(value, [](const Word& word) { return hints.has(word); }) &&
          !value.contains(' ') && !looks_random(value));
}

bool reads_as_code(std::string_view value) {
  value = value.substr(0, judged_length);
  const bool signature = value.ends_with(" {") || value.ends_with(" =") || value.contains(" -> ");
  // A word before a remark may be the password itself. A string is an argument or an index.
  const Cursor end = Cursor(value).past([](char c) { return !is_one_of(c, " \"'"); });
  if (end.at_quote() && !end.follows_one_of("([{")) {
    return false;
  }
  value = value.substr(0, end.offset());
  const Cursor callee = Cursor(value).past(is_lower, 3);
  const Cursor open = callee.past(is_name);
  const bool called = open.at("()") || open.ahead() == "(" ||
                      (open.at('(') && holds_one_of(callee.until(open), "._"));
  // Generated ids count their parts, as `question:1` does.
  const Cursor colon = Cursor(value).past(is_letter);
  const bool counted = colon.at(':') && is_digit(colon.peek(1)) && !is_alnum(colon.peek(2));
  if (value.starts_with("#!/") || (callee.offset() == 3 && called) ||
      (counted && !looks_random(value)) || is_hex_constant(value.substr(0, value.find(',')))) {
    return true;
  }
  const auto is_numbered = [](std::string_view word) { return shape_of(word) == Shape::mixed; };
  if (is_digit(char_at(value, value.size() - 1)) || holds_one_of(value, "!#%^~") ||
      any_run(value, is_alnum, is_numbered)) {
    return false;
  }
  const bool spelt = holds_one_of(value, "([{<`") ||
                     (value.contains('/') && !is_letter(value.front())) ||
                     (holds_one_of(value, "_.") && is_secret_name(value)) ||
                     (value.contains('_') && has_file_extension(value));
  return (signature && !looks_random(value)) ||
         (spelt && letters_in_words(value, true) * 3 > count_of(value, is_alnum) * 2);
}

bool is_expression(std::string_view value) {
  constexpr std::size_t longest_terse_name = 3;
  const Cursor begin = Cursor(value).past([](char c) { return is_one_of(c, "*&!(-+@:~[{<\\"); });
  const std::string_view head = begin.run([](char c) { return is_word(c) || c == '$'; });
  const Cursor rest = begin + head.size();
  if (rest.at_any({"('", "(\"", "['", "[\""}) || head == "this" || head == "self" ||
      (value.starts_with('(') && rest.at_any({"='", "=\""}))) {
    return true;
  }
  const bool called = value.ends_with('(') || (value.ends_with(");") && value.contains('('));
  if ((called || (head.contains('_') && rest.at_one_of("(["))) && !is_jumble(value)) {
    return true;
  }
  // People put a sign before a password, and more of them around its number.
  const bool adorned = is_one_of(char_at(value, 0), "@!") && std::ranges::any_of(value, is_digit) &&
                       !holds_one_of(value, "([{.:");
  if (adorned || looks_random(head) || is_jumble(value) || holds_one_of(begin.ahead(), "#^~@")) {
    return false;
  }
  if (rest.at_any({"->", "::", "?.", "!.", "()", "!("}) || rest.ahead() == "(") {
    return !looks_random(value) || head.size() > longest_terse_name;
  }
  if (rest.at('.') && !is_digit(rest.peek(1))) {
    // `Summer.Sky42` is a password, and `config.key2` is not.
    const std::string_view path = begin.run([](char c) { return is_name(c) || c == '$'; });
    return !(rest + 1).at_end() && !looks_random(path) &&
           (!is_upper(value.front()) || std::ranges::none_of(rest.ahead(), is_digit) ||
            value.contains('_'));
  }
  if (begin.offset() > 0 || rest.at_one_of("([<{")) {
    const bool leetspeak = std::ranges::any_of(head, is_digit) && rest.at_end() &&
                           !head.contains('_') && !head.contains("int");
    return !leetspeak && !looks_random(value);
  }
  return false;
}

}  // namespace jevcore::secrets
