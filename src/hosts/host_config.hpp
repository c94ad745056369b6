#pragma once

#include "base/time.hpp"
#include "hosts/hosts.hpp"

#include <string>
#include <utility>
#include <vector>

/// The text that adds this program to a host's configuration. It never holds a key.
namespace jevcore::hosts {

/// How a host is to start the program.
struct Launch {
  std::string program;
  std::vector<std::string> arguments;
  /// Settings to write out, none of them secret.
  std::vector<std::pair<std::string, std::string>> settings;
  /// The variables that hold keys, which are passed by name.
  std::vector<std::string> key_variables;
};

/// What runs a hook's command: PowerShell on Windows, and sh elsewhere.
enum class Shell { posix, powershell };

std::string server_config(const Host& host, const Launch& launch);
/// `deadline` is the gate's own.
std::string hook_config(const Host& host, const GateOptions& gate, const Launch& launch,
                        Millis deadline, Shell shell);

}  // namespace jevcore::hosts
