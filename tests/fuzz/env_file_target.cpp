// The input is the file that --env-file names.

#include "base/text.hpp"
#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "io/url.hpp"
#include "settings/config.hpp"
#include "settings/environment.hpp"

#include <algorithm>

namespace jevcore::fuzz {
namespace {

void require_same_when_rewritten(const settings::Variables& variables) {
  std::string file(byte_order_mark);
  settings::Variables written;
  for (const auto& [name, value] : variables) {
    require(!name.empty() && name.find_first_of(" \t\r\n=#") == std::string::npos,
            "a name is one word");
    // Nothing is escaped in this format, so no quoting carries every value.
    if (!value.contains('"')) {
      file += fmt::format("export {} = \"{}\" # note\r\n\r\n", name, value);
      written.emplace(name, value);
    }
  }
  const auto again = settings::parse_env_file(file);
  require(again && *again == written, "variables that are written out read back the same");
}

void require_safe_destination(const settings::Config& config,
                              const settings::Environment& environment) {
  const provider::Route& route = config.endpoint.route;
  const io::Url url = io::parse_url(config.endpoint.base_url).value_or(io::Url{});
  require(url.scheme == "https" || (url.scheme == "http" && url.is_loopback()),
          "plain HTTP stays on loopback");
  require(!url.has_credentials && !url.has_query_or_fragment, "a base URL is bare");
  require(url.is_loopback() || (route.name != "local" && !config.endpoint.is_local()),
          "what is local stays on loopback");
  require(!url.is_loopback() || config.proxy.empty(), "loopback takes no proxy");
  require(!config.proxy_host.contains('@'), "the proxy is named without its credentials");
  require(config.key == (route.key_variable.empty() ? "" : environment.get(route.key_variable)) ||
              (config.key.empty() && route.key == provider::Route::Key::optional),
          "a route gets its own key and no other");
  require(std::ranges::all_of(config.key, [](char c) { return c > ' ' && c <= '~'; }),
          "a key cannot end its header");
  const auto& known = config.rules.known_keys;
  require(config.key.size() < 8 || std::ranges::find(known, config.key) != known.end(),
          "the redactor knows the key");
  require(config.rules.policy.threshold() <= 1, "the floors can be reached");
}

void require_usable_limits(const settings::Config& config) {
  for (const egress::FeatureRow& row : egress::features) {
    const egress::Caps caps = config.rules.limits.caps(row.feature);
    require(std::min(caps.state, caps.questions) >= 2000, "a cap leaves room for a request");
  }
  require(config.rules.limits.requests_per_call > 0 && config.scheduling.concurrency > 0 &&
              config.scheduling.timeout > Millis(0),
          "the limits let a call run");
}

void check_config(const settings::Environment& environment, settings::Purpose purpose) {
  const settings::LoadedConfig loaded = settings::load_config(environment, purpose);
  // A notice does name its variable.
  const bool key_is_in_a_name = std::ranges::any_of(environment.from_file, [](const auto& entry) {
    return entry.first.contains(configured_key);
  });
  for (const settings::Notice& notice : loaded.notices) {
    if (!key_is_in_a_name) {
      require_fit_to_quote(notice.text);
    }
  }
  if (!loaded.check()) {
    return;
  }
  require_usable_limits(loaded.config);
  if (loaded.config.endpoint.route.is_mock()) {
    require(loaded.config.key.empty() && loaded.config.rules.policy.threshold() > 1,
            "the mock has no key, and decides nothing");
    return;
  }
  require(!environment.get("JEV_PROVIDER").empty() ||
              (purpose == settings::Purpose::tools && !loaded.config.key.empty()),
          "it is offline unless asked, and a key alone does not switch a gate on");
  require_safe_destination(loaded.config, environment);
}

}  // namespace

void fuzz_env_file(std::string_view input) {
  const auto variables = settings::parse_env_file(input);
  if (!variables) {
    const std::string& message = variables.error().message;
    require_fit_to_quote(message);
    require(message.contains("line ") && message.size() < 60, "an error gives only the line");
    return;
  }
  require_same_when_rewritten(*variables);
  if (!is_utf8(input) || input.contains('\0')) {
    return;  // Reading the file refuses it.
  }
  settings::Environment environment{.from_file = *variables};
  // Its folders would be looked up on disk.
  environment.from_file.erase("JEV_FILE_ROOTS");
  check_config(environment, settings::Purpose::tools);
  check_config(environment, settings::Purpose::gate);
}

}  // namespace jevcore::fuzz
