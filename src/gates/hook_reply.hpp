#pragma once

#include "base/json.hpp"
#include "gates/gate_plan.hpp"
#include "hosts/hosts.hpp"

#include <string>

/// What a hook prints, in each host's format. To pass is always `{}`: it never approves.
namespace jevcore::gates {

/// `decision` is pass, ask or deny.
Json safety_reply(const GateDecision& decision, const hosts::Host& host);

/// Puts `note` in place of `result`.
Json withholding_reply(const std::string& note, Json result, const hosts::Host& host);

}  // namespace jevcore::gates
