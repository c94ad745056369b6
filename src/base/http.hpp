#pragma once

#include "base/text.hpp"
#include "base/time.hpp"

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace jevcore {

using TransferId = std::uint64_t;

inline constexpr std::size_t max_reply_bytes = 8 * mebibyte;

/// How an HttpClient reaches its one server. It takes nothing from the process's environment.
struct HttpTarget {
  bool is_secure = false;
  std::vector<std::string> headers;
  /// Names of the reply headers worth keeping, in lower case.
  std::vector<std::string> kept_headers;
  std::string proxy;
  std::string ca_file;
  std::string ca_folder;
  std::size_t connections = 1;
};

struct HttpRequest {
  std::string url;
  /// Without one, it is a GET.
  std::optional<std::string> body;
};

enum class HttpFault {
  none,
  unreachable,
  timed_out,
  broken,
  proxy_refused,
  certificate,
  ca_store,
  oversized
};

struct HttpResponse {
  TransferId id = 0;
  /// How often the request went out: never without a connection, twice over a stale one.
  std::size_t sends = 0;
  HttpFault fault = HttpFault::none;
  std::string fault_text;
  int status = 0;
  std::map<std::string, std::string, std::less<>> headers;
  /// The time until the date in Retry-After, if it holds one.
  std::optional<Millis> until_retry_date;
  std::string body;
};

/// Sends without blocking, and keeps no timer once connected. The event loop moves the transfers
/// along.
class HttpClient {
public:
  virtual ~HttpClient() = default;

  virtual void send(TransferId id, HttpRequest request) = 0;
  /// Closes a transfer that was not collected, and says how often it went out.
  virtual std::size_t abort(TransferId id) = 0;
  /// The transfers that have ended since the last call.
  virtual std::vector<HttpResponse> collect() = 0;
};

}  // namespace jevcore
