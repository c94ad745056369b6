#pragma once

#include "base/http.hpp"
#include "provider/route.hpp"

#include <expected>
#include <string>
#include <vector>

/// What is the same for every protocol: statuses, errors and waits.
namespace jevcore::provider {

/// The reply to a message that `codec` wrote, or why there is none.
std::expected<Reply, Failure> decode_response(const HttpResponse& response,
                                              const Endpoint& endpoint, const Codec& codec,
                                              const Message& message);

/// What a response that holds no reply means.
Failure failure_in(const HttpResponse& response, const Endpoint& endpoint, const Codec& codec);

/// The reply headers that these read.
std::vector<std::string> reply_headers();

}  // namespace jevcore::provider
