#pragma once

#include "gates/gate_plan.hpp"

#include <span>
#include <string>
#include <string_view>

/// The commands that `--pass` lets by unjudged. Every list here is closed: what it does not name is
/// judged.
namespace jevcore::gates {

/// Whether sh and PowerShell both read the text as one command, and each word just as it stands.
bool is_simple_command(std::string_view text);

/// Whether all that the call does is to run a simple command that starts with one of `openings`.
bool is_trusted(const GatedCall& call, std::span<const std::string> openings);

}  // namespace jevcore::gates
