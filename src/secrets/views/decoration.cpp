#include "secrets/text/markup.hpp"
#include "secrets/views/views.hpp"

#include <array>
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

struct Replacement {
  Cursor end;
  std::string plain = {};
};

std::optional<Replacement> read_code(std::string_view digits, int base, Cursor end) {
  std::uint16_t code = 0;
  const auto [stop, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), code, base);
  return error == std::errc() && stop == digits.data() + digits.size()
             ? std::optional(Replacement{end, in_utf8(code)})
             : std::nullopt;
}

std::optional<Replacement> read_entity(Cursor at) {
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
           "lowbar|_|ndash|-|ntilde|ñ|eacute|é|oacute|ó|ouml|ö|uuml|ü";
       !rest.empty();) {
    const bool found = take_entry(rest) == spelling;
    if (const std::string_view plain = take_entry(rest); found) {
      return Replacement{end + 1, std::string(plain)};
    }
  }
  return std::nullopt;
}

/// The closing mark of the emphasis that opens at `at`. It is empty if none does.
Excerpt closing_mark_of(Cursor at) {
  const Cursor begin = at.past_any({"***", "**", "*", "__", "_", "~~", "`", "+", "{{"});
  const std::string_view mark = at.at('{') ? "}}" : at.until(begin);
  const bool within_word = mark == "**";
  // After `=`, backquotes run a command.
  if (begin == at || is_space(begin.peek()) || begin.at(at.peek()) || at.follows("=") ||
      at.previous() == at.peek() || (is_alnum(at.previous()) && !within_word)) {
    return {};
  }
  for (Cursor end = begin + 1; end - begin < decoration_reach && !end.at_end() && !end.at('\n');
       ++end) {
    if (end.at(mark) && (within_word || !is_word(end.peek(mark.size())))) {
      // Jira's braces are a template's too, which holds a name and no label or password.
      const std::string_view inside = begin.until(end);
      const bool variable = at.at('{') && !end.at("}}:") && !inside.ends_with(':') &&
                            std::ranges::none_of(inside, is_digit);
      return variable ? Excerpt{} : Excerpt{end, end + mark.size()};
    }
  }
  return {};
}

/// Decoration that has no partner.
std::optional<Replacement> read_decoration(Cursor at) {
  if (const auto markup = read_markup(at)) {
    return Replacement{markup->end, std::string(markup->plain)};
  }
  if (at.at('&')) {
    return read_entity(at);
  }
  // JSON may write `<`, and any letter that is not ASCII, by its number.
  constexpr std::size_t code_digits = 4;
  if (at.at("\\u") && (at + 2).run(is_hex, code_digits).size() == code_digits) {
    return read_code((at + 2).ahead(code_digits), 16, at + 2 + code_digits);
  }
  // Markdown's escapes, and the doubled bars of a Jira table's header.
  if (at.at_any({"\\_", "\\*"}) || (at.at("||") && at.line_start().past_blanks().at("||"))) {
    return Replacement{at + 1};
  }
  const Cursor end = at.past_any({"\u200b", "\u2060", "[/b]", "[/i]", "[/u]"});
  return end > at ? std::optional(Replacement{end}) : std::nullopt;
}

/// Whether decoration may begin with these two bytes. It rules out nearly every position.
constexpr auto decoration_openings = [] {
  struct Masks {
    std::array<std::uint8_t, 256> first{};
    std::array<std::uint8_t, 256> second{};
  } masks;
  std::uint8_t bit = 1;
  for (const auto& [firsts, seconds] : {std::pair<std::string_view, std::string_view>{
                                            "<", "/\\abcdefhiklmopstuvwABCDEFHIKLMOPSTUVW"},
                                        {"&", "#acegnloqstu"},
                                        {"\\", "_*ux0e"},
                                        {"[", "0123456789/"},
                                        {"{", "cnq*_{"},
                                        {"|^\xe2", "|[\x80\x81\x90"}}) {
    for (const char c : firsts) {
      masks.first[static_cast<unsigned char>(c)] |= bit;
    }
    for (const char c : seconds) {
      masks.second[static_cast<unsigned char>(c)] |= bit;
    }
    bit = static_cast<std::uint8_t>(bit << 1U);
  }
  for (const char c : std::string_view("\x1b*_~`+")) {
    masks.first[static_cast<unsigned char>(c)] |= bit;
  }
  for (std::size_t c = '!'; c < masks.second.size(); ++c) {
    masks.second[c] |= bit;
  }
  return masks;
}();

/// Where decoration may next begin before `end`, or `end`.
Cursor next_opening(Cursor at, Cursor end) {
  const std::string_view text = at.ahead(end - at + 1);
  const auto first = [&](std::size_t index) {
    return decoration_openings.first[static_cast<unsigned char>(text[index])];
  };
  const auto four = [&](std::size_t index) {
    return first(index) | first(index + 1) | first(index + 2) | first(index + 3);
  };
  constexpr std::size_t block = 8;
  for (std::size_t count = 0; count + 1 < text.size();) {
    if (count + block < text.size() && (four(count) | four(count + 4)) == 0) {
      count += block;
      continue;
    }
    for (const std::size_t stop = std::min(count + block, text.size() - 1); count < stop; ++count) {
      if ((first(count) &
           decoration_openings.second[static_cast<unsigned char>(text[count + 1])]) != 0 &&
          (text[count] != '_' || !is_alnum((at + count).previous()))) {
        return at + count;
      }
    }
  }
  return end;
}

/// Gives the decoration of a text from left to right.
class DecorationReader {
public:
  explicit DecorationReader(std::string_view text) : at_(text), end_(text, text.size()) {}

  std::optional<std::pair<Cursor, Replacement>> next() {
    while (at_ < end_) {
      std::erase_if(closing_marks_, [&](const Excerpt& mark) { return mark.begin < at_; });
      const auto closing = std::ranges::min_element(closing_marks_, {}, &Excerpt::begin);
      const Cursor limit = closing == closing_marks_.end() ? end_ : closing->begin;
      const Cursor at = next_opening(at_, limit);
      auto found = at == limit && at < end_ ? Replacement{closing->end} : read_decoration(at);
      // Straight after markup, a mark may be within a word. The view's own view will tell.
      const bool settled = found || (at == at_ && at.follows_one_of(">mK"));
      if (const Excerpt mark = settled ? Excerpt{} : closing_mark_of(at); !mark.empty()) {
        closing_marks_.push_back(mark);
        found = {at + mark.size()};
      }
      at_ = found ? found->end : at + 1;
      if (found) {
        return std::pair(at, std::move(*found));
      }
    }
    return std::nullopt;
  }

private:
  Cursor at_;
  Cursor end_;
  /// Of the emphasis that is open.
  std::vector<Excerpt> closing_marks_;
};

bool starts_paragraph(Cursor at) {
  return at.follows("\n\n") || at.follows("\n\r\n");
}

}  // namespace

void for_each_decorated_run(std::string_view text, const ViewVisitor& visit) {
  DecorationReader reader(text);
  Cursor end(text);
  for (auto found = reader.next(); found;) {
    View view;
    // A name may stand a little before its value, and a value a little after its name.
    Cursor kept = std::max(end, found->first - decoration_reach);
    while (kept > end && !starts_paragraph(kept)) {
      kept = std::max(end, (kept - 1).back_over_line());
    }
    for (end = found->first; found && found->first <= end; found = reader.next()) {
      const auto& [at, decoration] = *found;
      view.keep({kept, at});
      view.put(decoration.plain, {at, decoration.end});
      kept = decoration.end;
      for (end = std::max(end, kept + kept.ahead(decoration_reach).size());
           !end.at_end() && !starts_paragraph(end);) {
        end = end.past_line();
      }
    }
    view.keep({kept, end});
    visit(view);
  }
}

}  // namespace jevcore::secrets
