#pragma once

#include "gates/hook_event.hpp"
#include "gates/private_files.hpp"
#include "run/engine.hpp"

#include <optional>
#include <string>

/// Which calls and results the gates judge, and what follows from the judgment.
namespace jevcore::gates {

/// Judges a call that is about to be made.
GateDecision judge_safety(GatedCall call, const PrivateFiles& files, run::Engine& engine);

/// Turns any decision into pass, ask or deny. `on_undecided` is the user's choice among those.
GateDecision enforce(GateDecision decision, settings::OnUndecided on_undecided);

/// The note to leave in place of a result that is of no use, or nothing if the result stays. It
/// also stays after an error.
Result<std::optional<std::string>> judge_context(const HookEvent& event, const PrivateFiles& files,
                                                 run::Engine& engine);

}  // namespace jevcore::gates
