#pragma once

#include "base/http.hpp"
#include "egress/request.hpp"
#include "provider/provider.hpp"
#include "provider/route.hpp"

#include <expected>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::provider {

struct Endpoint {
  Route route = mock_route;
  std::string base_url;
  std::string model{mock_model};
  /// Every configured key, since a provider's error may echo one.
  std::vector<std::string> known_keys;
};

std::string encode_request(std::string_view model, const egress::Request& request);

std::expected<Reply, Failure> decode_response(const HttpResponse& response,
                                              const Endpoint& endpoint);

/// The reply headers that decode_response reads.
std::vector<std::string> reply_headers();

}  // namespace jevcore::provider
