#pragma once

#include "judge/ask_plan.hpp"

#include <memory>
#include <string>

namespace jevcore::judge {

/// A tool call that a host is about to make, or has made.
struct ToolCall {
  std::string name;
  Json arguments;
  std::string workspace;
};

struct GateDecision {
  enum class Kind { pass, ask, deny, undecided };
  Kind kind = Kind::undecided;
  std::string reason;
};

/// Fixed nouls about a tool call, asked of each window of its one long part.
class GatePlan final : public AskPlan {
public:
  static Result<std::shared_ptr<GatePlan>> safety(const Rules& rules, const ToolCall& call);
  static Result<std::shared_ptr<GatePlan>> context(const Rules& rules, const ToolCall& call,
                                                   const Json& result);

  using AskPlan::AskPlan;

  /// For a finished safety plan.
  GateDecision safety_decision();
  /// For a finished context plan: whether every window is decidedly of no use.
  bool found_nothing();

private:
  Result<void> add_windows(std::vector<std::pair<egress::Cleared, egress::Cleared>> fields,
                           egress::Literal name, const egress::Cleared& long_part);
};

}  // namespace jevcore::judge
