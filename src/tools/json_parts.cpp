#include "tools/json_parts.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::tools {
namespace {

using Parts = std::vector<Json>;

/// With less room, a value would make too many parts to be of use.
constexpr std::size_t least_room = 1000;
constexpr std::size_t brackets = 2;

std::size_t room_after(std::size_t room, std::size_t taken) {
  return room - std::min(room, taken);
}

/// With its colon and a comma.
std::size_t key_bytes(std::string_view key) {
  return json_string(key).size() + 2;
}

Parts divide(Json value, std::size_t room, bool is_row);

Parts divide_text(std::string_view text, std::size_t room) {
  Parts parts;
  std::size_t used = room;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    const std::size_t bytes = json_string(character).size() - brackets;
    if (used + bytes > room) {
      parts.emplace_back("");
      used = brackets;
    }
    parts.back().get_ref<std::string&>() += character;
    used += bytes;
  }
  return parts;
}

/// Each entry of a list or a map is in one part, unless it is too long for any.
Parts divide_entries(Json entries, std::size_t room) {
  const bool is_list = entries.is_array();
  Parts parts;
  std::size_t used = room;
  for (const auto& entry : entries.items()) {
    const std::size_t lead = is_list ? 1 : key_bytes(entry.key());
    bool continues = false;
    for (Json& part :
         divide(std::move(entry.value()), room_after(room, brackets + lead), is_list)) {
      const std::size_t bytes = lead + dump(part).size();
      if (std::exchange(continues, true) || used + bytes > room) {
        parts.emplace_back(entries.type());
        used = brackets;
      }
      used += bytes;
      if (is_list) {
        parts.back().push_back(std::move(part));
      } else {
        append(parts.back(), entry.key(), std::move(part));
      }
    }
  }
  return parts;
}

Parts divide(Json value, std::size_t room, bool is_row) {
  if (room >= least_room && dump(value).size() > room) {
    if (value.is_string()) {
      return divide_text(to_valid_utf8(text_of(value)), room);
    }
    if (value.is_structured()) {
      return is_row && value.is_object() ? divide_record(std::move(value), room)
                                         : divide_entries(std::move(value), room);
    }
  }
  Parts whole;
  whole.push_back(std::move(value));
  return whole;
}

/// The parts of each field, in the record's order. The shortest fields take what they need, and the
/// others share the rest, so that every field starts in the first part.
std::vector<Parts> divide_fields(Json& record, std::size_t room) {
  std::vector<std::pair<std::size_t, std::size_t>> by_size;
  std::vector<Json*> values;
  for (auto& [key, value] : record.get_ref<Json::object_t&>()) {
    room = room_after(room, key_bytes(key));
    by_size.emplace_back(dump(value).size(), values.size());
    values.push_back(&value);
  }
  std::ranges::sort(by_size);
  std::vector<Parts> fields(values.size());
  std::size_t left = values.size();
  for (const auto& [bytes, field] : by_size) {
    const std::size_t share = room / left--;
    fields[field] = divide(std::move(*values[field]), share, false);
    room -= std::min(bytes, share);
  }
  return fields;
}

}  // namespace

std::vector<Json> divide_record(Json record, std::size_t room) {
  std::vector<Parts> fields = divide_fields(record, room_after(room, brackets));
  Parts parts(std::ranges::max_element(fields, {}, &Parts::size)->size(), Json::object());
  auto field = fields.begin();
  for (const auto& [key, moved] : members_of(record)) {
    // Callers join the rows of all pages, so those are always there, and never repeated.
    const bool is_rows = key == "results" || key == "ranking";
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (field->size() == 1 && !is_rows) {
        append(parts[i], key, field->front());
      } else if (i < field->size()) {
        append(parts[i], key, std::move((*field)[i]));
      } else if (is_rows) {
        append(parts[i], key, Json::array());
      }
    }
    ++field;
  }
  return parts;
}

}  // namespace jevcore::tools
