#pragma once

#include "base/json.hpp"
#include "gates/gate_plan.hpp"
#include "hosts/hosts.hpp"

/// What a hook prints, in each host's format. To pass is to give no decision: it never approves.
namespace jevcore::gates {

/// `decision` is pass, ask or deny.
Json safety_reply(const GateDecision& decision, const hosts::Host& host);

/// To withhold, it puts the reason in place of `result`.
Json context_reply(const GateDecision& decision, Json result, const hosts::Host& host);

}  // namespace jevcore::gates
