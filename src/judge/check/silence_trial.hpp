#pragma once

#include "judge/check/verdict.hpp"
#include "judge/plan.hpp"
#include "judge/wording.hpp"

#include <array>

namespace jevcore::judge {

/// Learns whether the model takes silence for contradiction, from cases whose answer is known.
/// Long evidence is mostly unrelated to any one claim, so such a model would deny true claims.
class SilenceTrial final : public Plan {
public:
  explicit SilenceTrial(const Rules& rules);

  std::size_t size() const override { return readings_.size(); }
  Result<egress::Request> request(std::size_t task) const override;
  bool accept(std::size_t task, const provider::Reply& reply) override;
  void give_up(std::size_t task, const std::string& reason) override;

  /// An error if a case got no answer, and the others do not settle it.
  Result<bool> mistakes_silence() const;

private:
  std::array<Reading, wording::silent_cases.size()> readings_;
};

}  // namespace jevcore::judge
