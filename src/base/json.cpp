#include "base/json.hpp"

#include <algorithm>
#include <utility>

namespace jevcore {
namespace {

/// One past 64 bits is kept as its digits: see Builder::number_float.
bool holds_long_integer(const Json& value) {
  return value.is_structured() ? std::any_of(value.begin(), value.end(), holds_long_integer)
                               : value.is_binary();
}

std::string dump_with_long_integers(const Json& value) {
  if (!value.is_structured()) {
    return value.is_binary() ? std::string(value.get_binary().begin(), value.get_binary().end())
                             : dump(value);
  }
  std::string parts;
  for (auto held = value.begin(); held != value.end(); ++held) {
    parts += parts.empty() ? "" : ",";
    parts += value.is_object() ? json_string(held.key()) + ":" : "";
    parts += dump_with_long_integers(*held);
  }
  return value.is_object() ? "{" + parts + "}" : "[" + parts + "]";
}

}  // namespace

std::string dump(const Json& value) {
  return holds_long_integer(value) ? dump_with_long_integers(value)
                                   : value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string json_string(std::string_view text) {
  return dump(Json(text));
}

void append(Json& object, std::string key, Json value) {
  if (object.is_null()) {
    object = Json::object();
  }
  auto& members = object.get_ref<Json::object_t&>();
  if (members.size() == members.capacity()) {
    Json::object_t larger;
    larger.reserve(std::max<std::size_t>(8, 2 * members.size()));
    for (auto& [name, held] : members) {
      larger.emplace_back(name, std::move(held));
    }
    members.swap(larger);
  }
  members.emplace_back(std::move(key), std::move(value));
}

const Json* member(const Json& object, std::string_view key) {
  if (object.is_object()) {
    for (const auto& [name, value] : members_of(object)) {
      if (name == key) {
        return value.is_null() ? nullptr : &value;
      }
    }
  }
  return nullptr;
}

Json* member(Json& object, std::string_view key) {
  return const_cast<Json*>(member(std::as_const(object), key));
}

std::string_view text_member(const Json& object, std::string_view key) {
  const Json* value = member(object, key);
  return value != nullptr && value->is_string() ? text_of(*value) : std::string_view{};
}

std::string_view kind_of(const Json& value) {
  switch (value.type()) {
  case Json::value_t::null:
    return "null";
  case Json::value_t::object:
    return "an object";
  case Json::value_t::array:
    return "an array";
  case Json::value_t::string:
    return "a string";
  case Json::value_t::boolean:
    return "a boolean";
  default:
    return "a number";
  }
}

bool is_utf8(std::string_view text) {
  try {
    return !Json(text).dump().empty();
  } catch (const Json::type_error&) {
    return false;
  }
}

std::string to_valid_utf8(std::string_view text) {
  return parse_json(json_string(text)).value().get<std::string>();
}

}  // namespace jevcore
