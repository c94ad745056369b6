#include "schedule/intake.hpp"

#include <algorithm>
#include <limits>
#include <new>

namespace jevcore::schedule {
namespace {

using provider::Failure;

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

std::size_t limit_of(const Call& call) {
  return call.observer.is_unbounded ? no_limit : request_limit(*call.plan);
}

Failure limit_reached(const judge::Plan& plan) {
  return {.cause = fmt::format("the limit of {} (JEV_MAX_REQUESTS) was reached",
                               counted(plan.most_requests(), "request")),
          .advice = "Ask for less at once, or raise JEV_MAX_REQUESTS."};
}

Result<egress::Request> build(const judge::Plan& plan, std::size_t task) {
  try {
    return plan.request(task);
  } catch (const std::bad_alloc&) {
    return fail("out of memory");
  }
}

/// The recorded call may have left this task out for the request limit, and then so does its
/// replay. Halves take their turns in the order of the replies, so after any halving only the
/// count at the end can tell.
void note_missing(Call& call, std::size_t task) {
  if (call.is_refining()) {
    // It may have failed in the recorded call too, which went on without it.
    call.give_up(task, {.cause = "the store has no answer to this request"});
    return;
  }
  const std::size_t limit = limit_of(call);
  const bool may_be_cut = limit != no_limit && (call.admitted >= limit || call.has_halved());
  ++call.missing;
  call.excusing_limit = std::max(call.excusing_limit, may_be_cut ? limit : no_limit);
  if (may_be_cut) {
    call.leave_unsent(task, limit_reached(*call.plan));
  } else {
    call.give_up(task, {.cause = "the store has no answer to this request"});
  }
}

}  // namespace

std::size_t bytes_of(const egress::Request& request) {
  return request.state().json().size() + request.questions().json().size();
}

std::size_t request_limit(const judge::Plan& plan) {
  return plan.most_requests() - std::min(plan.most_requests(), plan.reserved_requests());
}

std::optional<Failure> replay_fault(const Call& call) {
  if (call.admitted >= call.excusing_limit) {
    return std::nullopt;
  }
  return Failure{Failure::Kind::fatal,
                 fmt::format("the store (JEV_STORE) lacks {}", counted(call.missing, "answer")),
                 "Run the same command once without --replay, with the same route and model."};
}

void Intake::take_up(Call& call, const Task& task, Time now) {
  const bool is_sendable = !call.stop && (task.was_sent() || call.admitted < limit_of(call));
  const auto leave_out = [&] {
    if (call.stop) {
      call.drop(task, *call.stop);
    } else {
      call.leave_unsent(task.index, limit_reached(*call.plan));
    }
  };
  const bool is_abandoned = call.stop && call.stop->kind == Call::Stop::Kind::request;
  if (is_abandoned || (!is_sendable && !memory_.is_on())) {
    leave_out();
    return;
  }
  auto request = build(*call.plan, task.index);
  if (!request) {
    call.give_up(task.index, {.cause = request.error().message});
    return;
  }
  ReplyMemory::Key key = memory_.key_of(*request);
  if (recall(call, task.index, key, now)) {
    call.admitted += replays_ ? 1 : 0;
    return;
  }
  Call::Staged next{task, std::move(*request), std::move(key)};
  if (replays_ && !call.stop) {
    note_missing(call, task.index);
  } else if (!is_sendable || call.stop) {
    leave_out();
  } else if (task.was_sent()) {
    call.staged = std::move(next);
  } else if (!split_unsent(call, next, now)) {
    ++call.admitted;
    call.staged = std::move(next);
  }
}

/// Ends the task as it ended before, if that is known.
bool Intake::recall(Call& call, std::size_t task, const ReplyMemory::Key& key, Time now) {
  const auto looked_up = memory_.find(key, now);
  if (!looked_up) {
    call.halt(Call::Stop::Kind::failure, {Failure::Kind::fatal, looked_up.error().message,
                                          "Check that file, or name another in JEV_STORE."});
    return false;
  }
  const std::optional<ReplyMemory::Found>& found = *looked_up;
  if (!found) {
    return false;
  }
  if (found->recollection) {
    call.accept(task, *found->recollection, true);
    return true;
  }
  const Failure& refusal = found->recollection.error();
  if (call.halve(task, refusal.kind)) {
    return true;
  }
  // What cannot be split gets another chance later, when the window or the firewall may differ.
  const bool still_holds =
      replays_ || (found->is_recent && refusal.kind == Failure::Kind::too_long);
  if (still_holds) {
    call.give_up(task, refusal);
  }
  return still_holds;
}

/// One odd refusal must not split every later request, so each call first sends one that looks too
/// long. If that is answered, the gauge forgets the refusal.
bool Intake::split_unsent(Call& call, const Call::Staged& next, Time now) {
  if (!window_.is_past_window(bytes_of(next.request))) {
    return false;
  }
  if (!call.is_window_confirmed) {
    call.window_test = next.task.index;
    return false;
  }
  if (!call.halve(next.task.index, Failure::Kind::too_long)) {
    return false;
  }
  memory_.keep(next.key, provider::too_long_failure(), now);
  return true;
}

void Intake::take_reply(Call& call, std::size_t task, const ReplyMemory::Key& key,
                        std::size_t bytes, const provider::Reply& reply, Time now) {
  window_.note_answer(bytes);
  if (call.accept(task, reply, false)) {
    memory_.keep(key, reply, now);
  }
}

void Intake::take_refusal(Call& call, std::size_t task, const ReplyMemory::Key& key,
                          std::size_t bytes, const Failure& refusal, Time now) {
  if (refusal.kind == Failure::Kind::too_long) {
    window_.note_too_long(bytes);
    call.is_window_confirmed = call.is_window_confirmed || call.window_test == task;
  }
  if (refusal.is_for_content()) {
    memory_.keep(key, refusal, now);
  }
  if (call.stop || !refusal.is_for_content() || !call.halve(task, refusal.kind)) {
    call.give_up(task, refusal);
  }
}

}  // namespace jevcore::schedule
