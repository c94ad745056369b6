#include "secrets/text/markup.hpp"

#include "secrets/text/byte_blocks.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

constexpr std::size_t longest_html_tag = 2048;
constexpr std::size_t longest_parameters = 40;

/// A colour, a movement or a link. The escape character may be written out, or lost in pasting.
std::optional<Markup> read_control_sequence(Cursor at) {
  const Cursor kind =
      at.past_any({"\x1b", "\\u001b", "\\u001B", "\\x1b", "\\x1B", "\\033", "\\e", "^[", "␛"});
  if (kind > at && kind.at("(B")) {
    return Markup{kind + 2};
  }
  if (kind > at && kind.at("]8;")) {
    return Markup{kind.past(is_graphic, longest_parameters * 8).past_any({"\a", "\x1b\\"})};
  }
  const auto is_parameter = [](char c) { return is_digit(c) || is_one_of(c, ";:?"); };
  const Cursor last = (kind + 1).past(is_parameter, longest_parameters);
  const bool whole = kind > at ? is_letter(last.peek()) : last.at('m') && is_digit(kind.peek(1));
  return kind.at('[') && whole ? std::optional(Markup{last + 1}) : std::nullopt;
}

std::optional<Markup> read_tag(Cursor at) {
  static constexpr WordSet within_line(
      "a b i u s em strong span font code tt kbd samp var mark small big sub sup ins del wbr label "
      "o "
      "button");
  static constexpr WordSet breaks(
      "p div br hr li ul ol dl pre blockquote table tbody thead h section article center body");
  static constexpr WordSet cells("td th dt dd");
  const Cursor begin = (at + 1).past_any({"/", "\\/"});
  const Word name(begin.run(is_letter, longest_keyword));
  const Cursor rest = (begin + name.text.size())
                          .past([](char c) { return is_alnum(c) || c == ':'; }, longest_keyword);
  const bool closing = begin.follows("/");
  const bool row = name.is("tr");
  const bool cell = cells.has(name);
  const bool breaks_line = breaks.has(name);
  // Any other tag may be a placeholder, or the name of a secret.
  if (rest == begin || !rest.at_one_of("> /\r\n") ||
      !(row || cell || breaks_line || within_line.has(name))) {
    return std::nullopt;
  }
  const Cursor close =
      first_marked(rest, rest + rest.ahead(longest_html_tag).size(), [](std::string_view text) {
        const Block block = block_at(text, 0);
        return bits_of((block == '<') | (block == '>'));
      });
  // `<a password>` is a placeholder.
  if (!close.at('>') || (close > rest + 2 && !rest.until(close).contains('='))) {
    return std::nullopt;
  }
  if (row || cell) {
    const bool ends_row = closing && (row || name.is("dd"));
    const std::string_view edge = closing || row ? "" : " | ";
    return Markup{(close + 1).past(is_space, longest_html_tag), ends_row ? " |\n" : edge};
  }
  return Markup{close + 1, breaks_line ? "\n" : ""};
}

std::optional<Markup> read_macro(Cursor at) {
  const Cursor name = at.past_any({"{color", "{code", "{noformat", "{quote", "{*", "{_"});
  const auto is_option = [](char c) { return is_alnum(c) || c == '#'; };
  const Cursor close = name.at(':') ? (name + 1).past(is_option, longest_keyword) : name;
  return name > at && close.at('}') ? std::optional(Markup{close + 1}) : std::nullopt;
}

}  // namespace

std::optional<Markup> read_markup(Cursor at) {
  if (at.at('<')) {
    return read_tag(at);
  }
  if (at.at('{')) {
    return read_macro(at);
  }
  return at.at_one_of("\x1b\\^[\xe2") ? read_control_sequence(at) : std::nullopt;
}

}  // namespace jevcore::secrets
