#include "secrets/text/byte_blocks.hpp"
#include "secrets/text/markup.hpp"
#include "secrets/views/openings.hpp"
#include "secrets/views/views.hpp"

#include <charconv>

namespace jevcore::secrets {
namespace {

/// How far a name's value, or the closing mark of emphasis, may be.
constexpr std::size_t decoration_reach = 200;

std::string in_utf8(unsigned code) {
  const auto tail = [&](unsigned shift) {
    return static_cast<char>(0x80U | (code >> shift & 63U));
  };
  if (code < 0x80) {
    return {static_cast<char>(code)};
  }
  return code < 0x800 ? std::string{static_cast<char>(0xc0U | code >> 6U), tail(0)}
                      : std::string{static_cast<char>(0xe0U | code >> 12U), tail(6), tail(0)};
}

std::optional<Markup> read_code(std::string_view digits, int base, Cursor end) {
  std::uint16_t code = 0;
  const auto [stop, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
  return error == std::errc() && stop == digits.data() + digits.size()
             ? std::optional(Markup{end, {}, code})
             : std::nullopt;
}

std::optional<Markup> read_entity(Cursor at) {
  const Cursor name = at.past_any({"&#x", "&#X", "&#", "&"});
  const Cursor end = name.past(is_alnum, longest_keyword);
  if (end == name || !end.at(';')) {
    return std::nullopt;
  }
  const std::string_view spelling = name.until(end);
  if (name > at + 1) {
    return read_code(spelling, name.follows("#") ? 10 : 16, end + 1);
  }
  for (std::string_view rest =
           "nbsp| |ensp| |emsp| |thinsp| |shy||amp|&|lt|<|gt|>|quot|\"|apos|'|colon|:|equals|=|"
           "lowbar|_|ndash|-";
       !rest.empty();) {
    const bool found = take_entry(rest) == spelling;
    if (const std::string_view plain = take_entry(rest); found) {
      return Markup{end + 1, plain};
    }
  }
  // The small letters of Latin-1, in order. A capital comes 32 earlier.
  std::uint16_t code = 0xdf;
  for (std::string_view rest =
           "szlig|agrave|aacute|acirc|atilde|auml|aring|aelig|ccedil|egrave|eacute|ecirc|euml|"
           "igrave|iacute|icirc|iuml|eth|ntilde|ograve|oacute|ocirc|otilde|ouml|divide|oslash|"
           "ugrave|uacute|ucirc|uuml|yacute|thorn|yuml";
       !rest.empty(); ++code) {
    if (equals_any_case(take_entry(rest), spelling)) {
      return Markup{
          end + 1, {}, static_cast<std::uint16_t>(is_upper(spelling[0]) ? code - 32 : code)};
    }
  }
  return std::nullopt;
}

/// Whether the signs at both ends of `marked` are operators, as in `f("a"+b+"c")`. Emphasis stands
/// among words, with a blank or the edge of a line or a cell close by, or it has a colon after it.
bool is_within_code(Excerpt marked) {
  const auto is_code = [](char c) { return is_graphic(c) && !is_one_of(c, "\\|*"); };
  return !marked.end.at(':') &&
         std::ranges::all_of(std::array{marked.begin.previous(2), marked.begin.previous(),
                                        marked.end.peek(), marked.end.peek(1)},
                             is_code);
}

/// The closing mark of the emphasis that opens at `at`. It is empty if none does.
Excerpt closing_mark_of(Cursor at) {
  const Cursor begin =
      at.past_any({"***", "**", "*", "__", "_", "~~", "```", "`", "+", "{{{}", "{{"});
  const std::string_view mark = at.at('{') ? last_bytes("{}}}", begin - at) : at.until(begin);
  const bool within_word = mark == "**";
  // After `=`, backquotes run a command or make a string.
  if (begin == at || is_space(begin.peek()) || begin.at("\\n") || begin.at(at.peek()) ||
      at.follows("=") || (at.at('`') && at.follows("= ")) || at.previous() == at.peek() ||
      (is_alnum(at.previous()) && !within_word)) {
    return {};
  }
  const Cursor limit = begin + begin.ahead(decoration_reach).size();
  const auto marks_in = [&](std::string_view text) {
    const Block block = block_at(text, 0);
    return bits_of((block == static_cast<std::uint8_t>(mark.front())) | (block == '\n'));
  };
  for (Cursor end = first_marked(begin + 1, limit, marks_in); end < limit && !end.at('\n');
       end = first_marked(end + 1, limit, marks_in)) {
    if (end.at(mark) && (within_word || !is_word(end.peek(mark.size())))) {
      // Jira's braces are a template's too, which holds a name and no label or password.
      const std::string_view inside = begin.until(end);
      const bool variable = mark == "}}" && !end.at("}}:") && !inside.ends_with(':') &&
                            std::ranges::none_of(inside, is_digit);
      const Excerpt closing{end, end + mark.size()};
      return variable || (!within_word && is_within_code({at, closing.end})) ? Excerpt{} : closing;
    }
  }
  return {};
}

/// Whether there is markup within `words`, or in the rest of its last word.
bool has_markup(Excerpt words) {
  const Cursor end = words.end.past(is_not_space, decoration_reach);
  OpeningFinder finder;
  for (Cursor at = words.begin; (at = finder.first_in(at, end)) < end; ++at) {
    if (read_markup(at)) {
      return true;
    }
  }
  return false;
}

/// Decoration that has no partner.
std::optional<Markup> read_decoration(Cursor at) {
  if (auto markup = read_markup(at)) {
    return markup;
  }
  if (at.at('&')) {
    return read_entity(at);
  }
  // JSON may write `<`, and any letter that is not ASCII, by its number.
  constexpr std::size_t code_digits = 4;
  if (at.at("\\u") && (at + 2).run(is_hex, code_digits).size() == code_digits) {
    return read_code((at + 2).ahead(code_digits), 16, at + 2 + code_digits);
  }
  // A Chinese or Japanese keyboard types its own digits and letters, in ASCII's order from U+FF00.
  if (at.at_any({"\xef\xbc", "\xef\xbd"})) {
    const auto plain = static_cast<std::uint8_t>(' ' + (at.peek(1) & 1) * 64 + (at.peek(2) & 63));
    return is_alnum(static_cast<char>(plain))
               ? std::optional(Markup{at + chinese_character_bytes, {}, plain})
               : std::nullopt;
  }
  // Arabic and Persian have their own digits too.
  if (const auto digit = static_cast<std::uint8_t>(at.peek(1) - (at.at('\xd9') ? 0xa0 : 0xb0));
      at.at_one_of("\xd9\xdb") && digit <= 9) {
    return Markup{at + 2, {}, static_cast<std::uint16_t>('0' + digit)};
  }
  // Markdown's escapes.
  if (at.at_any({"\\_", "\\*"})) {
    return Markup{at + 1};
  }
  const Cursor end = at.past_any({"\u200b", "\u2060", "[/b]", "[/i]", "[/u]"});
  return end > at ? std::optional(Markup{end}) : std::nullopt;
}

/// Near markup, marks of emphasis may be a secret's own, and so may base64's `+` near other
/// emphasis. They go in the view's own view, so that the text is scanned both with and without
/// them.
struct Reach {
  Cursor markup;
  Cursor emphasis;

  /// The closing mark of the emphasis at `at`, if it comes off in this view.
  Excerpt closing_mark_here(Cursor at) {
    const bool later = at < markup || (at.at('+') && at < emphasis);
    const Excerpt mark = later ? Excerpt{} : closing_mark_of(at);
    if (mark.empty() || has_markup({at, mark.end})) {
      return {};
    }
    emphasis = at.at('+') ? emphasis : mark.end + decoration_reach;
    return mark;
  }
};

/// The first of each two bars, if a Jira table's header begins at `at`. The last comes first.
std::vector<Excerpt> doubled_bars(Cursor at) {
  std::vector<Excerpt> bars;
  const Cursor line = at.back_over(is_blank, decoration_reach);
  const bool header = line.offset() == 0 || line.follows_one_of("\r\n") || line.follows("\\n");
  for (; header && !at.at_end() && !at.at_break(); ++at) {
    if (at.at("||")) {
      bars.push_back({at, at + 1});
    }
  }
  std::ranges::reverse(bars);
  return bars;
}

/// Visits the decoration of a text from left to right.
template <class Visit>
void for_each_decoration(std::string_view text, Visit visit) {
  const Cursor end(text, text.size());
  // Of the emphasis that is open, or the bars of a header. The nearest is last.
  std::vector<Excerpt> closing_marks;
  const auto next_closing = [&] {
    return closing_marks.empty() ? end : closing_marks.back().begin;
  };
  Reach reached;
  OpeningFinder finder;
  for (Cursor from(text); from < end;) {
    while (next_closing() < from) {
      closing_marks.pop_back();
    }
    const Cursor at = finder.first_in(from, next_closing());
    if (at == end) {
      return;
    }
    if (closing_marks.empty() && at.at('|')) {
      closing_marks = doubled_bars(at);
    }
    const Cursor limit = next_closing();
    auto found = at == limit ? Markup{closing_marks.back().end} : read_decoration(at);
    reached.markup = found && at < limit ? found->end + decoration_reach : reached.markup;
    if (const Excerpt mark = found ? Excerpt{} : reached.closing_mark_here(at); !mark.empty()) {
      closing_marks.insert(
          std::ranges::lower_bound(closing_marks, mark.begin, std::greater(), &Excerpt::begin),
          mark);
      found = {at + mark.size()};
    }
    if (found) {
      visit(at, *found);
    }
    from = found ? found->end : at + 1;
  }
}

bool starts_paragraph(Cursor at) {
  return at.previous() == '\n' && at.previous(at.previous(2) == '\r' ? 3 : 2) == '\n';
}

/// A longer line is minified. Its words stand for paragraphs, or one tag would have it all scanned
/// again.
constexpr std::size_t longest_line = 4096;

bool is_minified(std::string_view text) {
  return text.size() == longest_line && !text.contains('\n');
}

bool is_within_minified_word(char c) {
  return is_not_space(c) && !is_one_of(c, ",;");
}

Cursor paragraph_begin(Cursor at, Cursor limit) {
  while (at > limit && !starts_paragraph(at)) {
    if (is_minified(at.behind(longest_line))) {
      return at.back_over(is_within_minified_word, at - limit);
    }
    at = (at - 1).back_over_line();
  }
  return std::max(at, limit);
}

Cursor paragraph_end(Cursor at) {
  while (!at.at_end() && !starts_paragraph(at)) {
    if (is_minified(at.ahead(longest_line))) {
      return (at + decoration_reach).past(is_within_minified_word);
    }
    at = at.past_line();
  }
  return at;
}

}  // namespace

// HTML has a tag in every few words, and a call costs as much as reading one.
[[gnu::flatten]] void for_each_decorated_run(std::string_view text, const ViewVisitor& visit) {
  View view;
  // The part of the view's paragraphs that follows their latest decoration.
  Excerpt rest{Cursor(text), Cursor(text)};
  const auto finish_view = [&] {
    view.keep(rest);
    if (!view.text().empty()) {
      visit(view);
    }
    view.clear();
  };
  for_each_decoration(text, [&](Cursor at, const Markup& decoration) {
    // A name may stand a little before its value, and a value a little after its name.
    if (at > rest.end) {
      finish_view();
      rest.begin = paragraph_begin(at - decoration_reach, rest.end);
    }
    view.keep({rest.begin, at});
    view.put(decoration.code != 0 ? in_utf8(decoration.code) : decoration.plain,
             {at, decoration.end});
    rest.begin = decoration.end;
    if (rest.begin + decoration_reach > rest.end) {
      rest.end = paragraph_end(rest.begin + rest.begin.ahead(decoration_reach).size());
    }
  });
  finish_view();
}

}  // namespace jevcore::secrets
