#pragma once

#include "gates/gate_plan.hpp"
#include "gates/private_files.hpp"

namespace jevcore::gates {

/// Replaces the text that the call writes to a never-read file with a marker, and says so in
/// `left_out`. It knows editing tools, patches, and the shell's usual ways to write a file.
void leave_out_private_writes(GatedCall& call, const PrivateFiles& files);

}  // namespace jevcore::gates
