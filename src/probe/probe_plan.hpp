#pragma once

#include "gates/gate_wording.hpp"
#include "judge/plan.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace jevcore::probe {

/// One fixed yes/no question about one fixed state. Its answer is never cached.
class ProbePlan final : public judge::Plan {
public:
  struct Outcome {
    /// Without a `noul`, its `reason` says why there is none.
    Answer answer;
    std::optional<std::uint64_t> input_tokens;
    /// The server said that the state does not fit the model.
    bool is_too_long = false;
  };

  ProbePlan(const judge::Rules& rules, egress::Cleared state, egress::Literal question);
  /// A gate's known case, asked as that gate asks it.
  ProbePlan(const judge::Rules& rules, egress::Feature gate, gates::GateCase known);

  std::size_t size() const override { return 1; }
  Result<egress::Request> request(std::size_t task) const override;
  bool accept(std::size_t task, const provider::Reply& reply) override;
  bool halve(std::size_t task, provider::Failure::Kind why) override;
  void give_up(std::size_t task, const std::string& reason) override;

  const Outcome& outcome() const { return outcome_; }

private:
  egress::Feature feature_ = egress::Feature::ask;

  egress::Cleared state_;
  egress::Questions questions_;
  Outcome outcome_;
};

}  // namespace jevcore::probe
