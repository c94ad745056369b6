#pragma once

#include "base/json.hpp"
#include "mcp/revision.hpp"
#include "mcp/service.hpp"

#include <expected>
#include <string>
#include <string_view>

/// The results of the methods, in each revision's shape. Errors never quote the request.
namespace jevcore::mcp {

namespace code {
inline constexpr int unparsable = -32700;
inline constexpr int not_a_request = -32600;
inline constexpr int unknown_method = -32601;
inline constexpr int bad_params = -32602;
inline constexpr int unknown_resource = -32002;
inline constexpr int unsupported_version = -32022;
}  // namespace code

struct RpcError {
  int code = 0;
  std::string message;
  Json data;
};

using Response = std::expected<Json, RpcError>;

inline std::unexpected<RpcError> rpc_error(int code, std::string message, Json data = nullptr) {
  return std::unexpected(RpcError{code, std::move(message), std::move(data)});
}

/// The revision that a request's own `_meta` names, or else that of the session.
std::expected<Revision, RpcError> revision_of(const Json& params, Revision session);

/// The revision that answers an `initialize`.
Revision negotiate(const Json& params);
Json initialize_result(const Service& service, Revision revision);

/// Every method that is answered at once from what the service offers.
Response answer_query(std::string_view method, const Json& params, const Service& service,
                      Revision revision);

Json tool_result(Result<Json> outcome, const Service& service, Revision revision);
Json subscription_acknowledgement(const Json& id);
Json subscription_result(const Json& id, const Service& service);

}  // namespace jevcore::mcp
