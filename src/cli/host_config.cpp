#include "cli/commands.hpp"
#include "hosts/launch.hpp"
#include "output/terminal.hpp"

namespace jevcore::cli {
namespace {

Result<void> print_hook(const hosts::Host& host, hosts::GateKind gate, const hosts::Launch& launch,
                        const settings::Environment& environment, const Log& log) {
  const Millis deadline =
      settings::load_config(environment, settings::Purpose::gate).config.scheduling.timeout;
  const auto shell = io::on_windows ? hosts::Shell::powershell : hosts::Shell::posix;
  JEV_CHECK(output::print(hosts::hook_config(host, gate, launch, deadline, shell)));
  log.always(fmt::format("Add this to {}.", host.hooks_file));
  const auto lacks = hosts::what_a_gate_lacks(host, environment);
  for (const std::string& lack : lacks) {
    log.always(fmt::format("warning: this hook could not judge yet: {}.", lack));
  }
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
  const auto gate = command.gate == "context" ? hosts::GateKind::context : hosts::GateKind::safety;
  JEV_CHECK(command.gate ? print_hook(*host, gate, launch, environment, log)
                         : print_server(*host, launch, environment, log));
  return exit_status::success;
}

}  // namespace jevcore::cli
