#include "schedule/retry_policy.hpp"

#include <algorithm>

namespace jevcore::schedule {

Millis backoff(int failures, double jitter) {
  const int full = std::min(5000, 500 << std::clamp(failures - 1, 0, 4));
  return Millis(static_cast<Millis::rep>(full * (1 - jitter / 4)));
}

std::optional<Millis> RetryPolicy::note_failure(const provider::Failure& failure, Tries& tries,
                                                Situation situation) {
  using Kind = provider::Failure::Kind;
  if (!failure.may_pass()) {
    return std::nullopt;
  }
  ++tries.failures;
  const bool is_providers_fault = failure.kind != Kind::transient || situation.is_outage;
  if (failure.kind != Kind::rate_limited && !(situation.is_one_of_many && is_providers_fault)) {
    ++tries.counted;
  }
  // Each timeout is a long wait, so outside an outage there is one more try.
  if (tries.counted >= (situation.is_one_of_many ? 6 : 3) ||
      (tries.timeouts > 1 && !situation.is_outage)) {
    return std::nullopt;
  }
  // The pacer spaces the probes of an outage, and a second backoff would only delay the recovery.
  const int steps = situation.is_outage ? 1 : tries.failures;
  const double jitter = std::uniform_real_distribution(0.0, 1.0)(random_);
  return std::max(backoff(steps, jitter), failure.wait.value_or(Millis(0)));
}

}  // namespace jevcore::schedule
