#pragma once

#include <cstdint>

namespace jevcore {

/// std::llround for a number that is not negative. That one would load libm, which adds about 7% to
/// the portable program's start-up and idle memory.
inline std::int64_t rounded(double number) {
  return static_cast<std::int64_t>(number + 0.5);  // NOLINT(bugprone-incorrect-roundings)
}

}  // namespace jevcore
