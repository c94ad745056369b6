#pragma once

#include "schedule/attempts.hpp"
#include "schedule/reply_memory.hpp"
#include "schedule/window_estimator.hpp"

namespace jevcore::schedule {

/// What a stored answer must pass before it is reused.
enum class Reuse {
  replay,       ///< Nothing. No request is sent, and every answer must come from the store.
  same_name,    ///< It is from the model that the provider now names.
  same_answer,  ///< Also, one that is asked again comes out the same. For names that prove nothing.
};

/// Decides whether a task has to be sent at all, and learns from those that were. In order, a new
/// task is answered or split as it was before, joined to an equal request in flight, left out for
/// the request limit, split because it cannot fit the model's window, or else staged.
class Intake {
public:
  Intake(ReplyMemory memory, Reuse reuse) : memory_(std::move(memory)), reuse_(reuse) {}

  ReplyMemory& memory() { return memory_; }

  /// Ends the task, has it wait, or makes it the call's staged request.
  void take_up(CallId id, Call& call, const Task& task, Attempts& in_flight, Time now);

  /// Ends a task that was sent. Gives the reply that counts, which may be the stored one.
  provider::Reply take_reply(Call& call, const Outgoing& sent, provider::Reply reply, Time now);
  /// Learns from a request that no retry would help.
  void note_refusal(Call& call, const Outgoing& sent, const provider::Failure& refusal, Time now);
  void note_end(const Call& call, Time now);

private:
  bool recall(Call& call, Outgoing& next, Time now);
  bool recall_pack(Call& call, Outgoing& next, Time now);
  bool is_current(const Call& call, const ReplyMemory::Found& found) const;
  bool reuse_answer(Call& call, Outgoing& next, ReplyMemory::Found found) const;
  bool split_unsent(Call& call, const Outgoing& next, Time now);

  ReplyMemory memory_;
  WindowEstimator window_;
  Reuse reuse_;
  /// The model that gave the latest reply.
  std::string model_;
};

/// Ends a task whose request no retry would help: it is halved, left unsent or failed.
void end_refused(Call& call, std::size_t task, const egress::Request& request,
                 const provider::Failure& refusal);

/// Why a replayed call that has ended is not the call that was recorded, if it is not.
std::optional<provider::Failure> replay_fault(const Call& call);

}  // namespace jevcore::schedule
