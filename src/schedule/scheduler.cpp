#include "schedule/scheduler.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace jevcore::schedule {
namespace {

using provider::Failure;
using StopKind = Call::Stop::Kind;

constexpr Millis longest_suspicion{60'000};

Failure deadline_passed(Millis timeout) {
  return {Failure::Kind::passing,
          fmt::format("the deadline of {} s (JEV_TIMEOUT_MS) passed", in_seconds(timeout)),
          "Try again, ask for less at once, or raise JEV_TIMEOUT_MS."};
}

void wind_down(Call& call, StopKind kind, Failure why, Time now) {
  call.halt(kind, std::move(why));
  // Requests in flight are paid for, so they get as long as a healthy one takes.
  call.deadline = std::min(call.deadline, now + Millis(700));
}

}  // namespace

Scheduler::Scheduler(SchedulerSettings settings, provider::Provider& provider)
    : settings_(std::move(settings)),
      provider_(&provider),
      intake_({settings_.route.endpoint, settings_.route.model, settings_.cache_lifetime},
              settings_.replays),
      pacer_(settings_.concurrency),
      retry_(settings_.seed) {}

Millis Scheduler::allowance(const CallObserver& observer) const {
  return observer.is_patient ? std::max(settings_.patience, settings_.timeout) : settings_.timeout;
}

void Scheduler::renew_patience(Call& call, Time now) const {
  if (call.observer.is_patient && !call.stop) {
    call.deadline = now + allowance(call.observer);
  }
}

CallId Scheduler::open(CallObserver observer, Time now) {
  const Time deadline = now + allowance(observer);
  calls_.emplace(++last_call_, Call(std::move(observer), now, deadline));
  return last_call_;
}

void Scheduler::assign(CallId id, std::shared_ptr<judge::Plan> plan) {
  if (const auto call = calls_.find(id); call != calls_.end()) {
    call->second.plan = std::move(plan);
    has_news_ = true;
  }
}

void Scheduler::stop(CallId id, Failure why, Time now) {
  if (const auto call = calls_.find(id); call != calls_.end() && !call->second.stop) {
    wind_down(call->second, StopKind::request, std::move(why), now);
    has_news_ = true;
  }
}

bool Scheduler::is_stopping(CallId id) const {
  const auto call = calls_.find(id);
  return call != calls_.end() && call->second.stop;
}

Receipt Scheduler::cancel(CallId id) {
  const auto entry = calls_.extract(id);
  if (!entry) {
    return settings_.route;
  }
  Call& call = entry.mapped();
  std::erase(turns_, id);
  std::erase_if(attempts_, [&](const auto& attempt) {
    if (attempt.second.call == id) {
      call.record.note_sent(provider_->abort(attempt.first));
    }
    return attempt.second.call == id;
  });
  has_news_ = true;
  return close(call).receipt;
}

void Scheduler::excuse(Clock::duration delay) {
  for (auto& [id, call] : calls_) {
    call.deadline += call.observer.is_patient ? delay : Clock::duration();
  }
  for (auto& [id, attempt] : attempts_) {
    attempt.expires += attempt.expires == never ? Clock::duration() : delay;
  }
}

void Scheduler::advance(const std::function<Time()>& clock) {
  has_news_ = false;
  auto outcomes = provider_->collect();
  // Read after collecting, or a wait that a reply asks for would start before the reply came.
  const Time now = clock();
  for (provider::Outcome& outcome : outcomes) {
    land(std::move(outcome), now);
  }
  expire_attempts(now);
  for (auto& [id, call] : calls_) {
    check_deadline(id, call, now);
    stage(id, call, now);
  }
  dispatch(now);
  finish_calls(now);
}

Time Scheduler::next_wake() const {
  if (has_news_) {
    return Time::min();
  }
  Time wake = !turns_.empty() && attempts_.size() < pacer_.room() ? pacer_.next_start() : never;
  for (const auto& [id, call] : calls_) {
    wake = std::min(wake, call.deadline);
    if (!call.staged && !call.retries.empty()) {
      wake = std::min(wake, call.retries.begin()->first);
    }
  }
  for (const auto& [id, attempt] : attempts_) {
    wake = std::min(wake, attempt.expires);
  }
  return wake;
}

void Scheduler::land(provider::Outcome outcome, Time now) {
  const Attempt attempt = std::move(attempts_.extract(outcome.id).mapped());
  Call& call = calls_.at(attempt.call);
  call.record.note_sent(outcome.sent);
  if (outcome.reply) {
    note_progress(outcome.id, call, now);
    spent_ += outcome.reply->input_tokens.value_or(outcome.sent.characters);
    intake_.take_reply(call, attempt.task.index, attempt.key, attempt.bytes, *outcome.reply, now);
    return;
  }
  const Failure& failure = outcome.reply.error();
  if (failure.may_pass()) {
    handle_setback(outcome.id, attempt, failure, now);
  } else if (failure.kind == Failure::Kind::fatal) {
    call.give_up(attempt.task.index, failure);
    wind_down(call, StopKind::failure, failure, now);
  } else {
    note_progress(outcome.id, call, now);
    spent_ += failure.input_tokens;
    call.record.note_wasted(failure.input_tokens);
    intake_.take_refusal(call, attempt.task.index, attempt.key, attempt.bytes, failure, now);
  }
}

void Scheduler::note_progress(TransferId id, Call& call, Time now) {
  has_worked_ = true;
  pacer_.note_answer(id, now);
  renew_patience(call, now);
  // The others may have been queueing behind this one, in a queue of our own making.
  for (auto& [other_id, other] : attempts_) {
    if (other.expires != never && (settings_.is_serial || other_id > id)) {
      other.expires = now + settings_.timeout;
    }
  }
}

/// A provider that has never worked is more likely a wrong setting than an outage, and gets less
/// time.
bool Scheduler::is_hopeless(const Call& call, const Failure& failure, Time now) const {
  constexpr Millis time_to_connect{10'000};
  const Millis allowed = failure.kind == Failure::Kind::unreachable
                             ? std::min(time_to_connect, settings_.timeout)
                             : settings_.timeout;
  return !has_worked_ && now - allowed >= call.first_setback;
}

void Scheduler::handle_setback(TransferId id, const Attempt& attempt, const Failure& failure,
                               Time now) {
  Call& call = calls_.at(attempt.call);
  Task task = attempt.task;
  has_worked_ = has_worked_ || failure.kind == Failure::Kind::rate_limited;
  call.first_setback = std::min(call.first_setback, now);
  const Time held_before = pacer_.held_until();
  // A request that fails again and again may be to blame itself, and is no sign of an outage.
  if (failure.kind != Failure::Kind::passing || failure.wait || !task.was_sent() ||
      pacer_.is_probing()) {
    pacer_.note_setback(id, attempt.started, failure, now);
  }
  // What only refines a result is not worth holding that result back for.
  const bool is_one_of_many = settings_.waits_out_outages && !call.is_refining() &&
                              (call.plan->size() > 1 || call.observer.is_unbounded);
  const auto wait = retry_.note_failure(failure, task.tries, {is_one_of_many, pacer_.is_probing()});
  const bool is_suspect = failure.kind == Failure::Kind::passing && !failure.wait;
  task.suspect_since = is_suspect ? std::min(task.suspect_since, now) : never;
  // A few bad requests that are left over look just like an outage, and must not cost the rest.
  const bool is_left_over = is_suspect && call.record.has_reply() && !call.has_untried();
  if (is_left_over && now - longest_suspicion >= task.suspect_since) {
    call.give_up(task.index, failure);
    renew_patience(call, now);
    return;
  }
  const bool is_in_vain = !is_left_over && is_hopeless(call, failure, now);
  if (!call.stop && !is_in_vain && wait && now + *wait < call.deadline) {
    call.retries.emplace(now + *wait, task);
    if (call.observer.on_wait && (pacer_.held_until() > held_before || attempts_.empty())) {
      call.observer.on_wait(
          failure,
          std::max(*wait, std::chrono::ceil<Millis>(std::max(pacer_.held_until(), now) - now)));
    }
    return;
  }
  call.give_up(task.index, failure);
  if (is_in_vain || (wait && failure.wait && now + *failure.wait >= call.deadline)) {
    wind_down(call, StopKind::failure, failure, now);
  }
}

void Scheduler::expire_attempts(Time now) {
  bool has_freed_server = false;
  for (auto entry = attempts_.begin(); entry != attempts_.end();) {
    Attempt& attempt = entry->second;
    if (has_freed_server && attempt.expires != never) {
      attempt.expires = now + settings_.timeout;
    }
    if (now < attempt.expires) {
      ++entry;
      continue;
    }
    Call& call = calls_.at(attempt.call);
    call.record.note_sent(provider_->abort(entry->first));
    call.give_up(attempt.task.index, deadline_passed(settings_.timeout));
    entry = attempts_.erase(entry);
    // Only the oldest has had its time on a server that answers one at a time.
    has_freed_server = settings_.is_serial;
  }
}

void Scheduler::check_deadline(CallId id, Call& call, Time now) {
  const bool is_patient = call.observer.is_patient;
  if (call.is_idle()) {
    renew_patience(call, now);
  }
  if (now < call.deadline || call.is_over()) {
    return;
  }
  Failure why = deadline_passed(settings_.timeout);
  if (is_patient) {
    why.cause = fmt::format("nothing was answered for {} s", in_seconds(allowance(call.observer)));
    why.advice = "Run the command again once the provider works.";
  }
  if (pacer_.is_probing()) {
    why.cause += "; " + pacer_.last_setback().cause;
  }
  call.halt(is_patient ? StopKind::failure : StopKind::deadline, why);
  std::erase_if(attempts_, [&](const auto& entry) {
    if (entry.second.call == id) {
      call.record.note_sent(provider_->abort(entry.first));
      call.give_up(entry.second.task.index, call.stop ? call.stop->why : why);
    }
    return entry.second.call == id;
  });
}

void Scheduler::stage(CallId id, Call& call, Time now) {
  // Thousands of tasks may end without being sent, and the loop has other work meanwhile.
  constexpr int most_in_a_turn = 256;
  for (int taken = 0; !call.staged; ++taken) {
    if (taken == most_in_a_turn) {
      has_news_ = true;
      return;
    }
    call.extend();
    // If a few requests are to blame for what looks like an outage, only a new one can show it.
    const bool prefers_new =
        pacer_.is_probing() && pacer_.last_setback().kind == Failure::Kind::passing;
    const auto task = call.take_ready_task(now, prefers_new);
    if (!task) {
      return;
    }
    intake_.take_up(call, *task, now);
    if (call.staged) {
      turns_.push_back(id);
    } else {
      renew_patience(call, now);
    }
  }
}

std::optional<Failure> Scheduler::obstacle(const Call& call, Time now) const {
  if (settings_.input_budget != 0 && spent_ >= settings_.input_budget) {
    return Failure{Failure::Kind::fatal,
                   fmt::format("the budget of {} input tokens (JEV_INPUT_BUDGET) is spent",
                               settings_.input_budget),
                   "Raise JEV_INPUT_BUDGET, or restart the program."};
  }
  if (pacer_.held_until() <= now || pacer_.held_until() < call.deadline) {
    return std::nullopt;
  }
  Failure failure = pacer_.last_setback();
  if (failure.wait) {
    failure.wait = std::chrono::ceil<std::chrono::seconds>(pacer_.held_until() - now);
  }
  return failure;
}

void Scheduler::dispatch(Time now) {
  for (auto& [id, call] : calls_) {
    if (auto failure = call.staged ? obstacle(call, now) : std::nullopt) {
      call.halt(StopKind::failure, std::move(*failure));
      has_news_ = true;
    }
  }
  std::erase_if(turns_, [this](CallId id) { return !calls_.at(id).staged; });
  while (!turns_.empty() && attempts_.size() < pacer_.room() && now >= pacer_.next_start()) {
    const CallId id = turns_.front();
    turns_.pop_front();
    Call& call = calls_.at(id);
    if (auto next = std::exchange(call.staged, std::nullopt)) {
      const bool is_patient = call.observer.is_patient;
      const Millis time_left = is_patient ? Millis(std::chrono::days(1))
                                          : std::chrono::ceil<Millis>(call.deadline - now);
      attempts_.emplace(++last_transfer_,
                        Attempt{id, next->task, std::move(next->key), bytes_of(next->request), now,
                                is_patient ? now + settings_.timeout : never});
      provider_->start(last_transfer_, next->request, time_left);
      pacer_.note_start(last_transfer_, now);
      has_news_ = true;
    }
    stage(id, call, now);
  }
}

CallEnd Scheduler::close(const Call& call) const {
  const auto why = call.stop ? std::optional(call.stop->why) : std::nullopt;
  CallEnd end = call.record.close(settings_.route, why);
  if (call.plan) {
    end.receipt.redactions = call.plan->redactor().counts();
  }
  if (call.stop && (call.stop->kind == StopKind::request ||
                    (call.stop->kind == StopKind::failure && !call.is_refining()))) {
    end.stopped =
        fmt::format("Stopped early: {}. {}", reason_of(call.stop->why), call.stop->why.advice);
  }
  // A replay that was stopped, as by a damaged store, has not given the recorded result either.
  if (const auto fault = why && settings_.replays ? why : replay_fault(call)) {
    end.error = explain(*fault, end.receipt);
  }
  return end;
}

void Scheduler::finish_calls(Time now) {
  // Taken out first, so that an observer may open or cancel calls.
  std::vector<Call> over;
  for (auto call = calls_.begin(); call != calls_.end();) {
    if (call->second.is_over()) {
      over.push_back(std::move(call->second));
      call = calls_.erase(call);
    } else {
      ++call;
    }
  }
  for (const Call& call : over) {
    CallEnd end = close(call);
    end.receipt.latency = std::chrono::duration_cast<Millis>(now - call.started);
    call.observer.on_end(std::move(end));
  }
}

}  // namespace jevcore::schedule
