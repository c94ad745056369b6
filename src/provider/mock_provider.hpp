#pragma once

#include "provider/offline_provider.hpp"

namespace jevcore::provider {

/// Answers from a hash of the state and the question: repeatable, well formed and too flat to act
/// on.
class MockProvider final : public OfflineProvider {
public:
  void start(TransferId id, const egress::Request& request) override;
};

}  // namespace jevcore::provider
