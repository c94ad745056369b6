#include "judge/retry_policy.hpp"

#include <algorithm>

namespace jevcore::judge {

Millis backoff(int failures, double jitter) {
  const int full = std::min(5000, 500 << std::clamp(failures - 1, 0, 4));
  return Millis(static_cast<Millis::rep>(full * (1 - jitter / 4)));
}

void RetryPolicy::note_success(Time now) {
  ++successes_;
  flowing_until_ = now + Millis(1000);
}

std::optional<Millis> RetryPolicy::note_failure(const provider::Failure& failure, Tries& tries,
                                                bool patient, Time now) {
  using Kind = provider::Failure::Kind;
  const bool limited = failure.kind == Kind::rate_limited;
  if (!limited && failure.kind != Kind::passing) {
    return std::nullopt;
  }
  // While other requests succeed, a 429 only says that this one must wait its turn.
  tries.failures = limited && tries.successes_seen != successes_ ? 0 : tries.failures + 1;
  tries.successes_seen = successes_;
  const double jitter = std::uniform_real_distribution(0.0, 1.0)(random_);
  const Millis wait = std::max(backoff(tries.failures, jitter), failure.wait.value_or(Millis(0)));
  const bool exhausted = tries.failures >= (limited && patient ? 5 : 3);
  if (limited) {
    // While replies are flowing, a full backoff for each of many 429s would only starve the work.
    const bool is_flowing = now < flowing_until_;
    const bool is_recurring = is_flowing && now - Millis(1000) < paused_until_;
    const Millis brief = failure.wait.value_or(is_recurring ? Millis(100) : backoff(1, jitter));
    const Millis pause = is_flowing || exhausted ? brief : wait;
    paused_until_ = std::max(paused_until_, now + pause);
  }
  return exhausted ? std::nullopt : std::optional(wait);
}

}  // namespace jevcore::judge
