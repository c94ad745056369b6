#pragma once

#include "schedule/call.hpp"

#include <map>
#include <vector>

namespace jevcore::schedule {

using CallId = std::uint64_t;

/// A request in flight.
struct Attempt {
  /// A task that waits for an equal request's outcome, in place of being sent.
  struct Duplicate {
    CallId call;
    Task task;
  };

  CallId call;
  Outgoing sent;
  Time started;
  /// Set for a command, whose attempts have deadlines of their own.
  Time expires = never;
  std::vector<Duplicate> duplicates;
};

/// Oldest first.
using Attempts = std::map<TransferId, Attempt>;

/// Makes the task wait for an equal request in flight, if there is one.
inline bool join_equal(Attempts& attempts, CallId call, const Outgoing& next) {
  for (auto& [id, attempt] : attempts) {
    if (next.digest && attempt.sent.digest == next.digest) {
      attempt.duplicates.push_back({call, next.task});
      return true;
    }
  }
  return false;
}

}  // namespace jevcore::schedule
