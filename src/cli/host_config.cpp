#include "cli/commands.hpp"
#include "gates/trusted_commands.hpp"
#include "hosts/launch.hpp"
#include "output/terminal.hpp"

#include <algorithm>

namespace jevcore::cli {
namespace {

/// The log's path is made absolute, since a host starts the hook elsewhere.
Result<hosts::GateOptions> gate_options_of(const PrintConfig& command) {
  hosts::GateOptions gate = command.options;
  gate.kind = command.gate == "context" ? hosts::GateKind::context : hosts::GateKind::safety;
  if (gate.kind == hosts::GateKind::context && !gate.passes.empty()) {
    return fail("--pass is only for --gate safety");
  }
  if (!std::ranges::all_of(gate.passes, gates::is_simple_command)) {
    return fail(
        "--pass takes a command's first words, such as 'git status', with no quotes, "
        "wildcards, variables or other shell syntax");
  }
  if (gate.log) {
    std::error_code error;
    const io::Path path =
        is_utf8(*gate.log) ? std::filesystem::absolute(io::to_path(*gate.log), error) : io::Path();
    const auto type = std::filesystem::symlink_status(path, error).type();
    gate.log = io::to_text(path);
    if (!is_utf8(*gate.log) || !std::filesystem::is_directory(path.parent_path(), error) ||
        (type != std::filesystem::file_type::regular &&
         type != std::filesystem::file_type::not_found)) {
      return fail("--log must name a new or a regular file, in a folder that exists, in UTF-8");
    }
  }
  return gate;
}

void advise_on_gate(const hosts::GateOptions& gate, const settings::Config& config,
                    const Log& log) {
  if (config.endpoint.route.has_unknown_model) {
    log.always(
        "warning: run jevcore-mcp doctor --probe first, with the same settings. A model that "
        "misses its known cases makes the safety gate stop every call, and the context gate idle.");
  }
  if (gate.observes && !gate.log) {
    log.always("warning: without --log FILE, you will not see what --observe decided.");
  }
}

Result<void> print_hook(const hosts::Host& host, const hosts::GateOptions& gate,
                        const hosts::Launch& launch, const settings::Environment& environment,
                        const Log& log) {
  const settings::Config config =
      settings::load_config(environment, settings::Purpose::gate).config;
  const auto shell = io::on_windows ? hosts::Shell::powershell : hosts::Shell::posix;
  JEV_CHECK(
      output::print(hosts::hook_config(host, gate, launch, config.scheduling.timeout, shell)));
  log.always(fmt::format("Add this to {}.", host.hooks_file));
  const auto lacks = hosts::what_a_gate_lacks(host, environment);
  for (const std::string& lack : lacks) {
    log.always(fmt::format("warning: this hook could not judge yet: {}.", lack));
  }
  advise_on_gate(gate, config, log);
  if (!environment.env_file && !environment.file_error) {
    log.always("The hook gets its settings from the host's environment; an --env-file is surer.");
  }
  return {};
}

Result<void> print_server(const hosts::Host& host, const hosts::Launch& launch,
                          const settings::Environment& environment, const Log& log) {
  if (environment.file_error) {
    log.always("warning: " + environment.file_error->message);
  }
  JEV_CHECK(output::print(hosts::server_config(host, launch)));
  const bool needs_file =
      host.key_reference.empty() && launch.arguments.empty() && !launch.key_variables.empty();
  log.always(fmt::format("Add this to {}.{}", host.server_file,
                         needs_file ? " To give it a key, run this again with --env-file." : ""));
  if (const auto names = hosts::settings_left_behind(environment, launch); !names.empty()) {
    log.always(fmt::format("warning: it leaves out {}, set in this shell; use an --env-file.",
                           fmt::join(names, ", ")));
  }
  return {};
}

}  // namespace

Result<int> print_config(const PrintConfig& command, const EnvFile& env_file) {
  const hosts::Host* host = hosts::find_host(command.host, command.gate.has_value());
  if (host == nullptr) {
    return fail("{} must be one of {}", command.gate ? "for a gate, HOST" : "HOST",
                hosts::host_names(command.gate.has_value()));
  }
  const auto environment = settings::Environment::of_process(env_file);
  JEV_TRY(launch, hosts::launch_of(environment, env_file, command.roots));
  const Log log(LogLevel::warn, run::write_to_stderr);
  JEV_TRY(gate, gate_options_of(command));
  JEV_CHECK(command.gate ? print_hook(*host, gate, launch, environment, log)
                         : print_server(*host, launch, environment, log));
  return exit_status::success;
}

}  // namespace jevcore::cli
