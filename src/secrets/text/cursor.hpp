#pragma once

#include "secrets/scanner.hpp"
#include "secrets/text/characters.hpp"

#include <algorithm>
#include <compare>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string_view>

namespace jevcore::secrets {

/// A position in a text. It can look and move in both directions without checking bounds: outside
/// the text it sees NUL characters. Functions named `past...` and `back...` return a new position
/// and leave this one as it is; `take` moves it. Some are always inlined, so that the literals
/// which they are given become comparisons of single bytes.
class Cursor {
public:
  using Choices = std::initializer_list<std::string_view>;
  static constexpr std::size_t unlimited = std::string_view::npos;

  constexpr Cursor() = default;
  constexpr explicit Cursor(std::string_view text, std::size_t offset = 0)
      : text_(text), offset_(offset) {}

  constexpr std::size_t offset() const { return offset_; }
  constexpr bool operator==(const Cursor& other) const { return offset_ == other.offset_; }
  constexpr auto operator<=>(const Cursor& other) const { return offset_ <=> other.offset_; }
  constexpr Cursor operator+(std::size_t count) const { return Cursor(text_, offset_ + count); }
  /// Stops at the start of the text.
  constexpr Cursor operator-(std::size_t count) const {
    return Cursor(text_, offset_ - std::min(offset_, count));
  }
  constexpr std::size_t operator-(const Cursor& earlier) const { return offset_ - earlier.offset_; }
  constexpr Cursor& operator++() { return *this = *this + 1; }
  /// The same position in a text that is cut off at `end`.
  constexpr Cursor stopping_at(Cursor end) const {
    return Cursor(text_.substr(0, end.offset_), offset_);
  }

  constexpr char peek(std::size_t skipped = 0) const { return char_at(text_, offset_ + skipped); }
  constexpr char previous(std::size_t steps = 1) const { return char_at(text_, offset_ - steps); }
  constexpr std::string_view ahead(std::size_t length = unlimited) const {
    return text_.substr(std::min(offset_, text_.size()), length);
  }
  constexpr std::string_view behind(std::size_t length) const {
    return last_bytes(text_.substr(0, offset_), length);
  }
  constexpr std::string_view until(Cursor end) const {
    return ahead(std::max(offset_, end.offset_) - offset_);
  }

  constexpr bool at_end() const { return offset_ >= text_.size(); }
  constexpr bool at(char c) const { return peek() == c; }
  [[gnu::always_inline]] constexpr bool at(std::string_view part) const {
    return at(part.front()) && ahead(part.size()) == part;
  }
  [[gnu::always_inline]] constexpr bool at_one_of(std::string_view set) const {
    return is_one_of(peek(), set);
  }
  [[gnu::always_inline]] constexpr bool at_any(Choices choices) const {
    return past_any(choices) != *this;
  }
  [[gnu::always_inline]] constexpr bool follows(std::string_view part) const {
    return previous() == part.back() && behind(part.size()) == part;
  }
  [[gnu::always_inline]] constexpr bool follows_one_of(std::string_view set) const {
    return is_one_of(previous(), set);
  }
  constexpr bool follows_any(Choices choices) const {
    return std::ranges::any_of(choices, [this](std::string_view part) { return follows(part); });
  }

  /// Where `part` first stands within the next `limit` bytes.
  constexpr std::optional<Cursor> first_ahead(std::string_view part,
                                              std::size_t limit = unlimited) const {
    const std::size_t distance = ahead(limit).find(part);
    return distance == std::string_view::npos ? std::nullopt : std::optional(*this + distance);
  }
  /// Where `part` last stands within the `limit` bytes before here.
  constexpr std::optional<Cursor> last_behind(std::string_view part, std::size_t limit) const {
    const std::string_view before = behind(limit);
    const std::size_t place = before.rfind(part);
    return place == std::string_view::npos ? std::nullopt
                                           : std::optional(*this - (before.size() - place));
  }

  /// Past the run of `accepted` characters, or its first `limit` bytes.
  template <class Predicate>
  [[gnu::always_inline]] constexpr Cursor past(Predicate accepted,
                                               std::size_t limit = unlimited) const {
    std::size_t end = offset_;
    while (end < text_.size() && end - offset_ < limit && accepted(text_[end])) {
      ++end;
    }
    return Cursor(text_, end);
  }
  /// The same run, as text.
  template <class Predicate>
  constexpr std::string_view run(Predicate accepted, std::size_t limit = unlimited) const {
    return until(past(accepted, limit));
  }
  /// Past the first of `choices` that stands here, if any does.
  [[gnu::always_inline]] constexpr Cursor past_any(Choices choices) const {
    const char first = peek();
#pragma GCC unroll 16
    for (const std::string_view choice : choices) {
      if (choice.front() == first && choice.back() == peek(choice.size() - 1) && at(choice)) {
        return *this + choice.size();
      }
    }
    return *this;
  }
  /// Before the run of `accepted` characters that ends here, or its last `limit` bytes.
  template <class Predicate>
  constexpr Cursor back_over(Predicate accepted, std::size_t limit = unlimited) const {
    const std::string_view before = behind(limit);
    return *this -
           (std::ranges::find_if_not(before.rbegin(), before.rend(), accepted) - before.rbegin());
  }
  /// Moves past the first of `choices` that stands here, and says whether one did.
  [[gnu::always_inline]] constexpr bool take(Choices choices) {
    const Cursor start = *this;
    *this = past_any(choices);
    return *this != start;
  }

  /// Past a line break, real or written as `\n`.
  constexpr Cursor past_break() const {
    if (at('\\')) {
      return past_any({R"(\r\n)", R"(\n)", R"(\\r\\n)", R"(\\n)"});
    }
    return at('\n') || at('\r') ? past_any({"\n", "\r\n", "\r"}) : *this;
  }
  constexpr bool at_break() const {
    return at_one_of("\r\n") || (at('\\') && past_break() != *this);
  }
  /// Where the next line begins, or the text ends.
  constexpr Cursor past_line() const {
    return Cursor(text_, std::min(text_.find('\n', offset_), text_.size() - 1) + 1);
  }
  /// Where this line begins, however long it is.
  Cursor back_over_line() const;
  /// Past a quotation mark, with the backslashes that escape it.
  Cursor past_quote() const;
  bool at_quote() const { return !is_alnum(peek()) && past_quote() != *this; }
  /// Past spaces of any width, and tabs.
  Cursor past_blanks() const;
  /// Past blanks and a few line breaks.
  Cursor past_space() const;
  /// Past the last characters of an escape, if the letters and digits here begin with them.
  Cursor past_escape_tail() const;

  /// Whether only blanks or a comment are left of the line.
  bool ends_line() const;
  /// The line up to here. Only the end of a long line is given, so that looking back is cheap.
  std::string_view line_before() const;
  /// Where `line_before` begins.
  Cursor line_start() const { return *this - line_before().size(); }
  /// Whether an escape that ends in a letter or digit (`\n`, `%20`, a colour) ends here.
  bool follows_escape() const;
  bool starts_word() const { return !is_alnum(previous()) || follows_escape(); }

private:
  std::string_view text_;
  std::size_t offset_ = 0;
};

/// The text between two positions.
struct Excerpt {
  Cursor begin;
  Cursor end;

  constexpr std::string_view text() const { return begin.until(end); }
  constexpr std::size_t size() const { return end - begin; }
  constexpr bool empty() const { return end <= begin; }
  constexpr Stretch stretch() const { return {begin.offset(), end.offset()}; }
};

}  // namespace jevcore::secrets
