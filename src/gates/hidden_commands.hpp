#pragma once

#include "gates/gate_plan.hpp"

#include <span>
#include <string>

namespace jevcore::gates {

/// Why redaction may keep from the judge some of what the call does. It is empty if every marker
/// stands for a mere value. `keys` are those that the call will be redacted with.
std::string why_redaction_hides(const GatedCall& call, std::span<const std::string> keys);

}  // namespace jevcore::gates
