#pragma once

#include "gates/hook_event.hpp"

#include <span>
#include <string>
#include <string_view>

namespace jevcore::gates {

/// The JSON line for one run of a gate. `event` must have lost its private writes already; it has
/// no name if it could not be read. The call is redacted as it is for the judge.
std::string log_line(const HookEvent& event, const GateDecision& decision, bool is_observed,
                     std::span<const std::string> keys);

}  // namespace jevcore::gates
