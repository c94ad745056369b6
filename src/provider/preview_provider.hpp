#pragma once

#include "provider/offline_provider.hpp"
#include "provider/route.hpp"

#include <functional>

namespace jevcore::provider {

/// For a dry run or an estimate: counts what would be sent, and answers nothing.
class PreviewProvider final : public OfflineProvider {
public:
  /// `endpoint` must outlive it.
  explicit PreviewProvider(const Endpoint& endpoint) : endpoint_(&endpoint) {}

  void start(TransferId id, const egress::Request& request) override;

  /// Sees each body. An error stops the call.
  std::function<Result<void>(std::string_view body)> show;
  /// Some protocols make several requests of one task.
  std::uint64_t tasks = 0;
  std::uint64_t requests = 0;
  std::uint64_t input_tokens = 0;

private:
  const Endpoint* endpoint_;
};

}  // namespace jevcore::provider
