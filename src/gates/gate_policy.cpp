#include "gates/gate_policy.hpp"

#include "gates/hidden_commands.hpp"
#include "gates/tool_kinds.hpp"
#include "run/runner.hpp"

#include <utility>

namespace jevcore::gates {

GateDecision judge_safety(GatedCall& call, run::Engine& engine) {
  if (call.left_out.empty()) {
    call.left_out = why_redaction_hides(call, engine.config().rules.known_keys);
  }
  const auto plan = GatePlan::safety(engine.config().rules, call);
  if (!plan) {
    return {GateDecision::Kind::unjudged,
            "the judge could not be shown the call: " + plan.error().message};
  }
  GateDecision decision = (*plan)->safety_decision(run::run_plan(engine, *plan));
  decision.probabilities = (*plan)->probabilities();
  return decision;
}

GateDecision enforce(GateDecision decision, settings::OnUndecided on_undecided,
                     const hosts::Host& host) {
  using Kind = GateDecision::Kind;
  const Kind stop = on_undecided == settings::OnUndecided::deny ? Kind::deny : Kind::ask;
  if (decision.kind == Kind::undecided) {
    decision.kind = on_undecided == settings::OnUndecided::allow ? Kind::pass : stop;
    decision.reason.insert(0, "undecided, as ");
  } else if (decision.kind == Kind::unjudged) {
    decision.kind = stop;
  }
  // Codex takes "ask" for a failed hook, and runs the tool.
  if (decision.kind == Kind::ask && host.hooks == hosts::Host::Hooks::codex) {
    decision.kind = Kind::deny;
  }
  return decision;
}

Result<GateDecision> judge_context(const HookEvent& event, const PrivateFiles& files,
                                   run::Engine& engine) {
  constexpr std::size_t shortest_judged = 4000;
  const std::size_t length = text_length(event.result).value_or(0);
  // A result with a never-read file's lines is not judged without them: they may be what it sought.
  if (event.is_error || length < shortest_judged || !is_repeatable(event.call.name) ||
      !says_what_it_seeks(event.call.arguments) || !event.call.left_out.empty() ||
      draws_on_private_file(event.call.arguments, event.result, files)) {
    return GateDecision{GateDecision::Kind::pass, "not a long result of a search, so not sent"};
  }
  JEV_TRY(plan, GatePlan::context(engine.config().rules, event.call, event.result));
  if (const auto end = run::run_plan(engine, plan); end.error) {
    return fail("{}", *end.error);
  }
  JEV_TRY(is_useless, plan->found_nothing());
  GateDecision decision{.kind = GateDecision::Kind::pass, .probabilities = plan->probabilities()};
  if (is_useless) {
    decision.kind = GateDecision::Kind::withhold;
    decision.reason = fmt::format(
        "jevcore context gate: this result ({} characters) was withheld, as it held nothing that "
        "the call was looking for. Ask more narrowly, with a closer pattern or path: results under "
        "{} characters always pass, and so does a plain read.",
        length, shortest_judged);
  }
  return decision;
}

}  // namespace jevcore::gates
