#pragma once

#include "base/http.hpp"
#include "provider/failure.hpp"
#include "provider/route.hpp"

#include <string>

namespace jevcore::provider {

/// An HTTP response that holds no reply.
struct Refusal {
  int status = 0;
  bool is_page = false;
  /// The provider's own words, already redacted.
  std::string message;
  /// The same whole and in lower case, to be searched but never shown.
  std::string clues;
  /// The body names a limit that passes, whatever the status.
  bool is_passing_limit = false;
  bool is_out_of_credit = false;
};

/// What each way of failing means, and what the user can do about it.
Failure diagnose_status(const Refusal& refusal, const Endpoint& endpoint, const Codec& codec);
Failure diagnose_fault(HttpFault fault, const std::string& detail, const Endpoint& endpoint);

}  // namespace jevcore::provider
