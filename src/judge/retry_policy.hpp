#pragma once

#include "base/time.hpp"
#include "provider/failure.hpp"

#include <cstdint>
#include <optional>
#include <random>

namespace jevcore::judge {

/// The vendor SDK's: 500 ms doubling to 5 s, less up to a quarter as `jitter` goes from 0 to 1.
Millis backoff(int failures, double jitter);

/// One request's record of failing.
struct Tries {
  int failures = 0;
  std::uint64_t successes_seen = 0;
};

/// When to try again, and how long a 429 holds back every request.
class RetryPolicy {
public:
  explicit RetryPolicy(std::uint32_t seed) : random_(seed) {}

  Tries first_try() const { return {.successes_seen = successes_}; }
  void note_success(Time now);

  /// How long the request should wait, or nothing if it is not to be tried again. A `patient` one
  /// is part of work that has been going well, and sits out a longer rate limit.
  std::optional<Millis> note_failure(const provider::Failure& failure, Tries& tries, bool patient,
                                     Time now);

  Time paused_until() const { return paused_until_; }

private:
  std::minstd_rand random_;
  std::uint64_t successes_ = 0;
  Time flowing_until_ = Time::min();
  Time paused_until_ = Time::min();
};

}  // namespace jevcore::judge
