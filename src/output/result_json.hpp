#pragma once

#include "base/json.hpp"
#include "input/item.hpp"
#include "io/file_walk.hpp"
#include "jevcore/answers.hpp"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

/// What all results have in common, in the shapes that protocol/ promises.
namespace jevcore::output {

/// A tool's own `fields`, with those that every result has.
Json encode_result(Json fields, std::size_t incomplete, const Receipt& receipt);

Json encode_lines(Lines lines);
/// Adds `line` and `id`, as far as the item has them.
void append_origin(Json& object, const input::Origin& origin);
/// Adds `skipped`, and `skippedBy` if there were any.
void append_skipped(Json& fields, const io::Skipped& skipped);
void append_if_any(Json& object, std::string key, std::string_view text);

template <class Value>
void append_if_set(Json& object, std::string key, const std::optional<Value>& value) {
  if (value) {
    append(object, std::move(key), *value);
  }
}

template <class Pairs>
Json object_of(const Pairs& pairs) {
  Json object = Json::object();
  for (const auto& [key, value] : pairs) {
    append(object, key, value);
  }
  return object;
}

}  // namespace jevcore::output
