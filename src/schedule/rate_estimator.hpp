#pragma once

#include "base/time.hpp"

#include <cstddef>
#include <deque>
#include <optional>

namespace jevcore::schedule {

/// Finds the rate of requests that a provider admits, and spaces requests to match. No provider
/// states its limit, so the estimator slows a little at each refusal and creeps up again in
/// between. Until the first refusal it holds nothing back.
class RateEstimator {
public:
  /// The earliest time for the next request.
  Time next_start() const { return next_start_; }

  void note_start(Time now);
  void note_answer(Time now);
  /// A request failed in a way that says nothing new about the limit.
  void note_failure(Time started);
  /// A rate limit refused the request that began at `started`, and asked for `wait`.
  void note_refusal(Time started, Millis wait, Time now);

private:
  /// The time from one refusal to a later one.
  struct Stretch {
    Time began;
    /// Requests started, less those refused.
    double admitted = 0;
    /// Seconds of it for which the provider told us to wait.
    double waited = 0;
  };

  double recent_rate(Time now) const;
  double close_stretch(Time started);

  /// Requests a second, or 0 for no limit.
  double rate_ = 0;
  /// The best rate that was kept up between two refusals. The limit cannot be lower.
  double proven_ = 0;
  /// Refusals that came although the rate was no higher than the proven one.
  std::size_t unexplained_ = 0;
  std::size_t refusals_to_ignore_ = 0;
  /// How many answers it takes to undo a slowing, and how many have come since the last.
  double recovery_ = 1;
  double answers_ = 0;
  std::optional<Stretch> stretch_;
  /// Less those that failed.
  std::deque<Time> recent_starts_;
  Time slowed_at_ = Time::min();
  Time answered_at_ = never;
  Time next_start_ = Time::min();
};

}  // namespace jevcore::schedule
