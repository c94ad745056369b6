#include "schedule/scheduler.hpp"

#include <algorithm>
#include <utility>
#include <vector>

namespace jevcore::schedule {
namespace {

using provider::Failure;
using StopKind = Call::Stop::Kind;

/// A replay has nothing else to try. Any other call can pay again, and must keep its deadline.
Millis lock_wait_of(const SchedulerSettings& settings) {
  return settings.reuse == Reuse::replay ? settings.timeout
                                         : std::min(Millis(1000), settings.timeout / 4);
}

Failure deadline_passed(Millis timeout) {
  return {Failure::Kind::transient,
          fmt::format("the deadline of {} s (JEV_TIMEOUT_MS) passed", in_seconds(timeout)),
          "Try again, ask for less at once, or raise JEV_TIMEOUT_MS."};
}

}  // namespace

Scheduler::Scheduler(SchedulerSettings settings, provider::Provider& provider)
    : settings_(std::move(settings)),
      provider_(&provider),
      intake_({fmt::format("{}{}\n{}", settings_.route.endpoint, settings_.protocol,
                           settings_.route.model),
               settings_.cache_lifetime, lock_wait_of(settings_)},
              settings_.reuse),
      pacer_(settings_.concurrency, settings_.most_in_flight()),
      retry_(settings_.seed) {}

Millis Scheduler::allowance(const CallObserver& observer) const {
  return observer.is_command ? std::max(settings_.longest_stall, settings_.timeout)
                             : settings_.timeout;
}

void Scheduler::extend_deadline(Call& call, Time now) const {
  if (call.observer.is_command && !call.stop) {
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
    call->second.wind_down(StopKind::request, std::move(why), now);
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
  withdraw(id, call);
  has_news_ = true;
  return close(call).receipt;
}

void Scheduler::excuse(Clock::duration delay) {
  for (auto& [id, call] : calls_) {
    call.deadline += call.observer.is_command ? delay : Clock::duration();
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
  if (provider_->has_progressed()) {
    restart_timers(0, now);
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
  if (!outcome.reply && outcome.reply.error().kind == Failure::Kind::previewed &&
      attempt.sent.stored) {
    // An estimate takes it that the model is still the same.
    outcome.reply = *attempt.sent.stored;
  }
  if (!outcome.reply) {
    take_failure(outcome.id, attempt, outcome.reply.error(), now);
    return;
  }
  note_progress(outcome.id, now);
  extend_deadline(call, now);
  spent_ += outcome.reply->input_tokens.value_or(outcome.sent.characters);
  const provider::Reply reply =
      intake_.take_reply(call, attempt.sent, std::move(*outcome.reply), now);
  for (const auto& [id, task] : attempt.duplicates) {
    calls_.at(id).accept(task.index, reply, true);
    extend_deadline(calls_.at(id), now);
  }
}

void Scheduler::note_progress(TransferId id, Time now) {
  has_worked_ = true;
  last_answer_ = now;
  pacer_.note_answer(id, now);
  restart_timers(settings_.is_serial ? 0 : id, now);
}

/// They may have been waiting behind an earlier one, in a queue of our own making.
void Scheduler::restart_timers(TransferId after, Time now) {
  for (auto& [id, attempt] : attempts_) {
    if (attempt.expires != never && id > after) {
      attempt.expires = now + settings_.timeout;
    }
  }
}

void Scheduler::expire_attempts(Time now) {
  const auto is_late = [now](const auto& entry) { return now >= entry.second.expires; };
  for (auto late = std::ranges::find_if(attempts_, is_late); late != attempts_.end();
       late = std::ranges::find_if(attempts_, is_late)) {
    const TransferId id = late->first;
    Failure failure = deadline_passed(settings_.timeout);
    if (settings_.is_serial) {
      // It would be as slow again. Only the oldest has had its time at the server.
      failure.kind = Failure::Kind::refused;
      restart_timers(id, now);
    }
    land({id, provider_->abort(id), std::unexpected(std::move(failure))}, now);
  }
}

/// Takes the call out of every attempt, and gives the tasks that it had in them.
std::vector<Task> Scheduler::withdraw(CallId id, Call& call) {
  std::vector<Task> tasks;
  for (auto& [transfer, attempt] : attempts_) {
    std::erase_if(attempt.duplicates, [&](const Attempt::Duplicate& duplicate) {
      if (duplicate.call == id) {
        tasks.push_back(duplicate.task);
      }
      return duplicate.call == id;
    });
    if (attempt.call == id) {
      call.record.note_sent(provider_->abort(transfer));
      tasks.push_back(attempt.sent.task);
      for (const auto& [other, task] : attempt.duplicates) {
        calls_.at(other).retry(task, attempt.started);
      }
    }
  }
  std::erase_if(attempts_, [id](const auto& entry) { return entry.second.call == id; });
  return tasks;
}

void Scheduler::check_deadline(CallId id, Call& call, Time now) {
  const bool is_command = call.observer.is_command;
  if (call.is_idle()) {
    extend_deadline(call, now);
  }
  if (now < call.deadline || call.is_over()) {
    return;
  }
  Failure why = deadline_passed(settings_.timeout);
  if (is_command) {
    why.cause = fmt::format("nothing was answered for {} s", in_seconds(allowance(call.observer)));
    why.advice = "Run the command again once the provider works.";
  }
  if (pacer_.is_probing()) {
    why.cause += "; " + pacer_.last_failure().cause;
  }
  call.halt(is_command ? StopKind::failure : StopKind::deadline, why);
  for (const Task& task : withdraw(id, call)) {
    call.give_up(task.index, call.stop ? call.stop->why : why);
  }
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
    const auto task = call.take_ready_task(now, pacer_.is_probing());
    if (!task) {
      return;
    }
    intake_.take_up(id, call, *task, attempts_, now);
    if (call.staged) {
      turns_.push_back(id);
    } else if (!call.awaited) {
      extend_deadline(call, now);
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
  Failure failure = pacer_.last_failure();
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
      send(id, call, std::move(*next), now);
    }
    stage(id, call, now);
  }
}

void Scheduler::send(CallId id, const Call& call, Outgoing next, Time now) {
  next.task.first_sent = std::min(next.task.first_sent, now);
  provider_->start(++last_transfer_, next.request);
  pacer_.note_start(last_transfer_, now);
  Attempt& attempt =
      attempts_
          .emplace(last_transfer_,
                   Attempt{id, std::move(next), now,
                           call.observer.is_command ? now + settings_.timeout : never})
          .first->second;
  for (auto& [other_id, other] : calls_) {
    if (other.staged && other.staged->digest && other.staged->digest == attempt.sent.digest) {
      attempt.duplicates.push_back({other_id, other.staged->task});
      other.staged.reset();
      std::erase(turns_, other_id);
    }
  }
  has_news_ = true;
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
  if (const auto fault = why && settings_.reuse == Reuse::replay ? why : replay_fault(call)) {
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
    intake_.note_end(call, now);
    CallEnd end = close(call);
    end.receipt.latency = std::chrono::duration_cast<Millis>(now - call.started);
    call.observer.on_end(std::move(end));
  }
}

}  // namespace jevcore::schedule
