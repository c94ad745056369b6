#pragma once

#include "base/json.hpp"
#include "hosts/hosts.hpp"

#include <optional>
#include <string>

namespace jevcore::gates {

/// How a host started a gate.
struct HookStart {
  const hosts::Host* host = nullptr;
  hosts::GateOptions gate;
  std::optional<std::string> env_file;
  /// Its command line is wrong.
  bool is_misused = false;
};

/// Reads the host's event from standard input, and gives the reply to print. There is one whatever
/// goes wrong, because a hook that fails lets the call through.
Json run_hook(const HookStart& start);

}  // namespace jevcore::gates
