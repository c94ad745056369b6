#pragma once

#include "gates/hook_event.hpp"
#include "gates/private_files.hpp"
#include "run/engine.hpp"

/// Which calls and results the gates judge, and what follows from the judgment.
namespace jevcore::gates {

/// Judges a call that is about to be made, once its private writes are left out.
GateDecision judge_safety(GatedCall& call, run::Engine& engine);

/// Turns a safety decision into pass, ask or deny. `on_undecided` is the user's choice among those.
GateDecision enforce(GateDecision decision, settings::OnUndecided on_undecided,
                     const hosts::Host& host);

/// Passes a result, or withholds it for a reason that is fit to stand in its place.
Result<GateDecision> judge_context(const HookEvent& event, const PrivateFiles& files,
                                   run::Engine& engine);

}  // namespace jevcore::gates
