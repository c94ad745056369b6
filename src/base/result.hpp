#pragma once

#include "jevcore/result.hpp"

#include <fmt/format.h>

#include <utility>

namespace jevcore {

template <class... Args>
std::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return std::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

}  // namespace jevcore

/// Returns the error of a failed std::expected from the enclosing function.
#define JEV_CHECK(...)                                  \
  if (auto checked = (__VA_ARGS__); !checked) {         \
    return std::unexpected(std::move(checked).error()); \
  }                                                     \
  static_assert(true)

/// Declares `name` as the value of a std::expected, or returns its error.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is a declarator.
#define JEV_TRY(name, ...)                                      \
  auto name##_or_error = (__VA_ARGS__);                         \
  if (!name##_or_error) {                                       \
    return std::unexpected(std::move(name##_or_error).error()); \
  }                                                             \
  auto& name = *name##_or_error
// NOLINTEND(bugprone-macro-parentheses)
