#pragma once

#include "base/result.hpp"

#include <nlohmann/json.hpp>

#include <cstddef>
#include <expected>
#include <string>
#include <string_view>

namespace jevcore {

/// Keys keep their order: sorting them would change Jev's answers.
using Json = nlohmann::ordered_json;

inline constexpr std::size_t max_json_depth = 64;
inline constexpr std::size_t max_json_keys = 10'000;

struct JsonError {
  enum class Kind { malformed, unfinished, refused };
  Kind kind = Kind::malformed;
  /// Never quotes the input, which may hold secrets.
  std::string message;
  std::size_t line = 1;
};

enum class JsonNumbers {
  /// To compute with.
  as_values,
  /// To pass on, so that `1.10` stays `1.10`. Such a number is `written_as` its digits.
  as_written,
};

/// The only parser: linear in its input, within the limits above, and without repeated keys, which
/// would lose a value. A lone surrogate escape becomes U+FFFD.
std::expected<Json, JsonError> parse_json(std::string_view text,
                                          JsonNumbers numbers = JsonNumbers::as_values);

/// Compact JSON with non-ASCII text unescaped.
std::string dump(const Json& value);
/// The text as a JSON string.
std::string json_string(std::string_view text);
/// Adds the text, which must be UTF-8, to `json` as it stands between a string's quotes.
void write_escaped(std::string_view text, std::string& json);
/// A value that `dump` writes as this very JSON. It rides along in the unused binary type.
Json written_as(std::string_view json);

/// Adds a key that `object` does not have yet. Unlike operator[], it never searches, and never
/// copies the other values when the object grows.
void append(Json& object, std::string key, Json value);

/// The value under `key`, or nullptr if it is absent or null, or `object` is no object.
const Json* member(const Json& object, std::string_view key);
Json* member(Json& object, std::string_view key);

/// The string under `key`, or an empty view.
std::string_view text_member(const Json& object, std::string_view key);

inline const std::string& text_of(const Json& string) {
  return string.get_ref<const std::string&>();
}

inline const Json::object_t& members_of(const Json& object) {
  return object.get_ref<const Json::object_t&>();
}

/// "a string", "an array" and so on, for messages.
std::string_view kind_of(const Json& value);

}  // namespace jevcore
