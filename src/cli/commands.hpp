#pragma once

#include "app/engine.hpp"
#include "cli/invocation.hpp"

#include <optional>
#include <string>

/// Each command gives its exit status. An error is reported by the caller, and exits 2.
namespace jevcore::cli {

using EnvFile = std::optional<std::string>;

Result<int> serve(app::Engine& engine);
Result<int> ask(const Ask& command, app::Engine& engine);
Result<int> rank(const Rank& command, app::Engine& engine);
Result<int> check(const Check& command, app::Engine& engine);

Result<int> doctor(const Doctor& command, const EnvFile& env_file);
Result<int> print_config(const PrintConfig& command, const EnvFile& env_file);
Result<int> gate(const Gate& command, const EnvFile& env_file);

}  // namespace jevcore::cli
