#pragma once

#include "base/time.hpp"
#include "judge/plan.hpp"
#include "schedule/call_record.hpp"
#include "schedule/pack_parts.hpp"
#include "schedule/reply_memory.hpp"
#include "schedule/retry_policy.hpp"

#include <cstddef>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <utility>

namespace jevcore::schedule {

struct CallObserver {
  /// Called once, from advance, unless the call is cancelled.
  std::function<void(CallEnd)> on_end;
  /// For a call of several requests; `done` rises strictly.
  std::function<void(std::size_t done, std::size_t total)> on_progress;
  /// A list of any length, to which the request limit does not apply as a whole.
  bool is_unbounded = false;
  /// A command has no host waiting for it. The timeout bounds each of its attempts, and each
  /// answer extends its deadline.
  bool is_command = false;
  /// Told when the call has to wait before it can go on: why, and for how long.
  std::function<void(const provider::Failure& why, Millis wait)> on_wait;
};

/// One of a plan's tasks, once the scheduler has taken it up.
struct Task {
  std::size_t index = 0;
  Tries tries;
  Time first_sent = never;
  /// How its last try failed, and since when every try has failed that way.
  provider::Failure::Kind last_failure = provider::Failure::Kind::transient;
  Time failing_since = never;

  bool was_sent() const { return tries.failures > 0; }
  /// It may be to blame itself, so it must neither hold up new tasks nor set the pace.
  bool keeps_failing() const { return tries.failures >= 3; }
};

/// A task with its request, which nothing kept could answer.
struct Outgoing {
  Task task;
  egress::Request request;
  std::optional<Digest> digest;
  /// Set if the store has an answer, and the request is sent only to learn who answers now.
  std::optional<provider::Reply> stored;
  /// Set for a pack, of which `request` then holds only what is missing.
  std::optional<PackParts> parts;
};

/// The scheduler's books on one plan: which tasks wait, which have ended, and whether it may go on.
struct Call {
  /// Why nothing more starts. What is in flight may still land.
  struct Stop {
    enum class Kind {
      deadline,  ///< Plans expect it, so tasks that were never sent have not failed.
      failure,
      request,  ///< The call's owner asked, and wants no more work done.
    };
    Kind kind;
    provider::Failure why;
  };

  Call(CallObserver told, Time now, Time due)
      : observer(std::move(told)), started(now), deadline(due) {}

  CallObserver observer;
  Time started;
  /// For a command, each answer extends it.
  Time deadline;
  Time first_failure = never;
  std::shared_ptr<judge::Plan> plan;
  CallRecord record;
  /// The request that waits for its turn.
  std::optional<Outgoing> staged;
  std::multimap<Time, Task> retries;
  std::optional<Stop> stop;
  /// The tasks that count against the request limit. In a replay, those that once did.
  std::size_t admitted = 0;
  /// No new task is taken up until this one has been tried, as the others depend on what it shows:
  /// the model's window, who answers now, or that the store is free.
  std::optional<std::size_t> awaited;
  bool is_window_confirmed = false;
  bool has_live_reply = false;
  /// Whether stored answers are known to be from the model that answers now.
  enum class Stored { unchecked, current, outdated } stored_answers = Stored::unchecked;
  /// The answer that showed them to be outdated. It is stored last, so that a call that is cut
  /// short leaves the next one the same sign.
  std::optional<std::pair<Digest, KeptReply>> replacement;
  /// In a replay: answers that the store lacks, and the request limit that would excuse them.
  std::size_t missing = 0;
  std::size_t excusing_limit = 0;

  bool is_idle() const { return plan && settled_ == plan->size(); }
  bool is_over() const;
  /// Whether some task has yet to be tried, and so could show that the provider works.
  bool has_untried() const;
  bool has_halved() const { return has_halved_; }
  /// Whether the plan's own tasks had all ended when it added some that only refine the result.
  bool is_refining() const { return is_refining_; }

  /// Lets an idle plan add tasks.
  void extend();
  /// A retry that is due, or else the next task in order. `prefers_new` turns that around.
  std::optional<Task> take_ready_task(Time now, bool prefers_new);

  /// Takes the task up again at that time.
  void retry(const Task& task, Time due);

  /// The ways in which a task ends. `accept` says whether the answers were sound.
  bool accept(std::size_t task, const provider::Reply& reply, bool was_kept);
  bool halve(std::size_t task, provider::Failure::Kind why);
  void give_up(std::size_t task, const provider::Failure& failure);
  void leave_unsent(std::size_t task, const provider::Failure& failure);
  /// Ends a task that a stopped call will not send, or not again.
  void drop(const Task& task, const Stop& reason);

  void halt(Stop::Kind kind, provider::Failure why);
  /// Halts, and ends the call as soon as what is in flight has had a moment to land.
  void wind_down(Stop::Kind kind, provider::Failure why, Time now);

private:
  /// The tasks [first, end).
  struct Range {
    std::size_t first;
    std::size_t end;
  };

  void settle(std::size_t task);
  Range take_growth();
  void queue_growth();

  std::deque<Range> untaken_;
  std::size_t known_size_ = 0;
  std::size_t settled_ = 0;
  bool has_halved_ = false;
  bool is_refining_ = false;
  /// The plan's size when it last had the chance to extend itself.
  std::optional<std::size_t> extended_at_;
};

}  // namespace jevcore::schedule
