// The library's serializer would not write the digits of a long integer, and it cost a fifth of a
// tool call. It still writes all text beyond ASCII, and all fractions.
#include "base/json.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace jevcore {
namespace {

std::string library_dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

constexpr std::array<bool, 256> special_bytes = [] {
  std::array<bool, 256> table{};
  std::fill_n(table.begin(), ' ', true);
  std::fill(table.begin() + 0x80, table.end(), true);
  table['"'] = table['\\'] = true;
  return table;
}();

constexpr auto is_special = [](unsigned char byte) { return special_bytes[byte]; };

constexpr auto is_ascii = [](unsigned char byte) { return byte < 0x80; };

void write_escape(char c, std::string& json) {
  constexpr std::string_view named = "\n\"\\\t\r\b\f";
  constexpr std::string_view names = "n\"\\trbf";
  if (const auto index = named.find(c); index != std::string_view::npos) {
    json.append({'\\', names[index]});
  } else {
    json += fmt::format("\\u{:04x}", static_cast<int>(c));
  }
}

void write_string(std::string_view text, std::string& json) {
  json += '"';
  while (!text.empty()) {
    const std::string_view plain(text.begin(), std::ranges::find_if(text, is_special));
    json += plain;
    text.remove_prefix(plain.size());
    if (text.empty()) {
      break;
    }
    const std::string_view foreign(text.begin(), std::ranges::find_if(text, is_ascii));
    if (foreign.empty()) {
      write_escape(text.front(), json);
    } else {
      const std::string written = library_dump(foreign);
      json.append(written, 1, written.size() - 2);
    }
    text.remove_prefix(std::max<std::size_t>(1, foreign.size()));
  }
  json += '"';
}

void write_value(const Json& value, std::string& json) {
  const char* separator = "";
  if (value.is_string()) {
    write_string(text_of(value), json);
  } else if (value.is_object()) {
    json += '{';
    for (const auto& [key, held] : members_of(value)) {
      json += std::exchange(separator, ",");
      write_string(key, json);
      json += ':';
      write_value(held, json);
    }
    json += '}';
  } else if (value.is_array()) {
    json += '[';
    for (const Json& element : value) {
      json += std::exchange(separator, ",");
      write_value(element, json);
    }
    json += ']';
  } else if (value.is_number_unsigned()) {
    json += fmt::format_int(value.get<std::uint64_t>()).c_str();
  } else if (value.is_number_integer()) {
    json += fmt::format_int(value.get<std::int64_t>()).c_str();
  } else if (value.is_binary()) {
    // See Builder::number_float.
    json.append(value.get_binary().begin(), value.get_binary().end());
  } else {
    json += library_dump(value);
  }
}

}  // namespace

std::string dump(const Json& value) {
  std::string json;
  write_value(value, json);
  return json;
}

std::string json_string(std::string_view text) {
  std::string json;
  json.reserve(text.size() + text.size() / 8 + 2);
  write_string(text, json);
  return json;
}

}  // namespace jevcore
