#pragma once

#include "base/json.hpp"
#include "base/json_cursor.hpp"
#include "base/result.hpp"

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::app {

struct ListEntry {
  /// A string, an object or an array.
  Json value;
  /// An object or array as the file has it, for where text is wanted.
  std::string written;
};

/// Reads a list file as it arrives, holding one entry at a time: a JSON array, JSON Lines, or one
/// item a line. Errors name the line.
class ListReader {
public:
  /// An error here is one damaged record of JSON Lines; those after it are still good.
  using Sink = std::function<void(Result<ListEntry> entry)>;

  /// With `is_plain`, lines are text however they look. Otherwise they are JSON until one is not.
  explicit ListReader(Sink sink, bool is_plain = false)
      : sink_(std::move(sink)), format_(is_plain ? Format::plain : Format::unknown) {}

  Result<void> feed(std::string_view bytes);
  Result<void> finish();

  bool is_plain() const { return format_ == Format::plain; }

private:
  enum class Format { unknown, json_lines, plain, array, after_array };

  Result<void> take_line(bool is_last);
  Result<void> take_first_line(std::string_view line);
  void take_record(std::string_view line);
  Result<void> start_array(std::string text);
  Result<void> feed_array(std::string_view bytes);
  Result<void> take_element(bool is_last);

  Sink sink_;
  Format format_;
  /// The line or array element being read, and the line on which it starts.
  std::string pending_;
  std::size_t line_ = 1;
  /// A first line in brackets: the whole list, unless another line follows.
  std::optional<std::pair<std::string, std::size_t>> held_;
  JsonCursor cursor_;
  std::size_t elements_ = 0;
};

/// The entries of a whole list file, whose format is judged on all of it.
Result<std::vector<ListEntry>> parse_list(std::string_view text, std::size_t most_entries);

}  // namespace jevcore::app
