#pragma once

#include "hosts/host_config.hpp"
#include "settings/environment.hpp"

#include <span>
#include <string>
#include <vector>

namespace jevcore::hosts {

/// This very program, with the environment's route and env file, and the folders that its tools may
/// read. All paths are made absolute, since a host starts it elsewhere.
Result<Launch> launch_of(const settings::Environment& environment,
                         const std::optional<std::string>& env_file,
                         std::span<const std::string> roots);

/// What would keep a gate from judging, if `host` were started in this environment.
std::vector<std::string> what_a_gate_lacks(const Host& host, settings::Environment environment);

/// The settings, keys aside, that this shell has and that `launch` does not carry to a host.
std::vector<std::string_view> settings_left_behind(const settings::Environment& environment,
                                                   const Launch& launch);

}  // namespace jevcore::hosts
