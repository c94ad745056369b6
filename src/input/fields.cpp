#include "input/fields.hpp"

#include "base/text.hpp"
#include "egress/redactor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace jevcore::input {

void Field::decode_once() {
  if (std::exchange(decoded_, true) || value_ == nullptr || !value_->is_string()) {
    return;
  }
  if (auto decoded = parse_json(text_of(*value_), JsonNumbers::as_written)) {
    *value_ = std::move(*decoded);
  } else if (trim(text_of(*value_)).find_first_of("[{") == 0) {
    undecodable_ = decoded.error().message;
  }
}

bool Field::is_filled() const {
  if (value_ == nullptr || !value_->is_string()) {
    return value_ != nullptr && !value_->empty();
  }
  const std::string& text = text_of(*value_);
  return !text.empty() && text != "[]" && text != "{}";
}

std::unexpected<Error> Field::mismatch(std::string_view expected) const {
  const std::string_view name = path_.empty() ? "arguments" : std::string_view(path_);
  if (value_ == nullptr) {
    return fail("{} is missing; it must be {}", name, expected);
  }
  if (!undecodable_.empty()) {
    return fail("{} must be {}, but is a string that does not parse as one: {}", name, expected,
                undecodable_);
  }
  return fail("{} must be {}, not {}", name, expected, kind_of(*value_));
}

Result<void> Field::require_object(std::string_view expected) {
  decode_once();
  return value_ != nullptr && value_->is_object() ? Result<void>() : mismatch(expected);
}

bool Field::holds_array() {
  decode_once();
  return value_ != nullptr && value_->is_array();
}

Result<Json::array_t> Field::array(std::string_view expected) {
  if (!holds_array()) {
    return mismatch(expected);
  }
  return std::move(value_->get_ref<Json::array_t&>());
}

std::optional<double> Field::any_number() {
  decode_once();
  return value_ != nullptr && value_->is_primitive() ? parse_decimal(dump(*value_)) : std::nullopt;
}

Result<std::size_t> Field::positive_integer() {
  const double number = any_number().value_or(0);
  if (number < 1 || number != std::floor(number)) {
    return fail("{} must be a whole number, 1 or more", path_);
  }
  return static_cast<std::size_t>(std::min(number, 1e9));
}

Result<double> Field::fraction() {
  const double number = any_number().value_or(-1);
  return number >= 0 && number <= 1 ? Result<double>(number)
                                    : fail("{} must be a number from 0 to 1", path_);
}

Result<bool> Field::boolean() {
  decode_once();
  if (value_ == nullptr || !value_->is_boolean()) {
    return mismatch("true or false");
  }
  return value_->get<bool>();
}

Result<std::string> Field::string() {
  if (value_ == nullptr || !value_->is_string()) {
    return mismatch("a string");
  }
  return std::move(value_->get_ref<std::string&>());
}

Result<std::vector<std::string>> Field::strings() {
  JEV_TRY(elements, array("an array of strings"));
  std::vector<std::string> texts;
  for (Json& value : elements) {
    if (!value.is_string()) {
      return element(value, texts.size()).mismatch("a string");
    }
    texts.push_back(std::move(value.get_ref<std::string&>()));
  }
  return texts;
}

Result<std::vector<std::string>> Field::one_or_more_strings() {
  if (!is_filled()) {
    return {};
  }
  if (!value_->is_array()) {
    // A name such as "2024" or "[slug]" stays as it is.
    JEV_TRY(one, word());
    auto decoded = parse_json(one, JsonNumbers::as_written);
    if (!decoded || !decoded->is_array()) {
      return std::vector{std::move(one)};
    }
    *value_ = std::move(*decoded);
  }
  JEV_TRY(elements, array("an array of strings"));
  std::vector<std::string> words;
  for (Json& value : elements) {
    JEV_TRY(one, element(value, words.size()).word());
    words.push_back(std::move(one));
  }
  return words;
}

Result<std::string> Field::word() {
  return value_ != nullptr && value_->is_primitive() && !value_->is_string() ? dump(*value_)
                                                                             : string();
}

Result<Json> Field::content() {
  if (value_ == nullptr || !(value_->is_string() || value_->is_structured())) {
    return mismatch("a string, an object or an array");
  }
  return std::move(*value_);
}

std::string Field::path_to(std::string_view name) const {
  return path_.empty() ? std::string(name) : path_ + "." + std::string(name);
}

Field Field::operator[](std::string_view name) const {
  return {member(*value_, name), path_to(name), keys_};
}

std::vector<std::pair<std::string, Field>> Field::members() const {
  std::vector<std::pair<std::string, Field>> fields;
  for (auto& [name, value] : value_->get_ref<Json::object_t&>()) {
    fields.emplace_back(name, Field(&value, path_to(egress::quotable(name, keys_)), keys_));
  }
  return fields;
}

Field Field::element(Json& value, std::size_t index) const {
  return {&value, fmt::format("{}[{}]", path_, index), keys_};
}

Result<void> Field::allow_only(const std::vector<std::string_view>& names) const {
  for (const auto& [name, value] : members_of(*value_)) {
    if (std::ranges::find(names, name) == names.end()) {
      return fail("{} is not known here; use only {}", path_to(egress::quotable(name, keys_)),
                  fmt::join(names, ", "));
    }
  }
  return {};
}

Result<std::string_view> Field::one_of(const std::vector<std::string_view>& names) const {
  const bool is_any_filled = std::ranges::any_of(
      names, [this](std::string_view name) { return (*this)[name].is_filled(); });
  const auto is_given = [&](std::string_view name) {
    return is_any_filled ? (*this)[name].is_filled() : (*this)[name].is_present();
  };
  const auto given = std::ranges::count_if(names, is_given);
  if (given == 0) {
    return fail("{} is missing; give {}", path_to(names.front()), fmt::join(names, " or "));
  }
  if (given > 1) {
    return fail("give only one of {}", fmt::join(names, ", "));
  }
  return *std::ranges::find_if(names, is_given);
}

}  // namespace jevcore::input
