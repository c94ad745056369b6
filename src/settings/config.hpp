#pragma once

#include "base/http.hpp"
#include "base/log.hpp"
#include "io/file_access.hpp"
#include "judge/rules.hpp"
#include "provider/route.hpp"
#include "schedule/scheduler.hpp"
#include "settings/environment.hpp"

#include <string>
#include <vector>

namespace jevcore::settings {

/// What the process is for. A replay or an estimate needs a route, but no key, since it sends
/// nothing.
enum class Purpose { tools, gate, dry_run, replay, estimate };

/// A gate has a person waiting, so this is its deadline unless JEV_TIMEOUT_MS is set.
inline constexpr Millis gate_timeout{8000};

/// What the safety gate does when it cannot tell.
enum class OnUndecided { ask, allow, deny };

/// The settings, checked and typed. Read once, and never changed by a call.
struct Config {
  provider::Endpoint endpoint;
  /// JEV_PROVIDER named the route; it was not inferred from a key.
  bool is_route_named = false;
  std::string key;

  std::string proxy;
  /// Without the proxy's credentials.
  std::string proxy_host;
  std::string ca_file;
  std::string ca_folder;

  judge::Rules rules;
  schedule::SchedulerSettings scheduling;
  Purpose purpose = Purpose::tools;
  /// For the report: the command judges a list of any length.
  bool takes_list = false;
  /// Absolute. Empty without JEV_STORE, and on the mock, whose answers are not worth keeping.
  io::Path store;
  io::FileAccess files;
  OnUndecided on_undecided = OnUndecided::ask;
  LogLevel log_level = LogLevel::warn;

  bool may_send() const { return purpose != Purpose::replay && purpose != Purpose::estimate; }
};

/// One line about a setting, which never shows its value.
struct Notice {
  enum class Level {
    note,     ///< Probably meant.
    suspect,  ///< Start-up goes on, but probably not as the user meant.
    fault,    ///< Stops start-up.
  };
  Level level;
  std::string text;
};

/// With a fault among the notices, the config is good only for diagnosis.
struct LoadedConfig {
  Config config;
  std::vector<Notice> notices;

  /// The first fault.
  Result<void> check() const;
};

/// The keys to keep in, including one that the env file overrides.
std::vector<std::string> configured_keys(const Environment& environment);

LoadedConfig load_config(const Environment& environment, Purpose purpose = Purpose::tools);

}  // namespace jevcore::settings
