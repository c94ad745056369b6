#include "cli/commands.hpp"
#include "cli/complaint.hpp"
#include "cli/evaluate.hpp"
#include "output/terminal.hpp"
#include "run/embedded.hpp"

#include <exception>
#include <span>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace jevcore::cli {
namespace {

using egress::Feature;

settings::Purpose purpose_of(const RunFlags& flags) {
  if (flags.estimate) {
    return settings::Purpose::estimate;
  }
  if (flags.dry_run) {
    return settings::Purpose::dry_run;
  }
  return flags.replay ? settings::Purpose::replay : settings::Purpose::tools;
}

std::vector<Feature> features_of(const Ask& command) {
  return command.pack ? std::vector{Feature::ask, Feature::pack} : std::vector{Feature::ask};
}

/// Before the command line is parsed, since a complaint about that may quote a key, or be JSON.
void prepare_complaints(const std::vector<std::string>& arguments) {
  constexpr std::string_view joined = "--env-file=";
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (arguments[i].starts_with(joined)) {
      hide_keys_of(arguments[i].substr(joined.size()));
    } else if (i > 0 && arguments[i - 1] == "--env-file") {
      hide_keys_of(arguments[i]);
    } else if (arguments[i] == "--json") {
      want_json_errors();
    }
  }
}

struct Dispatch {
  EnvFile env_file;

  /// A command reads only what is typed on its command line, so its report names no roots.
  Result<settings::LoadedConfig> load(bool keeps_roots, settings::Purpose purpose) const {
    settings::LoadedConfig loaded =
        settings::load_config(settings::Environment::of_process(env_file), purpose);
    hide_keys(loaded.config.rules.known_keys);
    JEV_CHECK(loaded.check());
    if (!keeps_roots) {
      loaded.config.files.roots.clear();
    }
    return loaded;
  }

  template <class Command>
  Result<int> judge(Result<int> (*run)(const Command&, run::Engine&), const Command& command,
                    const std::vector<Feature>& features, const RunFlags& flags,
                    bool takes_list = false) const {
    JEV_TRY(loaded, load(false, purpose_of(flags)));
    loaded.config.takes_list = takes_list;
    run::Engine engine(std::move(loaded), features);
    return run(command, engine);
  }

  Result<int> operator()(Serve /*command*/) const {
    JEV_TRY(loaded, load(true, settings::Purpose::tools));
    run::Engine engine(std::move(loaded), run::tool_features);
    return serve(engine);
  }

  Result<int> operator()(PrintSkill /*command*/) const {
    JEV_CHECK(output::print(run::embedded::skill()));
    return exit_status::success;
  }

  Result<int> operator()(const Ask& command) const {
    return judge(ask, command, features_of(command), command.output, command.items.has_value());
  }
  Result<int> operator()(const Rank& command) const {
    return judge(rank, command, {Feature::rank}, command.output);
  }
  Result<int> operator()(const Check& command) const {
    return judge(check, command, {Feature::check}, command.output);
  }
  Result<int> operator()(Doctor command) const { return doctor(command, env_file); }
  Result<int> operator()(const PrintConfig& command) const {
    return print_config(command, env_file);
  }
  Result<int> operator()(const Gate& command) const { return gate(command, env_file); }
  Result<int> operator()(Finished command) const { return command.status; }
  Result<int> operator()(const Evaluate& command) const {
    return judge(evaluate, command, features_of(command.ask), command.ask.output, true);
  }
};

}  // namespace

}  // namespace jevcore::cli

int main(int count, char** values) {
  namespace cli = jevcore::cli;
  try {
    jevcore::io::prepare_process();
    auto arguments = jevcore::io::arguments(count, values);
    cli::prepare_complaints(arguments);
    const auto invocation = cli::read_command_line(std::move(arguments));
    const auto status = std::visit(cli::Dispatch{invocation.env_file}, invocation.command);
    // Only now, when the receipt is out and the store is closed.
    jevcore::io::end_if_interrupted();
    return status ? *status : cli::give_up(status.error().message);
  } catch (const std::bad_alloc&) {
    return cli::give_up("out of memory");
  } catch (const std::exception& error) {
    return cli::give_up("internal fault: " + jevcore::egress::quotable(error.what(), {}));
  }
}
