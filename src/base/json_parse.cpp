#include "base/json.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace jevcore {
namespace {

/// Builds the value from SAX events, which is where the limits can be enforced as it grows.
class Builder {
public:
  Builder(std::string_view text, JsonNumbers numbers) : text_(text), numbers_(numbers) {}

  Json root;
  JsonError error;

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  // The parser calls this only for a number with a minus sign.
  bool number_integer(std::int64_t value) {
    return value == 0 && numbers_ == JsonNumbers::as_written ? add(written_as("-0")) : add(value);
  }
  bool number_unsigned(std::uint64_t value) { return add(value); }
  bool string(std::string& value) { return add(value); }
  static bool binary(Json::binary_t& /*value*/) { return false; }

  bool number_float(double value, const std::string& written) {
    // An integer past 64 bits would be rounded.
    const bool keeps_digits = numbers_ == JsonNumbers::as_written
                                  ? Json(value).dump() != written
                                  : written.find_first_not_of("-0123456789") == std::string::npos;
    return keeps_digits ? add(written_as(written)) : add(value);
  }

  bool start_object(std::size_t /*size*/) { return open(Json::object()); }
  bool start_array(std::size_t /*size*/) { return open(Json::array()); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  bool key(std::string& name) {
    Level& level = levels_.back();
    if (level.value.size() == max_json_keys) {
      return refuse(fmt::format("an object has over {} keys, the limit", max_json_keys));
    }
    if (is_repeated(level, name)) {
      return refuse("an object has the same key twice, so one value would be lost");
    }
    level.key = name;
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& cause) {
    error.line = 1 + std::ranges::count(text_.substr(0, position - 1), '\n');
    if (constexpr int number_overflow = 406; cause.id == number_overflow) {
      error.message = "a number is too large";
    } else if (position > text_.size()) {
      error.kind = JsonError::Kind::unfinished;
      error.message = "the JSON ends too early";
    } else {
      error.message = is_utf8(text_) ? fmt::format("invalid JSON at byte {}", position)
                                     : "the text is not UTF-8";
    }
    return false;
  }

private:
  struct Level {
    Json value;
    std::string key;
    std::set<std::string> keys;  // Only of large objects; a tree, so that no input collides.
  };

  static bool is_repeated(Level& level, const std::string& name) {
    constexpr std::size_t searched = 16;
    const auto& members = members_of(level.value);
    const auto last =
        members.begin() + static_cast<std::ptrdiff_t>(std::min(members.size(), searched));
    return std::any_of(members.begin(), last,
                       [&](const auto& held) { return held.first == name; }) ||
           (members.size() >= searched && !level.keys.insert(name).second);
  }

  bool add(Json value) {
    if (levels_.empty()) {
      root = std::move(value);
    } else if (Level& level = levels_.back(); level.value.is_array()) {
      level.value.push_back(std::move(value));
    } else if (level.value.empty()) {
      // An exact fit: most objects in hostile input have one key.
      level.value.get_ref<Json::object_t&>().emplace_back(std::move(level.key), std::move(value));
    } else {
      append(level.value, std::move(level.key), std::move(value));
    }
    return true;
  }

  bool open(Json container) {
    if (levels_.size() == max_json_depth) {
      return refuse(fmt::format("nesting is deeper than {} levels, the limit", max_json_depth));
    }
    levels_.push_back({.value = std::move(container)});
    return true;
  }

  bool close() {
    Json value = std::move(levels_.back().value);
    levels_.pop_back();
    return add(std::move(value));
  }

  bool refuse(std::string message) {
    error = {.kind = JsonError::Kind::refused, .message = std::move(message)};
    return false;
  }

  std::string_view text_;
  JsonNumbers numbers_;
  std::vector<Level> levels_;
};

constexpr std::size_t escape_length = 6;

/// The UTF-16 unit of the \uXXXX escape at `at`, or 0.
unsigned escaped_unit(std::string_view text, std::size_t at) {
  if (at + escape_length > text.size() || text.substr(at, 2) != "\\u") {
    return 0;
  }
  unsigned unit = 0;
  const char* const last = text.data() + at + escape_length;
  return std::from_chars(text.data() + at + 2, last, unit, 16).ptr == last ? unit : 0;
}

/// JavaScript hosts cut strings in the middle of an emoji, which the parser would refuse.
std::optional<std::string> mend_lone_surrogates(std::string_view text) {
  const auto is_high = [](unsigned unit) { return unit >= 0xD800 && unit < 0xDC00; };
  const auto is_low = [](unsigned unit) { return unit >= 0xDC00 && unit < 0xE000; };
  std::optional<std::string> mended;
  for (auto at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
    const unsigned unit = escaped_unit(text, at);
    if (is_high(unit) && is_low(escaped_unit(text, at + escape_length))) {
      at += escape_length;
    } else if (is_high(unit) || is_low(unit)) {
      if (!mended) {
        mended.emplace(text);
      }
      mended->replace(at, escape_length, "\\ufffd");
    }
  }
  return mended;
}

}  // namespace

std::expected<Json, JsonError> parse_json(std::string_view text, JsonNumbers numbers) {
  // The parser takes a NUL for the end of input, and would drop what follows.
  if (text.find('\0') != std::string_view::npos) {
    return std::unexpected(JsonError{.message = "the text holds a NUL byte"});
  }
  const auto mended = mend_lone_surrogates(text);
  if (mended) {
    text = *mended;
  }
  Builder builder(text, numbers);
  if (!Json::sax_parse(text.data(), text.data() + text.size(), &builder)) {
    return std::unexpected(std::move(builder.error));
  }
  return std::move(builder.root);
}

}  // namespace jevcore
