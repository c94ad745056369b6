#pragma once

#include "provider/provider.hpp"

#include <utility>
#include <vector>

namespace jevcore::provider {

/// A provider that sends nothing, and so ends each attempt as it starts.
class OfflineProvider : public Provider {
public:
  Sent abort(TransferId id) final {
    std::erase_if(ended_, [id](const Outcome& outcome) { return outcome.id == id; });
    return {};
  }
  std::vector<Outcome> collect() final { return std::exchange(ended_, {}); }

protected:
  void end(TransferId id, std::expected<Reply, Failure> reply) {
    ended_.push_back({.id = id, .reply = std::move(reply)});
  }

private:
  std::vector<Outcome> ended_;
};

}  // namespace jevcore::provider
