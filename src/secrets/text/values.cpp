#include "secrets/text/values.hpp"

#include "secrets/decision/shape.hpp"
#include "secrets/text/markup.hpp"

namespace jevcore::secrets {
namespace {

std::string_view closing_mark(std::string_view opening) {
  for (const std::string_view pair : {"“”", "„“", "«»", "‘’", "「」", "『』", "【】"}) {
    if (pair.starts_with(opening)) {
      return pair.substr(opening.size());
    }
  }
  return opening;
}

/// Past the prefix of a string such as `b"..."` or `N'...'`.
Cursor past_string_prefix(Cursor at) {
  return at.at_one_of("bruLNEf@") && (at + 1).at_one_of("\"'") ? at + 1 : at;
}

/// SQL and YAML write a quote within a string as two.
bool is_doubled_quote(Cursor at) {
  return at.at("''") && is_graphic(at.peek(2)) && !(at + 2).at_one_of(",;)");
}

/// Whether `name=`, with a few words in the name, stands at `at`.
bool starts_field(Cursor at) {
  constexpr std::size_t shortest_name = 3;
  constexpr std::size_t longest_name = 32;
  const std::string_view name = at.run([](char c) { return is_name(c) || c == ' '; }, longest_name);
  // A password may hold `;x=` as well.
  return name.size() >= shortest_name && at.peek(name.size()) == '=' && is_letter(name.front()) &&
         (std::ranges::none_of(name, is_lower) || is_lower(name[1])) && !looks_random(name);
}

/// Whether what begins at `at` may be within a string, so that a written `\n` ends it.
bool may_be_in_string(Cursor at) {
  const Cursor line = at.line_start();
  const auto is_open = [&](char quote) {
    return std::ranges::count(line.until(at), quote) % 2 == 1;
  };
  return (line.offset() > 0 && !line.follows_one_of("\r\n")) ||
         std::ranges::any_of(std::string_view("\"'`"), is_open);
}

/// Whether a value cannot go on at `at`.
bool is_gap(Cursor at) {
  // Two-byte characters are accented letters; longer ones are the Chinese text around a value.
  if (static_cast<unsigned char>(at.peek()) <= ' ' || starts_wide_character(at.peek()) ||
      at.at("\u00a0")) {
    return true;
  }
  return at.at_one_of("\\^") && (at.at_break() || read_markup(at));
}

/// Whether the punctuation at `at` closes something around the value.
bool closes_value(Cursor at, Until until) {
  if (const Cursor next = at.past_quote(); next > at) {
    return until != Until::line ? !is_alnum(next.peek()) || at.at('"')
                                : is_gap(next) || next.at_one_of(",;)]}");
  }
  if (at.at('<')) {
    return at.at("</") || read_markup(at) || until == Until::query;
  }
  if (until == Until::encoded && at.at_any({"%26", "%22"})) {
    return true;
  }
  if (until == Until::query || until == Until::encoded) {
    return at.at_any({"&", ">", "\\u0026", ")]"}) || (at.at('#') && is_letter(at.peek(1)));
  }
  if (!at.at_one_of(";,&") || at.at_any({"&amp;", "&& "})) {
    return at.at('&');
  }
  if (until == Until::line) {
    return at.at('&') && is_lower(at.peek(1)) && starts_field(at + 1);
  }
  return starts_field(at + 1) || (at + 1).at_quote();
}

/// Without the punctuation that follows a value and is not part of it.
Excerpt without_punctuation(Excerpt value, Until until) {
  constexpr int most_marks = 6;
  constexpr std::string_view closing = ")]}>";
  constexpr std::string_view opening = "([{<";
  for (int mark = 0; mark < most_marks && !value.empty(); ++mark) {
    const std::size_t bracket = closing.find(value.end.previous());
    const bool unopened =
        bracket != std::string_view::npos && !value.text().contains(opening[bracket]);
    const bool ends_signature = value.end.follows("):");
    if (!unopened && !ends_signature &&
        !value.end.follows_one_of(until == Until::field ? ";," : ";,.:")) {
      break;
    }
    value.end = value.end - 1;
  }
  return value;
}

/// The rest of a line. Markup ends it, and leaves what follows to the view that is without it.
Excerpt read_setting(Cursor at, std::size_t limit) {
  // A comment is no value, and a placeholder in entities is judged once they are decoded.
  if ((at.at("# ") && is_blank(at.previous())) || at.at("&lt;")) {
    return {at, at};
  }
  Cursor end = at;
  for (; !end.at_end() && end - at < limit && !breaks_line(at, end); ++end) {
    const bool clause = is_ascii(end.previous()) && end.at_any({"，", "。", "；"});
    if (!is_alnum(end.peek()) && (clause || end.at_any({" # ", "\t#"}) || read_markup(end))) {
      break;
    }
  }
  return {at, end.back_over(is_blank, end - at)};
}

/// A value in a script such as Chinese, which any other unquoted value ends at.
Excerpt read_unspaced(Cursor at, std::size_t limit) {
  Cursor end = at;
  while (
      static_cast<unsigned char>(end.peek()) > ' ' && !end.at_quote() && !end.at_one_of(",;&<") &&
      !end.at_any({"，", "。", "；", "、", "！", "？", "（", "）", "\u3000"}) && end - at < limit) {
    ++end;
  }
  return {at, end};
}

}  // namespace

bool breaks_line(Cursor start, Cursor at) {
  return at.at_break() && (!at.at('\\') || may_be_in_string(start));
}

std::optional<Quoted> read_quoted(Cursor at) {
  at = past_string_prefix(at);
  const Cursor past_triple = at.past_any({R"(""")", "'''"});
  const bool spans_lines = past_triple > at;
  const Cursor begin = spans_lines ? past_triple : at.past_quote();
  // An escaped quote would not be stopped by the next one like it.
  if (begin == at || at.follows("\\")) {
    return std::nullopt;
  }
  const std::string_view opening = at.until(begin);
  const std::string_view closing = closing_mark(opening);
  std::optional<Quoted> without_escapes;
  // Each search stops at the next mark of its own kind, so no byte is searched many times.
  for (Cursor end = begin; !end.at_end() && (spans_lines || !end.at('\n'));) {
    if (end.at(closing)) {
      if (closing != "'" || end == begin || !is_doubled_quote(end)) {
        return Quoted{{begin, end}, end + closing.size()};
      }
      end = end + 2;
    } else if (end.at(opening)) {
      break;
    } else if (end.at('\\')) {
      // An odd number of backslashes escapes the next character.
      const Cursor after = end.past(is_backslash);
      end = after + (after - end) % 2;
      // In a shell's single quotes, and in many other places, a backslash escapes nothing.
      if (after.at(closing) && !is_graphic(end.past_any({",", ";", ")"}).peek())) {
        without_escapes = {{begin, after}, end};
      }
    } else {
      ++end;
    }
  }
  return without_escapes;
}

Excerpt read_bare(Cursor at, Until until, std::size_t limit) {
  if (until == Until::line_end) {
    return read_setting(at, limit);
  }
  if (starts_wide_character(at.peek())) {
    return without_punctuation(read_unspaced(at, limit), Until::field);
  }
  Cursor end = at;
  while (end - at < limit && (is_name(end.peek()) || (!is_gap(end) && !closes_value(end, until)))) {
    ++end;
  }
  return until == Until::line ? Excerpt{at, end} : without_punctuation({at, end}, until);
}

Excerpt read_line(Cursor at, std::size_t limit) {
  Cursor end = at;
  for (Cursor next = at; !next.at_end() && next - at < limit && !next.at_break() && !next.at(" #");
       ++next) {
    end = is_blank(next.peek()) ? end : next + 1;
  }
  return {at, end};
}

}  // namespace jevcore::secrets
