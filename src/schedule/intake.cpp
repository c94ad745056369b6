#include "schedule/intake.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <new>

namespace jevcore::schedule {
namespace {

using provider::Failure;

constexpr std::size_t no_limit = std::numeric_limits<std::size_t>::max();

/// The size by which the window is learned. Bytes follow tokens more closely than characters do.
std::size_t bytes_of(const egress::Request& request) {
  return request.state().json().size() + request.questions().json().size();
}

/// Servers' arithmetic varies a little between runs, and some round to two decimals.
bool is_about_equal(double first, double second) {
  const auto is_close = [](double one, double other) {
    return one <= 1.5 * std::max(other, 0.0075);
  };
  return std::abs(first - second) <= 0.1 && is_close(first, second) && is_close(second, first) &&
         is_close(1 - first, 1 - second) && is_close(1 - second, 1 - first);
}

bool agree(const provider::Prediction& first, const provider::Prediction& second) {
  return first && second && is_about_equal(first->noul.value_or(0), second->noul.value_or(0)) &&
         std::ranges::equal(first->probabilities, second->probabilities, [](auto one, auto other) {
           return is_about_equal(one.value_or(0), other.value_or(0));
         });
}

/// How many requests the call may make now.
std::size_t limit_of(const Call& call) {
  const std::size_t most = call.plan->most_requests();
  return call.observer.is_unbounded ? no_limit
                                    : most - std::min(most, call.plan->reserved_requests());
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

/// Has the task wait out a lock. Any other fault of the store stops the call.
bool wait_for_store(Call& call, const Task& task, const StoreError& error, Time now) {
  if (!error.is_busy) {
    call.halt(Call::Stop::Kind::failure, {Failure::Kind::fatal, error.message,
                                          "Check that file, or name another in JEV_STORE."});
  }
  if (!call.stop) {
    call.retry(task, now + Millis(10));
    call.awaited = task.index;
  }
  return !call.stop;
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

void leave_out(Call& call, const Task& task) {
  if (call.stop) {
    call.drop(task, *call.stop);
  } else {
    call.record.note_left_out();
    call.leave_unsent(task.index, limit_reached(*call.plan));
  }
}

}  // namespace

std::optional<Failure> replay_fault(const Call& call) {
  if (call.admitted >= call.excusing_limit) {
    return std::nullopt;
  }
  return Failure{Failure::Kind::fatal,
                 fmt::format("the store (JEV_STORE) lacks {}", counted(call.missing, "answer")),
                 "Run the same command once without --replay, with the same route and model."};
}

void end_refused(Call& call, std::size_t task, const egress::Request& request,
                 const Failure& refusal) {
  // Whatever is wrong with a pack may be wrong with one row of it.
  const bool may_halve =
      refusal.is_for_content() || (request.is_pack() && refusal.kind != Failure::Kind::fatal);
  if (refusal.kind == Failure::Kind::previewed) {
    call.leave_unsent(task, refusal);
  } else if (call.stop || !may_halve || !call.halve(task, refusal.kind)) {
    call.give_up(task, refusal);
  }
}

void Intake::take_up(CallId id, Call& call, const Task& task, Attempts& in_flight, Time now) {
  const bool is_sendable = !call.stop && (task.was_sent() || call.admitted < limit_of(call));
  const bool is_abandoned = call.stop && call.stop->kind == Call::Stop::Kind::request;
  if (is_abandoned || (!is_sendable && !memory_.is_on())) {
    leave_out(call, task);
    return;
  }
  auto request = build(*call.plan, task.index);
  if (!request) {
    call.give_up(task.index, {.cause = request.error().message});
    return;
  }
  Outgoing next{task, std::move(*request)};
  next.digest = memory_.digest_of(next.request);
  if (call.awaited == task.index) {
    call.awaited.reset();
  }
  const bool is_recalled = next.digest && (next.request.is_pack() ? recall_pack(call, next, now)
                                                                  : recall(call, next, now));
  if (is_recalled || (!call.stop && join_equal(in_flight, id, next))) {
    return;
  }
  if (reuse_ == Reuse::replay && !call.stop) {
    note_missing(call, task.index);
  } else if (call.stop || (!is_sendable && !next.stored)) {
    leave_out(call, task);
  } else if (next.stored) {
    // It is free, as a retry is, or a call that reads on under a small limit would never get on.
    call.awaited = task.index;
    call.staged = std::move(next);
  } else if (task.was_sent() || !split_unsent(call, next, now)) {
    call.admitted += task.was_sent() ? 0 : 1;
    call.staged = std::move(next);
  }
}

/// Ends the task as it ended before, if that is known, or has it wait for the store.
bool Intake::recall(Call& call, Outgoing& next, Time now) {
  const std::size_t task = next.task.index;
  auto looked_up =
      memory_.find(next.digest.value_or(Digest{}), next.request.questions().list(), now);
  if (!looked_up && wait_for_store(call, next.task, looked_up.error(), now)) {
    return true;
  }
  std::optional<ReplyMemory::Found> found = std::move(looked_up).value_or(std::nullopt);
  if (!found) {
    return false;
  }
  call.admitted += reuse_ == Reuse::replay ? 1 : 0;
  if (found->recollection) {
    return reuse_answer(call, next, std::move(*found));
  }
  const Failure& refusal = found->recollection.error();
  if (refusal.kind == Failure::Kind::previewed) {
    call.record.note_repeat();
    call.leave_unsent(task, refusal);
    return true;
  }
  if (call.halve(task, refusal.kind)) {
    return true;
  }
  // What cannot be split gets another chance later, when the window or the firewall may differ.
  const bool still_holds =
      reuse_ == Reuse::replay || (found->is_recent && refusal.kind == Failure::Kind::too_long);
  if (still_holds) {
    call.give_up(task, refusal);
  }
  return still_holds;
}

/// Ends the task if all of its questions have kept answers, and else leaves it those that have
/// none.
bool Intake::recall_pack(Call& call, Outgoing& next, Time now) {
  auto parts = PackParts::recall(
      memory_, next.request, [&](const auto& found) { return is_current(call, found); }, now);
  if (!parts) {
    return wait_for_store(call, next.task, parts.error(), now);
  }
  if (parts->missing().empty()) {
    call.accept(next.task.index, parts->complete({}, {}, memory_, now), true);
    return true;
  }
  if (parts->missing().size() < next.request.questions().list().size()) {
    next.request = next.request.with_only(parts->missing());
  }
  next.parts = std::move(*parts);
  return false;
}

bool Intake::is_current(const Call& call, const ReplyMemory::Found& found) const {
  const bool is_checked = call.stored_answers == Call::Stored::current ||
                          (reuse_ == Reuse::same_name && call.has_live_reply);
  return reuse_ == Reuse::replay ||
         ((found.is_recent || is_checked) && found.recollection->model == model_);
}

bool Intake::reuse_answer(Call& call, Outgoing& next, ReplyMemory::Found found) const {
  if (reuse_ != Reuse::replay && !found.is_recent &&
      call.stored_answers == Call::Stored::unchecked) {
    next.stored = std::move(*found.recollection);
    return false;
  }
  if (!is_current(call, found)) {
    return false;
  }
  call.accept(next.task.index, *found.recollection, true);
  return true;
}

/// One odd refusal must not split every later request, so each call first sends one that looks too
/// long. If that is answered, the estimator forgets the refusal.
bool Intake::split_unsent(Call& call, const Outgoing& next, Time now) {
  if (!window_.is_past_window(bytes_of(next.request))) {
    return false;
  }
  if (!call.is_window_confirmed) {
    call.awaited = next.task.index;
    return false;
  }
  if (!call.halve(next.task.index, Failure::Kind::too_long)) {
    return false;
  }
  memory_.keep(next.digest, pack(provider::too_long_failure()), now);
  return true;
}

provider::Reply Intake::take_reply(Call& call, const Outgoing& sent, provider::Reply reply,
                                   Time now) {
  window_.note_answer(bytes_of(sent.request));
  model_ = reply.model;
  call.has_live_reply = true;
  if (sent.parts) {
    reply = sent.parts->complete(std::move(reply), sent.request.questions().list(), memory_, now);
    call.accept(sent.task.index, reply, false);
    return reply;
  }
  if (call.stored_answers == Call::Stored::unchecked && sent.stored) {
    call.stored_answers = Call::Stored::current;
  }
  if (!sent.digest || !sent.stored || sent.stored->model != reply.model) {
    if (call.accept(sent.task.index, reply, false)) {
      memory_.keep(sent.digest, pack(reply), now);
    }
    return reply;
  }
  if (reuse_ == Reuse::same_answer &&
      !std::ranges::equal(sent.stored->answers, reply.answers, agree)) {
    call.stored_answers = Call::Stored::outdated;
    if (call.accept(sent.task.index, reply, false)) {
      call.replacement.emplace(*sent.digest, pack(reply));
      memory_.remember(*sent.digest, pack(reply), now);
    }
    return reply;
  }
  // The stored answer stands, so that this run gives what the last one and a replay give.
  call.record.note_usage(reply);
  call.accept(sent.task.index, *sent.stored, true);
  memory_.remember(*sent.digest, pack(*sent.stored), now);
  return *sent.stored;
}

void Intake::note_refusal(Call& call, const Outgoing& sent, const Failure& refusal, Time now) {
  if (refusal.kind == Failure::Kind::too_long) {
    window_.note_too_long(bytes_of(sent.request));
    call.is_window_confirmed = call.is_window_confirmed || call.awaited == sent.task.index;
  }
  if (refusal.is_for_content() || refusal.kind == Failure::Kind::previewed) {
    memory_.keep(sent.digest, pack(refusal), now);
  }
}

void Intake::note_end(const Call& call, Time now) {
  if (call.replacement && !call.stop) {
    memory_.keep(call.replacement->first, call.replacement->second, now);
  }
}

}  // namespace jevcore::schedule
