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
      "o:p button");
  static constexpr WordSet breaks(
      "p div br hr li ul ol dl pre blockquote table tbody thead h1 h2 h3 h4 h5 h6 section article "
      "center body");
  static constexpr WordSet table_parts("tr td th dt dd");
  const Cursor begin = (at + 1).past_any({"/", "\\/"});
  const Block block = block_at(begin.ahead(), 0);
  const Cursor rest =
      begin + std::countr_one(bits_of(letters_in(block) | between(block, '0', ':')));
  const Word name(begin.until(rest));
  const bool is_within_line = within_line.has(name);
  const bool is_break = !is_within_line && breaks.has(name);
  // Any other tag may be a placeholder, or the name of a secret.
  if (!(is_within_line || is_break || table_parts.has(name)) || !rest.at_one_of("> /\r\n")) {
    return std::nullopt;
  }
  bool has_attribute = false;
  const Cursor close =
      first_marked(rest, rest + rest.ahead(longest_html_tag).size(), [&](std::string_view text) {
        const Block part = block_at(text, 0);
        const unsigned ends = bits_of((part == '<') | (part == '>'));
        has_attribute |= (bits_of(part == '=') & (ends ^ (ends - 1))) != 0;
        return ends;
      });
  // `<a password>` is a placeholder.
  if (!close.at('>') || (close > rest + 2 && !has_attribute)) {
    return std::nullopt;
  }
  if (is_within_line || is_break) {
    return Markup{close + 1, is_break ? "\n" : ""};
  }
  const bool closing = begin > at + 1;
  const bool ends_row = closing && (name.is("tr") || name.is("dd"));
  const std::string_view edge = closing || name.is("tr") ? "" : " | ";
  return Markup{(close + 1).past(is_space, longest_html_tag), ends_row ? " |\n" : edge};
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
