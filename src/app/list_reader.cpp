#include "app/list_reader.hpp"

#include "base/text.hpp"
#include "io/text_file.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::app {
namespace {

constexpr std::size_t max_entry_bytes = 32 * mebibyte;
/// A first line that opens an array and outgrows this is taken for the whole list.
constexpr std::size_t longest_held_line = mebibyte;

bool is_entry(const Json& value) {
  return value.is_string() || value.is_structured();
}

/// A number, boolean or null in an array is taken as its text.
ListEntry entry_of(Json value, std::string_view written) {
  if (value.is_structured()) {
    return {std::move(value), std::string(trim(written))};
  }
  return {value.is_string() ? std::move(value) : Json(trim(written))};
}

/// Whether the line opens as JSON data does, and not as "[INFO]" or "{main}" do.
bool opens_like(std::string_view line, char bracket, std::string_view followers) {
  return line.starts_with(bracket) && trim(line.substr(1)).find_first_of(followers) == 0;
}

bool is_unfinished(const std::expected<Json, JsonError>& parsed) {
  return !parsed && parsed.error().kind == JsonError::Kind::unfinished;
}

}  // namespace

Result<void> ListReader::feed(std::string_view bytes) {
  while (!bytes.empty() && format_ != Format::array && format_ != Format::after_array) {
    const auto end = bytes.find('\n');
    pending_ += bytes.substr(0, end);
    bytes.remove_prefix(end == std::string_view::npos ? bytes.size() : end + 1);
    if (end != std::string_view::npos) {
      JEV_CHECK(take_line(false));
    } else if (format_ == Format::unknown && !held_ && pending_.size() > longest_held_line &&
               opens_like(trim(without_bom(pending_)), '[', "\"{[")) {
      JEV_CHECK(start_array(std::string(without_bom(std::exchange(pending_, {})))));
    }
  }
  JEV_CHECK(feed_array(bytes));
  if (pending_.size() > max_entry_bytes) {
    return fail("the entry on line {} is over {} MiB, the limit", line_,
                max_entry_bytes / mebibyte);
  }
  return {};
}

Result<void> ListReader::finish() {
  if (format_ != Format::array && format_ != Format::after_array) {
    JEV_CHECK(take_line(true));
  }
  if (auto held = std::exchange(held_, std::nullopt)) {
    line_ = held->second;
    JEV_CHECK(start_array(std::move(held->first)));
  }
  if (format_ == Format::array) {
    return fail("the JSON array is not closed after line {}", line_);
  }
  return {};
}

Result<void> ListReader::take_line(bool is_last) {
  const std::string whole = std::exchange(pending_, {});
  JEV_CHECK(io::require_text(whole, line_));
  std::string_view line = without_bom(whole);
  line.remove_suffix(line.ends_with('\r') ? 1 : 0);
  if (is_last && line_ == 1 && line.contains('\r')) {
    return fail("line 1 holds CR alone as a line end; save the file with LF or CRLF");
  }
  if (trim(line).empty()) {
    ++line_;
    return {};
  }
  if (format_ == Format::unknown && !held_) {
    return take_first_line(line);
  }
  if (const auto held = std::exchange(held_, std::nullopt)) {
    take_record(held->first);
  }
  take_record(line);
  ++line_;
  return {};
}

Result<void> ListReader::take_first_line(std::string_view line) {
  const auto text = trim(line);
  const auto parsed = parse_json(text);
  if (is_unfinished(parsed) && text.starts_with('[')) {
    return start_array(std::string(line) + "\n");
  }
  if (is_unfinished(parsed) && text.starts_with('{')) {
    return fail(
        "the JSON object on line {} does not end on that line; give a JSON array, or one object a "
        "line (jq -c writes that)",
        line_);
  }
  if (parsed ? parsed->is_array() : opens_like(text, '[', "\"{") && text.ends_with(']')) {
    held_.emplace(line, line_);
  } else {
    take_record(line);
  }
  ++line_;
  return {};
}

void ListReader::take_record(std::string_view line) {
  if (format_ != Format::plain) {
    auto parsed = parse_json(line);
    if (parsed && is_entry(*parsed)) {
      format_ = Format::json_lines;
      sink_(entry_of(std::move(*parsed), line));
      return;
    }
    if (!parsed && format_ == Format::json_lines && opens_like(trim(line), '{', "\"")) {
      sink_(fail("line {} is a damaged JSON record: {}", line_, parsed.error().message));
      return;
    }
  }
  format_ = Format::plain;
  sink_(ListEntry{Json(line)});
}

Result<void> ListReader::start_array(std::string text) {
  format_ = Format::array;
  text.erase(0, text.find('['));
  cursor_.step('[');
  return feed_array(std::string_view(text).substr(1));
}

Result<void> ListReader::feed_array(std::string_view bytes) {
  for (const char byte : bytes) {
    const bool is_blank = byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
    if (is_blank && pending_.empty()) {
      line_ += byte == '\n' ? 1 : 0;
    } else if (format_ == Format::after_array) {
      return fail("line {} has more text after the JSON array", line_);
    } else if (const bool in_string = cursor_.step(byte); cursor_.depth() == 0 && byte == ']') {
      format_ = Format::after_array;
      JEV_CHECK(take_element(true));
    } else if (!in_string && cursor_.depth() == 1 && byte == ',') {
      JEV_CHECK(take_element(false));
    } else {
      pending_ += byte;
    }
  }
  return {};
}

Result<void> ListReader::take_element(bool is_last) {
  const std::string text = std::exchange(pending_, {});
  if (text.empty()) {
    return is_last && elements_ == 0 ? Result<void>()
                                     : fail("the JSON array has a stray comma at line {}", line_);
  }
  auto value = parse_json(text);
  if (!value) {
    JEV_CHECK(io::require_text(text, line_));
    return fail("entry {} of the JSON array is damaged at line {}: {}", elements_ + 1,
                line_ + value.error().line - 1, value.error().message);
  }
  ++elements_;
  line_ += std::ranges::count(text, '\n');
  sink_(entry_of(std::move(*value), text));
  return {};
}

Result<std::vector<ListEntry>> parse_list(std::string_view text, std::size_t most_entries) {
  std::vector<ListEntry> entries;
  Result<void> intact;
  std::size_t count = 0;
  const auto keep = [&](Result<ListEntry> entry) {
    if (!entry && intact) {
      intact = std::unexpected(entry.error());
    } else if (entry && ++count <= most_entries) {
      entries.push_back(std::move(*entry));
    }
  };
  ListReader reader(keep);
  JEV_CHECK(reader.feed(text));
  JEV_CHECK(reader.finish());
  if (reader.is_plain()) {
    // Its first lines may merely have looked like JSON.
    entries.clear();
    intact = {};
    count = 0;
    ListReader lines(keep, true);
    JEV_CHECK(lines.feed(text));
    JEV_CHECK(lines.finish());
  }
  JEV_CHECK(intact);
  if (count > most_entries) {
    return fail("it has {} entries, and one call can take {}; split it, or raise JEV_MAX_REQUESTS",
                count, most_entries);
  }
  return entries;
}

}  // namespace jevcore::app
