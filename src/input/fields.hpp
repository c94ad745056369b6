#pragma once

#include "base/json.hpp"
#include "base/result.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::input {

/// One value among a tool's arguments, with the path that errors call it by. Reading moves it out.
class Field {
public:
  /// `keys` are kept out of errors. A null `value`, or JSON null, is an absent field.
  Field(Json* value, std::string path, std::span<const std::string> keys)
      : value_(value != nullptr && value->is_null() ? nullptr : value),
        path_(std::move(path)),
        keys_(keys) {}

  bool is_present() const { return value_ != nullptr; }
  /// Some hosts fill every unused argument with "", [] or {}, which then says nothing.
  bool is_filled() const;
  const std::string& path() const { return path_; }

  /// Hosts often send these five as JSON inside a string, which is decoded once.
  Result<void> require_object(std::string_view expected = "an object");
  Result<Json::array_t> array(std::string_view expected);
  Result<std::size_t> positive_integer();
  Result<double> fraction();
  Result<bool> boolean();
  /// For a field that may be an array or an object.
  bool holds_array();

  Result<std::string> string();
  Result<std::vector<std::string>> strings();
  /// An array of strings, or one string alone; none if it is not filled.
  Result<std::vector<std::string>> one_or_more_strings();
  /// A string, number or boolean, as text.
  Result<std::string> word();
  /// A string, object or array, as it came.
  Result<Json> content();

  /// These are for a field that passed require_object.
  Field operator[](std::string_view name) const;
  std::vector<std::pair<std::string, Field>> members() const;
  Result<void> allow_only(const std::vector<std::string_view>& names) const;
  /// The one of `names` that is present. Beside a filled one, an empty one is absent.
  Result<std::string_view> one_of(const std::vector<std::string_view>& names) const;

  Field element(Json& value, std::size_t index) const;
  std::unexpected<Error> mismatch(std::string_view expected) const;

private:
  void decode_once();
  std::optional<double> any_number();
  std::string path_to(std::string_view name) const;

  Json* value_;
  std::string path_;
  std::span<const std::string> keys_;
  bool decoded_ = false;
  /// Why a string that opens like JSON is none.
  std::string undecodable_;
};

}  // namespace jevcore::input
