#pragma once

#include "base/time.hpp"
#include "provider/provider.hpp"
#include "schedule/call.hpp"
#include "schedule/intake.hpp"
#include "schedule/pacer.hpp"
#include "schedule/retry_policy.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>

namespace jevcore::schedule {

struct SchedulerSettings {
  std::size_t concurrency = 8;
  /// If higher, what `concurrency` may grow to while nothing is refused.
  std::size_t widest = 0;
  Millis timeout{50'000};
  Millis cache_lifetime{0};
  /// Input tokens; 0 is none.
  std::uint64_t input_budget = 0;
  /// The provider, model and endpoint for receipts.
  Receipt route;
  /// Added to the endpoint in digests, where two protocols may share one.
  std::string_view protocol;
  std::uint32_t seed = 1;
  /// How long a command goes on without progress.
  Millis longest_stall = std::chrono::minutes(10);
  /// False for a gate, where a person would wait out the outage before every tool call.
  bool waits_out_outages = true;
  /// The provider answers one request at a time, and the others queue there.
  bool is_serial = false;
  Reuse reuse = Reuse::same_name;

  std::size_t most_in_flight() const { return std::max(concurrency, widest); }
};

/// Runs every plan against one provider. It never blocks, and has no clock of its own: its owner
/// calls advance whenever the provider may have news, and no later than next_wake.
///
/// What happens to a request that fails:
/// - `fatal`: its call stops, once what is in flight has had a moment to land.
/// - `too_long` or `blocked`: the plan halves it if it can. Otherwise, like `refused`, it fails
/// alone.
/// - Any other may pass. The Pacer slows the whole process, and the RetryPolicy says whether and
///   when this request is tried again. It fails alone once its tries are used up, or once it has
///   failed for over a minute while others were answered and nothing else is left to try.
/// - A wait that outlasts the deadline, or a provider that has never worked, stops the call.
/// Equal requests that were waiting for it share its outcome.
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
  /// Takes time in which the loop was held up, as by a slow reader, off commands' clocks.
  void excuse(Clock::duration delay);

  void advance(const std::function<Time()>& clock);
  Time next_wake() const;
  std::size_t open_calls() const { return calls_.size(); }
  ReplyMemory& memory() { return intake_.memory(); }

private:
  Millis allowance(const CallObserver& observer) const;
  void extend_deadline(Call& call, Time now) const;
  void restart_timers(TransferId after, Time now);
  void land(provider::Outcome outcome, Time now);
  void note_progress(TransferId id, Time now);
  void take_failure(TransferId id, const Attempt& attempt, const provider::Failure& failure,
                    Time now);
  bool is_hopeless(const Call& call, const provider::Failure& failure, Time now) const;
  bool is_singled_out(const Call& call, const Task& task, const provider::Failure& failure) const;
  bool has_had_its_chances(const Task& task, Time now) const;
  void retry_or_fail(Call& call, Task task, const egress::Request& request,
                     const provider::Failure& failure, Time held_before, Time now);
  void expire_attempts(Time now);
  std::vector<Task> withdraw(CallId id, Call& call);
  void check_deadline(CallId id, Call& call, Time now);
  void stage(CallId id, Call& call, Time now);
  std::optional<provider::Failure> obstacle(const Call& call, Time now) const;
  void dispatch(Time now);
  void send(CallId id, const Call& call, Outgoing next, Time now);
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
  Attempts attempts_;
  CallId last_call_ = 0;
  TransferId last_transfer_ = 0;
  std::uint64_t spent_ = 0;
  /// Whether the provider has ever answered or named a rate limit, and so is the right place.
  bool has_worked_ = false;
  Time last_answer_ = never;
  bool has_news_ = false;
};

}  // namespace jevcore::schedule
