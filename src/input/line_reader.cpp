#include "input/line_reader.hpp"

#include "egress/redactor.hpp"

#include <algorithm>
#include <string>

namespace jevcore::input {
namespace {

/// The jq filter that takes out the list which an object seems to be a wrapper for, if any.
std::optional<std::string> wrapped_list(const Json& value) {
  if (!value.is_object()) {
    return std::nullopt;
  }
  std::optional<std::string> filter;
  std::size_t longest = 0;
  for (const auto& [name, held] : members_of(value)) {
    const bool is_list = held.is_array() && (held.size() > 1 || value.size() == 1 ||
                                             (!held.empty() && held.front().is_object()));
    if (is_list && held.size() >= longest) {
      longest = held.size();
      filter = "." + name;
    } else if (const auto inner = filter ? std::nullopt : wrapped_list(held)) {
      filter = fmt::format(".{}{}", name, *inner);
    }
  }
  const auto is_object = [](const Json& held) { return held.is_object(); };
  if (value.size() > 1 && longest == 0 && std::ranges::all_of(value, is_object) && !filter) {
    return " | map(.)";
  }
  return filter;
}

}  // namespace

Result<void> LineReader::feed(std::string_view text, bool is_last) {
  JEV_CHECK(lines_.feed(text, is_last, [this](std::string_view line, std::size_t number) {
    // Files that were joined with cat have a BOM where each of them began.
    return take_line(without_bom(without_line_end(line)), number);
  }));
  if (is_last && held_) {
    const std::string filter = wrapped_list(held_->value).value_or("");
    return fail(
        "it is one JSON object with a list inside; give the list itself, as jq '{}{}' writes it. "
        "To judge the object as one item, name the file .jsonl or pass --format jsonl",
        filter.starts_with('.') ? "" : ".", egress::quotable(filter, {}));
  }
  return {};
}

Result<void> LineReader::take_line(std::string_view line, std::size_t number) {
  if (trim(line).empty()) {
    return {};
  }
  if (auto first = std::exchange(held_, std::nullopt)) {
    JEV_CHECK(sink_(std::move(*first)));
  }
  Item item = read_entry(line, number);
  if (std::exchange(may_be_wrapper_, false) && wrapped_list(item.value)) {
    held_ = std::move(item);
    return {};
  }
  return sink_(std::move(item));
}

Item LineReader::read_entry(std::string_view line, std::size_t number) {
  std::string error;
  if (format_ != ListFormat::lines) {
    auto parsed = parse_json(line, JsonNumbers::as_written);
    if (parsed && (parsed->is_string() || parsed->is_structured())) {
      return {.value = std::move(*parsed), .origin = {.line = number}};
    }
    if (!parsed && looks_like_record(trim(line))) {
      error = fmt::format("line {} is a damaged JSON record: {}", number, parsed.error().message);
    } else if (format_ == ListFormat::json_lines) {
      error = fmt::format(
          "line {} is not a JSON object, array or string; remove it, or read every line as text "
          "with --format lines",
          number);
    } else {
      format_ = ListFormat::lines;
    }
  }
  return {.value = line, .origin = {.line = number}, .error = std::move(error)};
}

}  // namespace jevcore::input
