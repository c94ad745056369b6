#include "secrets/text/cursor.hpp"

#include "secrets/text/byte_blocks.hpp"

namespace jevcore::secrets {
namespace {

// Every look around is bounded, so that a scan stays linear whatever the text.
constexpr std::size_t most_blanks = 128;
constexpr int most_line_breaks = 3;
constexpr std::size_t longest_look_back = 160;
/// A quote within three levels of strings.
constexpr std::size_t most_backslashes = 7;
/// `u001b`, after its backslash.
constexpr std::size_t longest_escape_tail = 5;

}  // namespace

Cursor Cursor::back_over_line() const {
  std::size_t end = std::min(offset_, text_.size());
  for (; end >= block_length; end -= block_length) {
    if (const std::uint16_t breaks = bits_of(block_at(text_, end - block_length) == '\n');
        breaks != 0) {
      return Cursor(text_, end - std::countl_zero(breaks));
    }
  }
  return Cursor(text_, text_.substr(0, end).rfind('\n') + 1);
}

Cursor Cursor::past_quote() const {
  if (is_quote(peek())) {
    return *this + 1;
  }
  if (at('\\')) {
    const Cursor mark = past(is_backslash, most_backslashes);
    return is_quote(mark.peek()) ? mark + 1 : *this;
  }
  if (!at_one_of("&%\xc2\xe2\xe3")) {
    return *this;
  }
  return past_any({"&quot;", "%22", "“", "„", "«", "‘", "「", "『", "【"});
}

Cursor Cursor::past_blanks() const {
  Cursor end = *this;
  while (end - *this < most_blanks && (is_blank(end.peek()) || !is_ascii(end.peek()))) {
    const Cursor next =
        is_blank(end.peek()) ? end + 1 : end.past_any({"\u00a0", "\u202f", "\u3000"});
    if (next == end) {
      break;
    }
    end = next;
  }
  return end;
}

Cursor Cursor::past_space() const {
  Cursor end = past_blanks();
  for (int line = 0; line < most_line_breaks && end.at_break(); ++line) {
    end = end.past_break().past_blanks();
  }
  return end;
}

Cursor Cursor::past_escape_tail() const {
  if (follows_one_of("\\%[;")) {
    for (Cursor end = *this + 1; end - *this <= longest_escape_tail; ++end) {
      if (end.follows_escape()) {
        return end;
      }
    }
  }
  return *this;
}

bool Cursor::ends_line() const {
  const Cursor next = past_blanks();
  return next.at_end() || next.at_break() || (next > *this && next.at('#'));
}

std::string_view Cursor::line_before() const {
  std::string_view line = behind(longest_look_back);
  for (const std::string_view line_break : {"\n", "\r", "\\n"}) {
    // Searching forwards is faster than searching backwards.
    for (auto end = line.find(line_break); end != std::string_view::npos;
         end = line.find(line_break)) {
      line.remove_prefix(end + line_break.size());
    }
  }
  return line;
}

bool Cursor::follows_escape() const {
  if (previous(2) == '\\') {
    return follows_one_of("nrt");
  }
  if (is_hex(previous()) && is_hex(previous(2))) {
    const Cursor digits = *this - 2;
    return digits.follows("%") || digits.follows("\\x") || (digits - 2).follows("\\u");
  }
  // A colour code, whose end would otherwise be taken for the start of a secret.
  const auto is_parameter = [](char c) { return is_digit(c) || c == ';'; };
  return follows_one_of("mK") &&
         (*this - 1).back_over(is_parameter, longest_keyword).follows("\x1b[");
}

}  // namespace jevcore::secrets
