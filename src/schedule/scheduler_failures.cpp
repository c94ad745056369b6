// What the scheduler does with a request that failed. scheduler.hpp has the overview.
#include "schedule/scheduler.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::schedule {

using provider::Failure;

void Scheduler::take_failure(TransferId id, const Attempt& attempt, const Failure& failure,
                             Time now) {
  Call& sender = calls_.at(attempt.call);
  const bool has_timed_out = now >= attempt.expires;
  const Time held_before = pacer_.held_until();
  spent_ += failure.input_tokens;
  sender.record.note_wasted(failure.input_tokens);
  if (failure.may_pass()) {
    has_worked_ = has_worked_ || failure.kind == Failure::Kind::rate_limited;
    const Task& task = attempt.sent.task;
    const bool is_suspect =
        failure.kind == Failure::Kind::transient ? task.was_sent() : task.keeps_failing();
    if (!is_suspect || pacer_.is_probing()) {
      pacer_.note_failure(id, attempt.started, failure, now);
    } else {
      pacer_.note_wait(failure, now);
    }
  } else if (failure.kind != Failure::Kind::fatal && !has_timed_out) {
    note_progress(id, now);
    extend_deadline(sender, now);
    intake_.note_refusal(sender, attempt.sent, failure, now);
  }

  const auto end_task = [&](Call& call, Task task) {
    task.first_sent = std::min(task.first_sent, attempt.started);
    task.tries.timeouts += has_timed_out ? 1 : 0;
    if (failure.may_pass()) {
      call.first_failure = std::min(call.first_failure, has_timed_out ? attempt.started : now);
      retry_or_fail(call, task, attempt.sent.request, failure, held_before, now);
      return;
    }
    end_refused(call, task.index, attempt.sent.request, failure);
    if (failure.kind == Failure::Kind::fatal) {
      call.wind_down(Call::Stop::Kind::failure, failure, now);
    }
  };
  end_task(sender, attempt.sent.task);
  for (const auto& [call, task] : attempt.duplicates) {
    if (failure.kind == Failure::Kind::previewed) {
      calls_.at(call).record.note_repeat();
    }
    end_task(calls_.at(call), task);
  }
}

/// A provider that has never worked is more likely a wrong setting than an outage, and gets less
/// time.
bool Scheduler::is_hopeless(const Call& call, const Failure& failure, Time now) const {
  constexpr Millis time_to_connect{10'000};
  const Millis allowed = failure.kind == Failure::Kind::unreachable
                             ? std::min(time_to_connect, settings_.timeout)
                             : settings_.timeout;
  return !has_worked_ && now - allowed >= call.first_failure;
}

/// A few bad requests that are left over look just like an outage, and must not cost the rest.
bool Scheduler::is_singled_out(const Call& call, const Task& task, const Failure& failure) const {
  // With no answer in this process, all that the call has is from an earlier run.
  const bool were_others_answered = last_answer_ >= task.first_sent;
  return call.record.has_reply() && !call.has_untried() &&
         failure.kind != Failure::Kind::unreachable &&
         (were_others_answered || (failure.kind == Failure::Kind::transient && !failure.wait));
}

bool Scheduler::has_had_its_chances(const Task& task, Time now) const {
  // Longer than the window of a limit that counts by the minute.
  constexpr Millis longest_silence{65'000};
  // For a pipe that keeps bringing other rows, so that there is no silence.
  constexpr int most_failures = 50;
  const Time since =
      last_answer_ == never ? task.failing_since : std::max(task.failing_since, last_answer_);
  return now - since >= longest_silence || task.tries.failures >= most_failures;
}

void Scheduler::retry_or_fail(Call& call, Task task, const egress::Request& request,
                              const Failure& failure, Time held_before, Time now) {
  // What only refines a result is not worth holding that result back for.
  const bool is_one_of_many = settings_.waits_out_outages && !call.is_refining() &&
                              (call.plan->size() > 1 || call.observer.is_unbounded);
  const auto wait = retry_.note_failure(failure, task.tries, {is_one_of_many, pacer_.is_probing()});
  task.failing_since = std::exchange(task.last_failure, failure.kind) == failure.kind
                           ? std::min(task.failing_since, now)
                           : now;
  const bool is_alone = is_singled_out(call, task, failure);
  // A pack is halved early, since the search for its one bad row takes eight such rounds.
  const bool is_suspect_pack = request.is_pack() && request.questions().list().size() > 1 &&
                               task.keeps_failing() && (is_alone || !pacer_.is_probing()) &&
                               (failure.kind != Failure::Kind::rate_limited || is_alone) &&
                               !failure.wait;
  if (is_suspect_pack || (is_alone && has_had_its_chances(task, now))) {
    end_refused(call, task.index, request, failure);
    extend_deadline(call, now);
    return;
  }
  const bool is_in_vain = !is_alone && is_hopeless(call, failure, now);
  if (!call.stop && !is_in_vain && wait && now + *wait < call.deadline) {
    call.retry(task, now + *wait);
    if (call.observer.on_wait && (pacer_.held_until() > held_before || attempts_.empty())) {
      call.observer.on_wait(
          failure,
          std::max(*wait, std::chrono::ceil<Millis>(std::max(pacer_.held_until(), now) - now)));
    }
    return;
  }
  call.give_up(task.index, failure);
  if (is_in_vain || (wait && failure.wait && now + *failure.wait >= call.deadline)) {
    call.wind_down(Call::Stop::Kind::failure, failure, now);
  }
}

}  // namespace jevcore::schedule
