// The library's serializer would not write the digits of a long integer, and it cost a fifth of a
// tool call. It still writes all fractions, and mends any string that might not be UTF-8.
#include "base/json.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

namespace jevcore {
namespace {

std::string library_dump(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// 0 for a byte that stands for itself, and otherwise the letter of its escape, or 'u'.
constexpr std::array<char, 256> escape_letters = [] {
  std::array<char, 256> letters{};
  std::fill_n(letters.begin(), ' ', 'u');
  for (const std::string_view pair : {"\"\"", "\\\\", "\nn", "\tt", "\rr", "\bb", "\ff"}) {
    letters[static_cast<unsigned char>(pair[0])] = pair[1];
  }
  return letters;
}();

constexpr auto escape_letter = [](unsigned char byte) { return escape_letters[byte]; };

void write_string(std::string_view text, std::string& json) {
  if (is_ascii(text)) {
    json += '"';
    write_escaped(text, json);
    json += '"';
  } else {
    json += library_dump(text);
  }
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
    json.append(value.get_binary().begin(), value.get_binary().end());
  } else {
    json += library_dump(value);
  }
}

}  // namespace

void write_escaped(std::string_view text, std::string& json) {
  while (!text.empty()) {
    // NOLINTNEXTLINE(modernize-use-ranges): only this form is unrolled.
    const auto* const special = std::find_if(text.begin(), text.end(), escape_letter);
    const std::string_view plain(text.begin(), special);
    json += plain;
    text.remove_prefix(plain.size());
    if (text.empty()) {
      break;
    }
    const char letter = escape_letter(text.front());
    json += '\\';
    json += letter;
    if (letter == 'u') {
      json += fmt::format("{:04x}", static_cast<int>(text.front()));
    }
    text.remove_prefix(1);
  }
}

Json written_as(std::string_view json) {
  return Json::binary({json.begin(), json.end()});
}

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
