#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace jevcore {

/// Where a Client's settings come from. Their names and rules are the server's: see
/// docs/settings.md. With no key and no provider, the client is offline.
struct Settings {
  bool use_environment = true;
  /// NAME=value lines, which win over the environment.
  std::optional<std::string> env_file = std::nullopt;
  /// Such as {"JEV_PROVIDER", "local"}. These win over both.
  std::map<std::string, std::string> values = {};
  /// Takes the egress report and the log, in whole lines. Without one they go to stderr.
  std::function<void(std::string_view lines)> log = nullptr;
};

}  // namespace jevcore
