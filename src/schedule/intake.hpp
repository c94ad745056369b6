#pragma once

#include "schedule/call.hpp"
#include "schedule/reply_memory.hpp"
#include "schedule/window_estimator.hpp"

#include <optional>
#include <utility>

namespace jevcore::schedule {

/// Decides whether a task has to be sent at all, and learns from those that were. In order, a new
/// task is answered or split as it was before, left out for the request limit, split because it
/// cannot fit the model's window, or else staged.
class Intake {
public:
  Intake(ReplyMemory memory, bool replays) : memory_(std::move(memory)), replays_(replays) {}

  ReplyMemory& memory() { return memory_; }

  /// Ends the task, or makes it the call's staged request.
  void take_up(Call& call, const Task& task, Time now);

  /// End a task that was sent as a request of `bytes`.
  void take_reply(Call& call, std::size_t task, const ReplyMemory::Key& key, std::size_t bytes,
                  const provider::Reply& reply, Time now);
  void take_refusal(Call& call, std::size_t task, const ReplyMemory::Key& key, std::size_t bytes,
                    const provider::Failure& refusal, Time now);

private:
  bool recall(Call& call, std::size_t task, const ReplyMemory::Key& key, Time now);
  bool split_unsent(Call& call, const Call::Staged& next, Time now);

  ReplyMemory memory_;
  WindowEstimator window_;
  bool replays_;
};

/// The size by which the window is learned. Bytes follow tokens more closely than characters do.
std::size_t bytes_of(const egress::Request& request);

/// How many requests the plan may make now.
std::size_t request_limit(const judge::Plan& plan);

/// Why a replayed call that has ended is not the call that was recorded, if it is not.
std::optional<provider::Failure> replay_fault(const Call& call);

}  // namespace jevcore::schedule
