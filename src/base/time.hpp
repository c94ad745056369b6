#pragma once

#include <algorithm>
#include <chrono>

namespace jevcore {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Millis = std::chrono::milliseconds;

inline constexpr Time never = Time::max();

/// For a poll that must end by `until`, though it may end sooner.
inline int poll_timeout(Time until) {
  constexpr Millis longest = std::chrono::hours(24);
  const Millis left = std::chrono::ceil<Millis>(until - Clock::now());
  return static_cast<int>(std::clamp(left, Millis(0), longest).count());
}

inline double in_seconds(Millis duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace jevcore
