#include "schedule/call.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::schedule {

bool Call::is_over() const {
  if (stop) {
    return !plan || is_idle();
  }
  return is_idle() && extended_at_ == plan->size() && !plan->awaits_input();
}

bool Call::has_untried() const {
  return !untaken_.empty() || known_size_ < plan->size() || (staged && !staged->task.was_sent());
}

void Call::extend() {
  if (!stop && is_idle() && extended_at_ != plan->size()) {
    extended_at_ = plan->size();
    plan->extend();
    is_refining_ = is_refining_ || (!is_idle() && plan->only_refines() && record.has_reply() &&
                                    !observer.is_unbounded);
  }
}

Call::Range Call::take_growth() {
  return {std::exchange(known_size_, plan->size()), plan->size()};
}

void Call::queue_growth() {
  if (plan && known_size_ < plan->size()) {
    untaken_.push_back(take_growth());
  }
}

std::optional<Task> Call::take_ready_task(Time now, bool prefers_new) {
  if (untaken_.empty()) {
    queue_growth();
  }
  const bool has_new = !untaken_.empty() && (!awaited || stop);
  const bool has_due = !retries.empty() && retries.begin()->first <= now;
  if (has_due && !(has_new && (prefers_new || retries.begin()->second.keeps_failing()))) {
    return retries.extract(retries.begin()).mapped();
  }
  if (!has_new) {
    return std::nullopt;
  }
  const Task task{.index = untaken_.front().first++};
  if (untaken_.front().first == untaken_.front().end) {
    untaken_.pop_front();
  }
  return task;
}

void Call::retry(const Task& task, Time due) {
  retries.emplace(due, task);
  if (awaited == task.index) {
    awaited.reset();
  }
}

void Call::settle(std::size_t task) {
  ++settled_;
  if (awaited == task) {
    awaited.reset();
  }
  if (observer.on_progress && plan->size() > 1 && !stop) {
    observer.on_progress(settled_, plan->size());
  }
}

bool Call::accept(std::size_t task, const provider::Reply& reply, bool was_kept) {
  record.note_reply(task, reply, was_kept);
  const bool is_sound = plan->accept(task, reply);
  settle(task);
  return is_sound;
}

bool Call::halve(std::size_t task, provider::Failure::Kind why) {
  queue_growth();
  if (!plan->halve(task, why)) {
    return false;
  }
  // The halves take their parent's place, since a plan may have put its likeliest tasks first.
  if (known_size_ < plan->size()) {
    untaken_.push_front(take_growth());
  }
  has_halved_ = true;
  settle(task);
  return true;
}

void Call::give_up(std::size_t task, const provider::Failure& failure) {
  plan->give_up(task, reason_of(failure));
  record.note_failure(task, failure);
  settle(task);
}

void Call::leave_unsent(std::size_t task, const provider::Failure& failure) {
  plan->leave_unsent(task, reason_of(failure));
  record.note_failure(task, failure);
  settle(task);
}

void Call::drop(const Task& task, const Stop& reason) {
  if (reason.kind == Stop::Kind::deadline && !task.was_sent()) {
    leave_unsent(task.index, reason.why);
  } else {
    give_up(task.index, reason.why);
  }
}

void Call::halt(Stop::Kind kind, provider::Failure why) {
  if (stop) {
    return;
  }
  const Stop& reason = stop.emplace(Stop{kind, std::move(why)});
  if (const auto waiting = std::exchange(staged, std::nullopt)) {
    drop(waiting->task, reason);
  }
  for (const auto& [due, task] : std::exchange(retries, {})) {
    drop(task, reason);
  }
}

void Call::wind_down(Stop::Kind kind, provider::Failure why, Time now) {
  halt(kind, std::move(why));
  // Requests in flight are paid for, so they get as long as a healthy one takes.
  deadline = std::min(deadline, now + Millis(700));
}

}  // namespace jevcore::schedule
