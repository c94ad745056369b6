#include "input/extent.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace jevcore::input {

void Extent::add(const Origin& origin) {
  rows += 1 + origin.empty_above.blank_lines + origin.empty_above.of_cells;
  for (const std::string& cell : origin.cells) {
    add_cell(cell, origin.line);
  }
  const auto add_value = [&](const Json& value) {
    add_cell(value.is_string() ? text_of(value) : dump(value), origin.line);
  };
  if (origin.record.is_object()) {
    for (const Json& value : origin.record) {
      add_value(value);
    }
  } else if (!origin.record.is_null()) {
    add_value(origin.record);
  }
}

void Extent::add_cell(std::string_view text, std::size_t line) {
  if (text.size() <= longest_cell) {
    return;
  }
  const std::size_t pairs =
      std::ranges::count_if(text, [](unsigned char byte) { return byte >= 0xF0; });
  if (const std::size_t length = count_characters(text) + pairs; length > longest_cell) {
    longest_cell = length;
    line_of_longest = line;
  }
}

}  // namespace jevcore::input
