#include "secrets/decision/closed_list.hpp"

#include "secrets/decision/clues.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/decision/vocabulary.hpp"
#include "secrets/text/marker.hpp"

namespace jevcore::secrets {
namespace {

constexpr std::size_t most_count_digits = 3;

/// `118`, `0.02s`, `(1.25ms)`, `93%`, `3/4`.
bool is_count(std::string_view value) {
  static constexpr WordSet units("s ms us µs ns sec secs seconds min h d days kb mb gb %");
  const Cursor number = Cursor(value).past_any({"(", "["});
  Cursor end = number.at("0x") ? (number + 2).past(is_hex, most_count_digits)
                               : number.past(is_digit, most_count_digits);
  if (end == number) {
    return false;
  }
  const Cursor unit = (end.at('.') ? (end + 1).past(is_digit) : end).past_any({" "});
  const std::string_view word = unit.run([](char c) { return is_any_letter(c) || c == '%'; });
  // `100days` could be a password.
  if (units.has(word) && (word != "days" || unit.follows(" "))) {
    end = unit + word.size();
  } else if (end.at('/')) {
    end = (end + 1).past(is_digit, most_count_digits);
  }
  return end.past_any({")", "]", ","}).at_end();
}

/// `FAILED`, `not set`, `wrong password`, `exit code 1`, `Optional[str]`: listed words only.
bool is_status(std::string_view value) {
  bool outcome = false;
  bool state = false;
  bool subject = false;
  const auto is_unlisted = [&](const Word& word) {
    if (outcome_words.has(word)) {
      outcome = true;
    } else if (state_words.has(word) || empty_words.has(word)) {
      state = true;
    } else if (outcome_subjects.has(word) || secret_nouns.has(word)) {
      subject = true;
    } else {
      return !outcome_qualifiers.has(word);
    }
    return false;
  };
  const auto is_spelling = [](char c) {
    return is_any_letter(c) || is_one_of(c, "_-.,;:=*()[]{}<>|");
  };
  const auto is_foreign = [&](std::string_view part) {
    // `string?` is a type that may be null.
    if (const auto type = trimmed(part, [](char c) { return is_one_of(c, "?,"); });
        empty_words.has(type)) {
      part = type;
    }
    // Runners set a tick or a cross beside the word.
    const bool symbol = Cursor(part).at_one_of("\xe2\xf0") && std::ranges::none_of(part, is_ascii);
    subject = subject || is_count(part);
    return !is_count(part) && !symbol &&
           (!std::ranges::all_of(part, is_spelling) || any_spoken_word(part, is_unlisted));
  };
  // `StrongPassword` is a password, so a state takes no subject.
  return !any_run(
             value, [](char c) { return c != ' '; }, is_foreign) &&
         (outcome || (state && !subject));
}

/// Past `2.4.0`, `v1.x` or `1:4.13+dfsg1-1`, if one stands at `start`.
Cursor past_version(Cursor start, bool after_operator) {
  static constexpr WordSet stages("alpha beta rc dev pre post next snapshot dfsg deb ubuntu u b");
  const Cursor number = start.past_any({"v", "1:", "2:"});
  const bool marked = after_operator || number > start;
  Cursor end = number.past(is_digit, 2);
  int parts = end > number ? 1 : 0;
  for (; parts > 0 && parts < 3 && end.at('.') && (end + 1).at_one_of("0123456789x*"); ++parts) {
    end = std::max((end + 1).past(is_digit, most_count_digits), end + 2);
  }
  // `12.5.90` could be a date of birth, which has no part that is 0.
  const bool date = parts == 3 && end.previous(3) == '.' && !number.at("0.") &&
                    !number.until(end).contains(".0.");
  if (parts == 0 || (!marked && (parts == 1 || date))) {
    return start;
  }
  const std::string_view suffix = end.run([](char c) { return is_name(c) || is_one_of(c, "+~"); });
  const auto is_long = [](std::string_view digits) { return digits.size() > 2; };
  const bool staged = !is_digit(end.peek()) && !(end.at('.') && is_digit(end.peek(1))) &&
                      !any_run(suffix, is_digit, is_long) &&
                      !any_word(suffix, [](const Word& word) { return !stages.has(word); });
  return staged ? end + suffix.size() : end;
}

/// One version or a range of them, such as `>=1.2 <2.0`.
bool is_version(std::string_view value) {
  const auto is_operator = [](char c) { return is_one_of(c, "^~<>=|, "); };
  Cursor at = Cursor(value).past_any({"workspace:"});
  do {
    const Cursor version = at.past(is_operator);
    at = past_version(version, version.follows_one_of("^~<>="));
    if (at == version || !(at.at_end() || is_operator(at.peek()))) {
      return false;
    }
  } while (!at.at_end());
  return true;
}

/// `********`, `xxxx`, a marker, and a few signs such as `?`, `{}` or `✓`.
bool is_mask(std::string_view value) {
  Cursor at(value);
  if (is_marker(at.past_any({"{"}))) {
    return (at + value.find(']') + 1).past_any({"}", ",", ";"}).at_end();
  }
  while (at.take({"*", "x", "X", "•", "●", ".", "…", "-", "+", "=", "#"})) {
  }
  return at.at_end() ||
         (value.size() <= most_count_digits && std::ranges::none_of(value, is_letter));
}

/// `DB_HOST` or `password`, but not `ecret123` or `uperman`.
bool is_variable_of_secret(std::string_view name) {
  return std::ranges::all_of(name, is_name) && !has_random_part(name) &&
         (is_constant_name(name) ||
          (secrecy_of(name) != Secrecy::none && !is_digit(char_at(name, name.size() - 1))));
}

/// Whether what a template holds only says where the value comes from.
bool is_lookup_only(std::string_view code) {
  if (const std::size_t colon = code.find(':'); colon != std::string_view::npos) {
    // The default in `${DB_PASSWORD:-...}` is judged under that name.
    const std::string_view rest = code.substr(colon + 1);
    if (secrecy_of(code.substr(0, colon)) > Secrecy::token || rest == "-") {
      return true;
    }
    return Cursor(rest).at_one_of("?/:") || is_variable_of_secret(rest);
  }
  if (holds_one_of(code, " .")) {
    return !has_random_part(code) && !code.contains("default") && !code.contains("echo ") &&
           !code.contains("||") && !is_jumble(code);
  }
  const auto is_spelling = [](char c) { return is_letter(c) || is_one_of(c, "_-[]'\""); };
  return is_count(code) || is_variable_of_secret(code) ||
         (std::ranges::all_of(code, is_spelling) && !looks_random(code));
}

/// Jira sets words in a fixed width with `{{` and `}}`, where a template has a listed source.
bool is_fixed_width_text(std::string_view inside) {
  const Cursor end = Cursor(inside).past(is_letter);
  return end.offset() > 0 && !inside.ends_with(' ') &&
         std::ranges::all_of(inside, [](char c) { return is_name(c) || c == ' '; }) &&
         !(end.at_one_of("._") && code_sources.has(inside.substr(0, end.offset())));
}

struct Enclosure {
  std::string_view open;
  std::string_view close;
  /// Otherwise the marks alone prove nothing, and the words within must name a secret.
  bool is_template = true;
};

constexpr auto enclosures = std::to_array<Enclosure>({{"${{", "}}"},
                                                      {"{{", "}}"},
                                                      {"${", "}"},
                                                      {"$(", ")"},
                                                      {"#{", "}"},
                                                      {"%{", "}"},
                                                      {"%(", ")s"},
                                                      {"<%", "%>"},
                                                      {"<?", "?>"},
                                                      {"{", "}", false},
                                                      {"<", ">", false},
                                                      {"[", "]", false},
                                                      {"%", "%", false},
                                                      {"@", "@", false}});

bool is_true_reference(std::string_view value, std::string_view name) {
  static constexpr WordSet yaml_tags("!ref !sub !getatt !vault !secret !env !include !importvalue");
  for (const auto& [open, close, is_template] : enclosures) {
    if (value.size() > open.size() + close.size() && value.starts_with(open) &&
        value.ends_with(close)) {
      const auto inside = value.substr(open.size(), value.size() - open.size() - close.size());
      const auto is_spelling = [](char c) { return is_letter(c) || is_one_of(c, " _-"); };
      return is_template && !(open == "{{" && is_fixed_width_text(inside))
                 ? is_lookup_only(inside)
                 : is_variable_of_secret(inside) ||
                       (std::ranges::all_of(inside, is_spelling) && is_caption(inside, name));
    }
  }
  if (Cursor at(value); at.take({"$env:", "\\$", "$", ":"})) {
    // Without a name the value is a command's argument, where a variable may be called anything.
    const std::string_view variable = at.ahead();
    if (name.empty()) {
      return is_variable_of_secret(variable) || at.past(is_letter).at_end();
    }
    // `$uper_secret` is named like a secret too, but not in the usual words.
    return is_variable_of_secret(variable) &&
           (std::ranges::none_of(variable, is_lower) || is_caption(variable, name));
  }
  return (value.size() == 2 && value.starts_with('%')) ||
         yaml_tags.has(value.substr(0, value.find(' ')));
}

/// A test's verdict, without the runner's account of it: `FAILED (expected 200)`.
std::string_view verdict_of(std::string_view value) {
  value.remove_suffix(value.ends_with('!') ? 1 : 0);
  return value.substr(0, std::min({value.find(": "), value.find(", "), value.find(" ("),
                                   value.find(" ["), value.find(" - ")}));
}

/// `0.021345`, as in a file of tests' durations.
bool is_seconds(std::string_view value) {
  const Cursor point = Cursor(value).past(is_digit, most_count_digits);
  return point.offset() > 0 && point.at('.') &&
         (point + 1).past(is_digit).past_any({",", "}"}).at_end();
}

}  // namespace

bool is_on_closed_list(std::string_view value, std::string_view name) {
  if (std::ranges::any_of(name, is_lower) && any_word(name, is_test_word) &&
      (is_status(verdict_of(value.substr(0, judged_length))) || is_seconds(value))) {
    return true;
  }
  return value.size() < judged_length && (is_mask(value) || is_count(value) || is_status(value) ||
                                          is_version(value) || is_true_reference(value, name));
}

bool is_lookup(std::string_view value, std::string_view name) {
  const Cursor begin = Cursor(value).past_any({"await ", "new ", "(", "$", "@"});
  const Cursor end = begin.past([](char c) { return is_name(c) || is_one_of(c, ":>"); });
  const std::string_view path = begin.until(end);
  const Cursor first_end = begin.past(is_letter);
  const bool from_source =
      code_sources.has(begin.until(first_end)) && first_end.at_any({".", "->", "["});
  if (first_end == begin || !is_alnum(end.previous()) || is_jumble(path)) {
    return false;
  }
  if (!end.at_one_of("([")) {
    // `password=password,` and `login.password,` hand one on.
    const Cursor rest = end.past_any({",", ";", ")"});
    const auto is_grammar = [](const Word& word) { return grammar_words.has(word); };
    const bool handed_on = rest > end && (equals_any_case(path, name) || path.contains('.'));
    return rest.at_end() && (from_source || handed_on) && is_secret_name(path) &&
           !is_digit(path.back()) && !any_word(first_end.until(end), is_grammar);
  }
  const Cursor argument = end + 1;
  const bool closed =
      holds_one_of(last_bytes(value, 1), "()[]{,;") || argument.ahead().contains(' ');
  // `get(rich)` could be a password, so one word needs more to show for it.
  const bool lone = first_end == end && std::ranges::none_of(path.substr(1), is_upper);
  const bool listed = from_source ||
                      any_word(path, [](const Word& word) { return code_verbs.has(word); }) ||
                      (argument.at_quote() && is_secret_name((argument + 1).run(is_name)));
  return closed &&
         (begin.follows(" ") || (listed && (!lone || argument.at_quote() || argument.at(')') ||
                                            is_secret_name(argument.run(is_name)))));
}

Cursor past_enclosure(Cursor at) {
  for (const Enclosure& marks : enclosures) {
    if (at.at(marks.open)) {
      const auto close = (at + marks.open.size()).first_ahead(marks.close, judged_length);
      return close ? *close + marks.close.size() : at;
    }
  }
  return at;
}

}  // namespace jevcore::secrets
