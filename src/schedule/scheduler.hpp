#pragma once

#include "base/time.hpp"
#include "provider/provider.hpp"
#include "schedule/call.hpp"
#include "schedule/intake.hpp"
#include "schedule/pacer.hpp"
#include "schedule/retry_policy.hpp"

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>

namespace jevcore::schedule {

using CallId = std::uint64_t;

struct SchedulerSettings {
  std::size_t concurrency = 8;
  Millis timeout{50'000};
  Millis cache_lifetime{0};
  /// Input tokens; 0 is none.
  std::uint64_t input_budget = 0;
  /// The provider, model and endpoint for receipts.
  Receipt route;
  std::uint32_t seed = 1;
  /// How long a patient call goes on without progress.
  Millis patience = std::chrono::minutes(10);
  /// False for a gate, where a person would wait out the outage before every tool call.
  bool waits_out_outages = true;
  /// The provider answers one request at a time, and the others queue there.
  bool is_serial = false;
  /// Nothing is sent: every answer must come from the store.
  bool replays = false;
};

/// Runs every plan against one provider. It never blocks, and has no clock of its own: its owner
/// calls advance whenever the provider may have news, and no later than next_wake.
class Scheduler {
public:
  Scheduler(SchedulerSettings settings, provider::Provider& provider);

  /// Starts the deadline of a call whose plan may take a while, as when files are read.
  CallId open(CallObserver observer, Time now);
  /// Gives an open call its work. Ignored if the call has ended meanwhile.
  void assign(CallId id, std::shared_ptr<judge::Plan> plan);
  /// Sends no more for a call, which ends as soon as what is in flight has had a moment to land.
  void stop(CallId id, provider::Failure why, Time now);
  bool is_stopping(CallId id) const;
  /// Closes the call's transfers and forgets it. Gives its receipt so far.
  Receipt cancel(CallId id);
  /// Takes time in which the loop was held up, as by a slow reader, off patient calls' clocks.
  void excuse(Clock::duration delay);

  void advance(const std::function<Time()>& clock);
  Time next_wake() const;
  std::size_t open_calls() const { return calls_.size(); }
  ReplyMemory& memory() { return intake_.memory(); }

private:
  struct Attempt {
    CallId call;
    Task task;
    ReplyMemory::Key key;
    std::size_t bytes;
    Time started;
    /// Set for a patient call, whose attempts have deadlines of their own.
    Time expires;
  };

  Millis allowance(const CallObserver& observer) const;
  void renew_patience(Call& call, Time now) const;
  void land(provider::Outcome outcome, Time now);
  void note_progress(TransferId id, Call& call, Time now);
  bool is_hopeless(const Call& call, const provider::Failure& failure, Time now) const;
  void handle_setback(TransferId id, const Attempt& attempt, const provider::Failure& failure,
                      Time now);
  void expire_attempts(Time now);
  void check_deadline(CallId id, Call& call, Time now);
  void stage(CallId id, Call& call, Time now);
  std::optional<provider::Failure> obstacle(const Call& call, Time now) const;
  void dispatch(Time now);
  CallEnd close(const Call& call) const;
  void finish_calls(Time now);

  SchedulerSettings settings_;
  provider::Provider* provider_;
  Intake intake_;
  Pacer pacer_;
  RetryPolicy retry_;
  std::map<CallId, Call> calls_;
  /// Calls with a staged request. Each goes to the back after sending one, so they take turns.
  std::deque<CallId> turns_;
  /// Oldest first.
  std::map<TransferId, Attempt> attempts_;
  CallId last_call_ = 0;
  TransferId last_transfer_ = 0;
  std::uint64_t spent_ = 0;
  /// Whether the provider has ever answered or named a rate limit, and so is the right place.
  bool has_worked_ = false;
  bool has_news_ = false;
};

}  // namespace jevcore::schedule
