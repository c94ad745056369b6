#include "input/list_format.hpp"

#include "base/json.hpp"
#include "base/json_cursor.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace jevcore::input {
namespace {

constexpr std::string_view how_to_save = "save it as an .xlsx or CSV UTF-8 file, and give that";

std::string extension_of(std::string_view file_name) {
  const auto dot = file_name.rfind('.');
  return dot == std::string_view::npos ? "" : ascii_lower(file_name.substr(dot + 1));
}

/// Whether the line opens as JSON data does, and not as "[INFO]" or "{main}" do.
bool opens_like(std::string_view line, char bracket, std::string_view followers) {
  return line.starts_with(bracket) && trim(line.substr(1)).find_first_of(followers) == 0;
}

/// Where the bracket that opens the line is closed; the line's size if it stays open.
std::size_t closing_of(std::string_view line) {
  JsonCursor cursor;
  const auto closes = [&](char byte) {
    cursor.step(byte);
    return cursor.depth() == 0;
  };
  return std::ranges::find_if(line, closes) - line.begin();
}

/// Whether the line opens a JSON array or object that goes on past its end.
bool is_unfinished(std::string_view line) {
  if (line.empty() || closing_of(line) < line.size()) {
    return false;
  }
  const auto parsed = parse_json(line);
  return opens_like(line, '[', "\"{") ||
         (!parsed && parsed.error().kind == JsonError::Kind::unfinished);
}

bool is_record(std::string_view line) {
  const auto parsed = parse_json(line);
  return parsed && parsed->is_structured();
}

bool is_whole_array(std::string_view line) {
  return line.starts_with('[') && closing_of(line) == line.size() - 1 &&
         (opens_like(line, '[', "\"{") || is_record(line));
}

std::vector<std::string_view> filled_lines(const ListStart& start) {
  const auto whole = start.is_final ? start.text.size() : start.text.find_last_of("\r\n") + 1;
  std::vector<std::string_view> lines = split(start.text.substr(0, whole), "\r\n");
  std::ranges::transform(lines, lines.begin(), trim);
  std::erase(lines, std::string_view());
  return lines;
}

/// JSON under a comment or in a fence would otherwise be judged a line at a time, brackets and all.
bool hides_json(const std::vector<std::string_view>& lines) {
  const auto body = std::ranges::find_if_not(lines, [](std::string_view line) {
    return line.starts_with("//") || line.starts_with('#') || line.starts_with("```");
  });
  return body != lines.begin() && body != lines.end() && (is_record(*body) || is_unfinished(*body));
}

ListFormat format_of_lines(std::string_view first, std::string_view second, bool has_columns) {
  if (is_record(first) || (looks_like_record(first) && is_record(second))) {
    return ListFormat::json_until_text;
  }
  if (has_columns || (first.starts_with("sep=") && first.size() == 5)) {
    return ListFormat::csv;
  }
  return first.starts_with('"') ? ListFormat::json_until_text : ListFormat::lines;
}

}  // namespace

Result<ListFormat> named_format(std::string_view format, std::string_view file_name) {
  const std::string name = format.empty() ? extension_of(file_name) : std::string(format);
  if (name == "csv") {
    return ListFormat::csv;
  }
  if (name == "tsv" || name == "tab") {
    return ListFormat::tsv;
  }
  if (name == "json" || names_json_lines(format, file_name)) {
    return format == "jsonl" ? ListFormat::json_lines : ListFormat::json;
  }
  if (!format.empty()) {
    return format == "lines" ? Result<ListFormat>(ListFormat::lines)
                             : fail("--format must be csv, tsv, json, jsonl or lines");
  }
  constexpr std::array<std::string_view, 5> workbooks{"xlsm", "xlsb", "xls", "ods", "numbers"};
  if (std::ranges::count(workbooks, name) > 0) {
    return fail("it is a workbook of a kind that is not read; {}", how_to_save);
  }
  return ListFormat::unknown;
}

bool names_json_lines(std::string_view format, std::string_view file_name) {
  const std::string name = format.empty() ? extension_of(file_name) : std::string(format);
  return name == "jsonl" || name == "ndjson";
}

Result<void> refuse_workbook(std::string_view first_bytes) {
  if (first_bytes.starts_with("PK\x03\x04") || first_bytes.starts_with("\xD0\xCF\x11\xE0")) {
    return fail("it is a workbook or an archive, not text; {}", how_to_save);
  }
  return {};
}

bool looks_like_record(std::string_view line) {
  return opens_like(line, '{', "\"") || (line.starts_with('{') && line.ends_with('}'));
}

Result<std::optional<ListFormat>> format_of_content(ListFormat named, const ListStart& start) {
  const std::vector<std::string_view> lines = filled_lines(start);
  if (lines.empty()) {
    return start.is_final ? std::optional(ListFormat::lines) : std::nullopt;
  }
  if (hides_json(lines)) {
    return fail("line {} is a comment or a Markdown fence, which JSON cannot have; remove it",
                start.first_line);
  }
  const std::string_view first = lines.front();
  const std::string_view second = lines.size() > 1 ? lines[1] : "";
  const bool is_json = named == ListFormat::json;
  if (first.starts_with('[') && (is_unfinished(first) || (is_json && !is_record(first)))) {
    return ListFormat::json_array;
  }
  // Only the second line tells a whole list from its first record, and damage from text.
  const bool is_broken = (first == "{" || looks_like_record(first)) && !is_record(first);
  if (second.empty() && !start.is_final && (is_broken || is_whole_array(first))) {
    return std::nullopt;
  }
  if (second.empty() && is_whole_array(first)) {
    return ListFormat::json_array;
  }
  if (is_unfinished(first) && (second.find_first_of("\"}") == 0 || first.ends_with('['))) {
    return fail(
        "the JSON object on line {} does not end on that line; give a JSON array (jq .NAME takes "
        "one out of an object), or one object a line (jq -c writes that)",
        start.first_line);
  }
  return is_json ? ListFormat::json_lines : format_of_lines(first, second, start.has_columns);
}

}  // namespace jevcore::input
