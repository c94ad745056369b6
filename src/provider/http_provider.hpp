#pragma once

#include "base/http.hpp"
#include "base/log.hpp"
#include "provider/provider.hpp"
#include "provider/wire.hpp"

#include <unordered_map>

namespace jevcore::provider {

/// System One over HTTP, on any real route.
class HttpProvider final : public Provider {
public:
  HttpProvider(Endpoint endpoint, HttpClient& http, const Log& log);

  void start(TransferId id, const egress::Request& request, Millis time_left) override;
  Sent abort(TransferId id) override;
  std::vector<Outcome> collect() override;

private:
  struct Attempt {
    Sent once;
    Time started;
  };

  Sent close(TransferId id, std::size_t sends, std::string_view how);

  Endpoint endpoint_;
  HttpClient* http_;
  const Log* log_;
  std::unordered_map<TransferId, Attempt> attempts_;
};

}  // namespace jevcore::provider
