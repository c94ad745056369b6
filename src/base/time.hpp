#pragma once

#include <chrono>

namespace jevcore {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Millis = std::chrono::milliseconds;

inline constexpr Time never = Time::max();

inline double in_seconds(Millis duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace jevcore
