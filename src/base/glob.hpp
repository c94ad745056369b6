#pragma once

#include "base/result.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace jevcore {

bool has_wildcard(std::string_view pattern);

/// Matches one part of a path against `*`, `?`, `[a-z]` and `[!a-z]`.
bool matches_glob(std::string_view pattern, std::string_view name);

/// "*.{c,h}" gives "*.c" and "*.h".
Result<std::vector<std::string>> expand_braces(const std::string& pattern);

}  // namespace jevcore
