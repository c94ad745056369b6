#pragma once

#include "base/http.hpp"
#include "base/time.hpp"
#include "provider/failure.hpp"
#include "schedule/rate_estimator.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace jevcore::schedule {

/// How fast the whole process may send. When the provider turns everything away, the pacer backs
/// off, probes with one request at a time, and widens again with each answer.
class Pacer {
public:
  /// It starts with `concurrency` in flight, and widens to `widest` while nothing is refused.
  Pacer(std::size_t concurrency, std::size_t widest)
      : concurrency_(concurrency), widest_(widest), room_(concurrency) {}

  /// How many requests may be in flight.
  std::size_t room() const { return room_; }
  /// The end of the present wait, if there is one.
  Time held_until() const { return held_until_; }
  Time next_start() const { return std::max(held_until_, rate_.next_start()); }
  /// Whether several requests have failed, and no later one has been answered.
  bool is_probing() const { return is_probing_; }
  /// What the provider last said instead of an answer.
  const provider::Failure& last_failure() const { return last_failure_; }

  /// Ids must rise from one request to the next.
  void note_start(TransferId id, Time now);
  /// Any sign that the provider works, even its refusal of a bad request.
  void note_answer(TransferId id, Time now);
  /// Obeys any wait that the failure asks for, and learns nothing else from it.
  void note_wait(const provider::Failure& failure, Time now);
  void note_failure(TransferId id, Time started, const provider::Failure& failure, Time now);

private:
  std::size_t concurrency_;
  std::size_t widest_;
  std::size_t room_;
  /// The answers that it takes, after a refusal, before the room may pass `concurrency_` again.
  std::size_t calm_needed_ = 0;
  RateEstimator rate_;
  /// The failed requests that started after the last answered one did.
  std::vector<TransferId> failed_;
  bool is_probing_ = false;
  provider::Failure last_failure_;
  TransferId last_started_ = 0;
  TransferId last_answered_ = 0;
  /// The last request to start before the present wait began.
  TransferId last_before_hold_ = 0;
  Millis pause_{0};
  Time held_until_ = Time::min();
};

}  // namespace jevcore::schedule
