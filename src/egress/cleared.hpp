#pragma once

#include "base/windowing.hpp"
#include "jevcore/answers.hpp"

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace jevcore::egress {

/// Text from this program's own source. Nothing known only at run time can become one.
class Literal {
public:
  consteval Literal(const char* text) : text_(text) {}

  constexpr std::string_view text() const { return text_; }

private:
  std::string_view text_;
};

/// A marker that ends at `offset` of a string's text stands for a secret with `count` line breaks.
struct HiddenLines {
  std::size_t offset;
  std::size_t count;
};

/// A JSON value that may leave the machine. It is made only of literals and the Redactor's output.
class Cleared {
public:
  Cleared(Literal text) : Cleared(string(text.text())) {}

  static Cleared null() { return Cleared(std::string("null")); }
  static Cleared array(const std::vector<Cleared>& elements);
  /// Keys must be strings.
  static Cleared object(const std::vector<std::pair<Cleared, Cleared>>& members);
  /// An id, such as "q7".
  static Cleared numbered(Literal prefix, std::size_t number) {
    return string(std::string(prefix.text()) + std::to_string(number));
  }
  /// Strings, end to end.
  static Cleared joined(std::initializer_list<Cleared> strings);

  /// A string as it is; anything else as a string that holds its JSON.
  Cleared as_string() const;
  /// A string's own text, or the JSON of anything else.
  std::string text() const;
  bool is_null() const { return json_ == "null"; }

  /// Compact, with non-ASCII text unescaped.
  const std::string& json() const { return json_; }
  /// What a cap counts.
  std::size_t size() const { return size_; }

private:
  friend class ClearedText;
  friend class Redactor;

  explicit Cleared(std::string json);
  static Cleared string(std::string_view text);

  std::string json_;
  std::size_t size_;
  std::vector<HiddenLines> hidden_lines_;
};

/// Text that was redacted whole, and can now be sliced without uncovering half a secret.
class ClearedText {
public:
  /// The strings of `value` as lines of `key: text`, which read better in slices than JSON does.
  static ClearedText flattened(const Cleared& value);

  /// A string's own text, with the line numbers that it had, or the compact JSON of anything else.
  static ClearedText of(const Cleared& value);

  std::string_view view() const { return text_; }
  Span whole() const { return {0, text_.size()}; }
  Cleared slice(Span span) const { return Cleared::string(span.of(text_)); }
  /// Where the span was in the original text, which a redacted block may have made longer.
  Lines lines(Span span) const;

private:
  friend class Redactor;

  struct Mark {
    std::size_t offset;
    std::size_t line;
  };

  void add(std::string_view text);
  /// What was added last stands for a secret with this many line breaks.
  void skip_lines(std::size_t count);
  std::size_t line_at(std::size_t offset) const;

  std::string text_;
  /// Known lines, close enough together that counting on from one is cheap.
  std::vector<Mark> marks_;
};

}  // namespace jevcore::egress
