#pragma once

#include "provider/provider.hpp"

#include <vector>

namespace jevcore::provider {

/// Answers from a hash of the state and the question: repeatable, well formed and too flat to act
/// on.
class MockProvider final : public Provider {
public:
  void start(TransferId id, const egress::Request& request, Millis time_left) override;
  Sent abort(TransferId id) override;
  std::vector<Outcome> collect() override;

private:
  std::vector<Outcome> ready_;
};

}  // namespace jevcore::provider
