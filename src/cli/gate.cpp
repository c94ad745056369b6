#include "cli/commands.hpp"
#include "gates/hook_run.hpp"
#include "output/terminal.hpp"

namespace jevcore::cli {

Result<int> gate(const Gate& command, const EnvFile& env_file) {
  const hosts::Host* host = hosts::find_host(command.host, true);
  if (host == nullptr) {
    return fail("--host must be one of {}", hosts::host_names(true));
  }
  gates::HookStart start{host, command.options, env_file, command.is_misused};
  start.gate.kind = command.kind == "context" ? hosts::GateKind::context : hosts::GateKind::safety;
  const Json reply = gates::run_hook(start);
  io::write(io::Stream::output, printable(dump(reply)) + "\n");
  return exit_status::success;
}

}  // namespace jevcore::cli
