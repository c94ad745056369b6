#include "egress/cleared.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace jevcore::egress {
namespace {

void flatten(const Json& value, std::string_view key, std::string& lines) {
  if (value.is_object()) {
    for (const auto& [name, held] : members_of(value)) {
      if (held.is_structured() || held.is_null()) {
        lines.append(name).append(":\n");
      }
      flatten(held, held.is_structured() ? "" : std::string_view(name), lines);
    }
  } else if (value.is_array()) {
    for (const Json& element : value) {
      flatten(element, "", lines);
    }
  } else if (!value.is_null()) {
    lines.append(key).append(key.empty() ? "" : ": ");
    lines.append(value.is_string() ? text_of(value) : dump(value)).append("\n");
  }
}

}  // namespace

Cleared::Cleared(std::string json) : json_(std::move(json)), size_(count_characters(json_)) {}

Cleared Cleared::string(std::string_view text) {
  std::string json = "\"";
  write_escaped(text, json);
  return Cleared(std::move(json += '"'));
}

Cleared Cleared::array(const std::vector<Cleared>& elements) {
  std::string json = "[";
  for (const Cleared& element : elements) {
    json.append(json.size() > 1 ? "," : "").append(element.json_);
  }
  return Cleared(std::move(json += ']'));
}

Cleared Cleared::object(const std::vector<std::pair<Cleared, Cleared>>& members) {
  std::string json = "{";
  for (const auto& [key, value] : members) {
    json.append(json.size() > 1 ? "," : "").append(key.json_).append(":").append(value.json_);
  }
  return Cleared(std::move(json += '}'));
}

Cleared Cleared::joined(std::initializer_list<Cleared> strings) {
  std::string json = "\"";
  for (const Cleared& part : strings) {
    json.append(part.json_, 1, part.json_.size() - 2);
  }
  return Cleared(std::move(json += '"'));
}

Cleared Cleared::as_string() const {
  return json_.starts_with('"') ? *this : string(json_);
}

std::string Cleared::text() const {
  if (!json_.starts_with('"')) {
    return json_;
  }
  return json_.contains('\\') ? text_of(parse_json(json_).value())
                              : json_.substr(1, json_.size() - 2);
}

ClearedText ClearedText::flattened(const Cleared& value) {
  std::string lines;
  flatten(parse_json(value.json(), JsonNumbers::as_written).value(), "", lines);
  ClearedText text;
  text.add(lines);
  return text;
}

ClearedText ClearedText::of(const Cleared& value) {
  ClearedText text;
  if (!value.json().starts_with('"')) {
    text.add(value.json());
    return text;
  }
  const Json string = parse_json(value.json()).value();
  const std::string_view whole = text_of(string);
  for (const auto& [offset, count] : value.hidden_lines_) {
    text.add(Span{text.text_.size(), offset}.of(whole));
    text.skip_lines(count);
  }
  text.add(whole.substr(text.text_.size()));
  return text;
}

Lines ClearedText::lines(Span span) const {
  const bool ends_a_line = span.of(text_).ends_with('\n');
  return {.first = line_at(span.begin), .last = line_at(span.end) - (ends_a_line ? 1 : 0)};
}

void ClearedText::add(std::string_view text) {
  constexpr std::size_t mark_spacing = 256;
  text_ += text;
  const auto marked = [this] { return marks_.empty() ? 0 : marks_.back().offset; };
  while (marked() + mark_spacing < text_.size()) {
    marks_.push_back({marked() + mark_spacing, line_at(marked() + mark_spacing)});
  }
}

void ClearedText::skip_lines(std::size_t count) {
  if (count > 0) {
    marks_.push_back({text_.size(), line_at(text_.size()) + count});
  }
}

std::size_t ClearedText::line_at(std::size_t offset) const {
  const auto after = std::ranges::upper_bound(marks_, offset, {}, &Mark::offset);
  const Mark from = after == marks_.begin() ? Mark{0, 1} : *std::prev(after);
  return from.line + std::ranges::count(Span{from.offset, offset}.of(text_), '\n');
}

}  // namespace jevcore::egress
