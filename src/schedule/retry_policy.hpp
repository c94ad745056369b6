#pragma once

#include "base/time.hpp"
#include "provider/failure.hpp"

#include <cstdint>
#include <optional>
#include <random>

namespace jevcore::schedule {

/// The vendor SDK's: 500 ms doubling to 5 s, less up to a quarter as `jitter` goes from 0 to 1.
Millis backoff(int failures, double jitter);

/// One request's record of failing.
struct Tries {
  int failures = 0;
  /// Those that may have been the request's own fault. Only these are limited.
  int counted = 0;
  int timeouts = 0;
};

/// Whether one request is tried again, and when. The Pacer decides for the process as a whole.
class RetryPolicy {
public:
  struct Situation {
    /// The request is one of several in a job that may wait out an outage.
    bool is_one_of_many = false;
    /// Other requests are failing too.
    bool is_outage = false;
  };

  explicit RetryPolicy(std::uint32_t seed) : random_(seed) {}

  /// How long the request should wait, or nothing if it is not to be tried again.
  std::optional<Millis> note_failure(const provider::Failure& failure, Tries& tries,
                                     Situation situation);

private:
  std::minstd_rand random_;
};

}  // namespace jevcore::schedule
