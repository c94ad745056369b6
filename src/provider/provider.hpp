#pragma once

#include "base/http.hpp"
#include "egress/request.hpp"
#include "provider/failure.hpp"
#include "provider/reply.hpp"

#include <expected>
#include <vector>

namespace jevcore::provider {

/// What left the machine for one attempt.
struct Sent {
  std::size_t requests = 0;
  std::size_t bytes = 0;
  std::size_t characters = 0;
};

struct Outcome {
  TransferId id = 0;
  Sent sent;
  std::expected<Reply, Failure> reply;
};

/// Makes single attempts without blocking. Retries and timeouts are the scheduler's.
///
/// An attempt begins with `start`, and ends either in one outcome from `collect`, or in `abort`.
class Provider {
public:
  virtual ~Provider() = default;

  virtual void start(TransferId id, const egress::Request& request) = 0;
  virtual Sent abort(TransferId id) = 0;
  /// The attempts that have ended since the last call.
  virtual std::vector<Outcome> collect() = 0;
  /// Whether the last `collect` heard a part of an attempt that goes on, so the server is at work.
  virtual bool has_progressed() const { return false; }
};

}  // namespace jevcore::provider
