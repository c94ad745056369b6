#include "input/array_reader.hpp"

#include <algorithm>

namespace jevcore::input {

Result<void> ArrayReader::feed(std::string_view text, bool is_last) {
  for (const char byte : text) {
    JEV_CHECK(take_byte(byte));
  }
  if (is_last && !is_closed_) {
    return fail("the JSON array is not closed after line {}", line_);
  }
  return require_entry_within_limit(pending_.size(), line_);
}

Result<void> ArrayReader::take_byte(char byte) {
  if (pending_.empty() && (byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n')) {
    line_ += byte == '\n' ? 1 : 0;
    return {};
  }
  if (is_closed_) {
    return fail("line {} has more text after the JSON array", line_);
  }
  const bool is_opening = cursor_.depth() == 0;
  const bool in_string = cursor_.step(byte);
  is_closed_ = cursor_.depth() == 0;
  if (is_closed_ && byte != ']') {
    return fail("the JSON array has a stray bracket at line {}",
                line_ + std::ranges::count(pending_, '\n'));
  }
  if (is_closed_ || (!in_string && cursor_.depth() == 1 && byte == ',')) {
    return take_element();
  }
  if (!is_opening) {
    pending_ += byte;
  }
  return {};
}

Result<void> ArrayReader::take_element() {
  const std::string text = std::exchange(pending_, {});
  if (text.empty()) {
    return is_closed_ && elements_ == 0
               ? Result<void>()
               : fail("the JSON array has a stray comma at line {}", line_);
  }
  auto value = parse_json(text, JsonNumbers::as_written);
  if (!value) {
    return fail("entry {} of the JSON array is damaged at line {}: {}", elements_ + 1,
                line_ + value.error().line - 1, value.error().message);
  }
  ++elements_;
  const std::size_t line = std::exchange(line_, line_ + std::ranges::count(text, '\n'));
  const bool is_entry = value->is_string() || value->is_structured();
  return sink_(
      {.value = is_entry ? std::move(*value) : Json(trim(text)), .origin = {.line = line}});
}

}  // namespace jevcore::input
