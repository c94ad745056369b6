#pragma once

#include "base/http.hpp"
#include "io/inbox.hpp"

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

namespace jevcore::io {

/// The owner of the one libcurl multi handle. libcurl is not initialised before the first request.
class CurlClient final : public HttpClient {
public:
  explicit CurlClient(HttpTarget target);
  ~CurlClient() override;

  void send(TransferId id, HttpRequest request) override;
  std::size_t abort(TransferId id) override;
  std::vector<HttpResponse> collect() override;

  bool has_transfers() const { return !active_.empty(); }
  /// Only while it has transfers: sleeps until one moves, something reaches the inbox,
  /// `descriptor` can be read, or `until`.
  void wait(Inbox& inbox, std::optional<int> descriptor, Time until);

private:
  struct Session;
  struct Transfer;

  std::unique_ptr<Transfer> idle_transfer();
  HttpResponse release(TransferId id);

  HttpTarget target_;
  std::unique_ptr<Session> session_;
  std::vector<std::unique_ptr<Transfer>> idle_;
  std::unordered_map<TransferId, std::unique_ptr<Transfer>> active_;
};

}  // namespace jevcore::io
