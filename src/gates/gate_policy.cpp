#include "gates/gate_policy.hpp"

#include "gates/hidden_commands.hpp"
#include "gates/private_writes.hpp"
#include "gates/tool_kinds.hpp"
#include "run/runner.hpp"

#include <utility>

namespace jevcore::gates {

GateDecision judge_safety(GatedCall call, const PrivateFiles& files, run::Engine& engine) {
  leave_out_private_writes(call, files);
  if (call.left_out.empty()) {
    call.left_out = why_redaction_hides(call, engine.config().rules.known_keys);
  }
  const auto plan = GatePlan::safety(engine.config().rules, call);
  if (!plan) {
    return {GateDecision::Kind::unjudged,
            "the judge could not be shown the call: " + plan.error().message};
  }
  return (*plan)->safety_decision(run::run_plan(engine, *plan));
}

GateDecision enforce(GateDecision decision, settings::OnUndecided on_undecided) {
  using Kind = GateDecision::Kind;
  const Kind stop = on_undecided == settings::OnUndecided::deny ? Kind::deny : Kind::ask;
  if (decision.kind == Kind::undecided) {
    return {on_undecided == settings::OnUndecided::allow ? Kind::pass : stop,
            "undecided, as " + decision.reason};
  }
  if (decision.kind == Kind::unjudged) {
    decision.kind = stop;
  }
  return decision;
}

Result<std::optional<std::string>> judge_context(const HookEvent& event, const PrivateFiles& files,
                                                 run::Engine& engine) {
  constexpr std::size_t shortest_judged = 4000;
  const std::size_t length = text_length(event.result).value_or(0);
  // A result with a never-read file's lines is not judged without them: they may be what it sought.
  if (event.is_error || length < shortest_judged || !is_repeatable(event.call.name) ||
      !says_what_it_seeks(event.call.arguments) ||
      draws_on_private_file(event.call.arguments, event.result, files)) {
    return std::nullopt;
  }
  JEV_TRY(plan, GatePlan::context(engine.config().rules, event.call, event.result));
  if (const auto end = run::run_plan(engine, plan); end.error) {
    return fail("{}", *end.error);
  }
  JEV_TRY(is_useless, plan->found_nothing());
  if (!is_useless) {
    return std::nullopt;
  }
  return fmt::format(
      "jevcore context gate: this result ({} characters) was withheld, as it held nothing that "
      "the call was looking for. Ask more narrowly, with a closer pattern or path: results under "
      "{} characters always pass, and so does a plain read.",
      length, shortest_judged);
}

}  // namespace jevcore::gates
