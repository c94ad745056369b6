#pragma once

#include "base/json.hpp"
#include "base/result.hpp"
#include "egress/redactor.hpp"
#include "egress/request.hpp"
#include "judge/rules.hpp"
#include "provider/failure.hpp"
#include "provider/provider.hpp"

#include <cstddef>
#include <string>

namespace jevcore::judge {

/// One call's work, as numbered tasks of one request each. It does no I/O. Each task ends in
/// exactly one of accept, a successful halve, give_up and leave_unsent; their order cannot change
/// the result.
class Plan {
public:
  /// `rules` must outlive the plan.
  explicit Plan(const Rules& rules) : rules_(&rules), redactor_(rules.known_keys) {}
  virtual ~Plan() = default;

  /// Grows when a task is halved, the plan is extended, or more input arrives.
  virtual std::size_t size() const = 0;
  /// Built on demand, so that only requests in flight take memory.
  virtual Result<egress::Request> request(std::size_t task) const = 0;
  /// Says whether every answer was sound, and so worth caching.
  virtual bool accept(std::size_t task, const provider::Reply& reply) = 0;
  /// Replaces a task refused for its content with smaller ones, if it can.
  virtual bool halve(std::size_t /*task*/, provider::Failure::Kind /*why*/) { return false; }
  virtual void give_up(std::size_t task, const std::string& reason) = 0;
  /// For a task that the call's request limit or its deadline kept from being sent at all.
  virtual void leave_unsent(std::size_t task, const std::string& reason) { give_up(task, reason); }

  /// Called each time that every task so far has ended, unless the call was stopped. It may add
  /// tasks that depend on their answers; the call is over once it adds none.
  virtual void extend() {}
  /// Whether the tasks that `extend` added last only refine a result that stands without them.
  virtual bool only_refines() const { return true; }
  /// The most tasks that `extend` could add, whatever the answers. Only before any has ended.
  virtual std::size_t most_added_tasks() const { return 0; }
  /// How much of the call's request limit is kept back, for now, for what `extend` will add.
  virtual std::size_t reserved_requests() const { return 0; }
  /// Whether input is still arriving, which keeps the call open although every task has ended.
  virtual bool awaits_input() const { return false; }

  std::size_t most_requests() const { return rules_->limits.requests_per_call; }
  const egress::Redactor& redactor() const { return redactor_; }

protected:
  const Rules& rules() const { return *rules_; }
  egress::Redactor& redact() { return redactor_; }

private:
  const Rules* rules_;
  egress::Redactor redactor_;
};

}  // namespace jevcore::judge
