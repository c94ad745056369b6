#include "secrets/finders/label.hpp"

#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// How far a name may reach to either side of its trigger.
constexpr std::size_t longest_side = 64;

Excerpt name_around(Excerpt trigger, bool whole) {
  Cursor begin = trigger.begin.past(is_blank, 1);
  Cursor end = (whole ? trigger.end : begin).past(is_name, longest_side);
  while (begin + longest_side > trigger.begin && is_name(begin.previous()) &&
         !begin.follows_escape()) {
    begin = begin - 1;
  }
  if (end.at_any({" word:", " Word:", " phrase:", " Phrase:"}) &&
      Word(begin.until(end)).is("pass")) {
    end = (end + 1).past(is_letter);
  }
  // A form's dots may touch both the name and its value.
  end = trigger.begin.first_ahead("....", end - trigger.begin).value_or(end);
  end = end.back_over([](char c) { return c == '.' || c == '-'; }, end - begin);
  // grep puts `app.yml-12-` before the lines around a match, which is no part of the name.
  for (Cursor dash = begin; dash <= trigger.begin; ++dash) {
    const Cursor number = dash.at('-') ? dash.back_over(is_digit, longest_side) : dash;
    if (number < dash && !is_word(number.previous())) {
      begin = dash + 1;
    }
  }
  // Gradle's `password.set("...")` gives the value to the name before it.
  constexpr std::string_view setter = ".set";
  if (end.at('(') && end.follows(setter) && end - setter.size() > trigger.begin) {
    end = end - setter.size();
  }
  return {begin, end};
}

/// Takes in the word before, where it is part of a name such as "API key".
Cursor qualified_begin(Excerpt name) {
  static constexpr WordSet nouns("key token phrase");
  // A quoted name is read whole, since "Work authorization" is no header.
  const bool permission = Word(name.text()).is("authorization") && name.end.at_quote();
  if (!name.begin.follows(" ") || !(permission || nouns.has(name.text()))) {
    return name.begin;
  }
  const Cursor space = name.begin - 1;
  const Cursor qualifier = space.back_over(is_letter, longest_keyword);
  const bool joined =
      permission ? is_quote(qualifier.previous()) : qualifies_secret(qualifier.until(space));
  return joined ? qualifier : name.begin;
}

/// Takes in the words after, where they end a title: "Contraseña del wifi", "Passport number".
Cursor qualified_end(Excerpt name, Secrecy listed) {
  constexpr int most_words = 3;
  Cursor end = name.end;
  for (int count = 0; count < most_words && end.at(' ') && is_any_letter(end.peek(1)); ++count) {
    end = (end + 1).past(is_any_letter, 2 * longest_keyword);
  }
  const bool closed = end.past_any({" "}).at_one_of(":|") || end.at_one_of("\",;\t\r\n");
  const bool wide = std::ranges::any_of(name.end.until(end), starts_wide_character);
  return closed && !wide && secrecy_of(name.begin.until(end)) == listed ? end : name.end;
}

/// Runners write `PASS:` before a test's name and `PASS=` before a count, and settings write `pass`
/// before a password.
bool is_pass_of_login(const Label& label) {
  constexpr std::size_t longest_count = 5;
  if (!equals_any_case(label.name, "pass")) {
    return false;
  }
  const Cursor sign = label.end.past_any({"[]"}).past_blanks();
  const Cursor value = (sign + 1).past_blanks();
  const Cursor end = value.past(is_digit, longest_count);
  const bool count = value.at("$((") || (end > value && !is_alnum(end.peek()));
  const bool below_user = label.begin.behind(longest_side).contains("USER: ");
  if ((label.name != "PASS" || below_user) && label.starts_line()) {
    const bool tally =
        label.name != "pass" || end.past([](char c) { return is_one_of(c, " ,;|"); }, 3).at("fail");
    return sign.at_one_of(":=") && !(count && tally);
  }
  return (sign.at('=') && !count) || (label.name == "pass" && sign.at(':') && value.at_quote());
}

/// Whether a record's key ends at `at`, or the starred title of a required field.
bool ends_cell_title(const Label& label, Cursor at) {
  return (at.at("\":") && !at.follows(" ")) || (at.at(":\":") && label.begin.follows("\"")) ||
         (at.follows("*") && at.at_one_of("\"\t\r\n")) || (at.follows("* ") && at.at('|'));
}

/// With no space after it, a colon may be that of a time or a port.
bool ends_caption(Cursor at) {
  return at.at("：") || (at.at(':') && (is_space(at.peek(1)) || at.follows(")")));
}

void read_closing(Label& label) {
  const Cursor title_end = label.secrecy > Secrecy::possible ? past_title(label.end) : label.end;
  const Cursor quote = ends_cell_title(label, title_end) ? title_end.past_any({":"}) : label.end;
  const Cursor past_quote = std::max(quote.past_quote(), quote.past_any({"”", "」"}));
  label.quoted = past_quote > quote;
  label.closed = past_quote.past_any({"]", "】", "%5D"});
  // In Chinese, "is" may stand before a colon.
  label.closed = label.closed.at_any({"为：", "為：", "是："})
                     ? label.closed + chinese_character_bytes
                     : label.closed;
  label.next = label.closed.past_blanks();
  // A form may lead to its colon, or to its value, with dots.
  const Cursor leader = label.next.past([](char c) { return c == '.'; }, longest_side);
  label.next = leader > label.next + 3 ? leader.past_blanks() : label.next;
  label.next = ends_caption(title_end) ? std::max(label.next, title_end) : label.next;
}

}  // namespace

Cursor past_title(Cursor at) {
  const auto is_mark = [](char c) { return is_one_of(c, " *.#"); };
  const auto is_remark = [](char c) { return is_name(c) || !is_ascii(c) || is_one_of(c, " @"); };
  at = at.past(is_mark, 2).past(is_digit, 1).past_any({" "});
  Cursor close = at;
  if (at.follows(" ") && at.at('(')) {
    close = (at + 1).past(is_remark, longest_side);
  } else if (at.follows(" ") && at.at('[')) {
    // Logs put square brackets around a value too, which would hold more than letters.
    close = (at + 1).past(is_any_letter, longest_side);
  } else if (at.at("（")) {
    close = at.first_ahead("）", longest_side).value_or(at);
  }
  const Cursor end = close.past_any({")", "]", "）"});
  return close > at && end > close ? end.past(is_mark, 2) : at;
}

Label read_label(Excerpt trigger, Secrecy listed) {
  Label label;
  label.unspaced = starts_wide_character(trigger.end.previous(chinese_character_bytes));
  const Excerpt name = label.unspaced ? trigger : name_around(trigger, listed != Secrecy::none);
  label.begin = label.unspaced ? name.begin : qualified_begin(name);
  const bool titled = !label.unspaced && (listed == Secrecy::password || listed == Secrecy::number);
  label.end = titled ? qualified_end(name, listed) : name.end;
  label.name = label.begin.until(label.end);
  label.flag = label.begin.at('-') && !label.begin.follows("\\");
  if (label.unspaced) {
    label.secrecy = label.begin.follows_any({"忘记", "忘記"}) ? Secrecy::token : listed;
  } else if (label.name == "code" && label.begin.follows_one_of("?&")) {
    // An OAuth redirect's code.
    label.secrecy = Secrecy::possible;
  } else if (label.name == "PW" && label.end.at('\'')) {
    // Palau, in every program's list of countries.
    label.secrecy = Secrecy::token;
  } else {
    label.secrecy = secrecy_of(label.name);
  }
  // The shell's `PWD` is a path, and ODBC's is not.
  const bool odbc = label.name == "PWD" && label.end.at('=') &&
                    !(label.end + 1).at_one_of("/~\"'") && label.end.peek(2) != ':';
  if (odbc || is_pass_of_login(label)) {
    label.secrecy = Secrecy::password;
  }
  if (label.secrecy != Secrecy::none) {
    read_closing(label);
  }
  return label;
}

bool Label::starts_line() const {
  static constexpr WordSet openers("export set env arg environment setx declare readonly local");
  const Cursor start = quoted && is_quote(begin.previous()) ? begin - 1 : begin;
  Cursor at = start.line_start().stopping_at(start);
  at = at.past([](char c) { return is_one_of(c, " \t-+>#*/:;"); }).past_any({"• ", "\ufeff"});
  while (openers.has(at.run(is_name))) {
    at = at.past(is_name).past_any({"=", " -x", " -r"}).past_blanks();
  }
  return at == start;
}

}  // namespace jevcore::secrets
