#include "settings/config.hpp"

#include "base/text.hpp"
#include "settings/proxy.hpp"
#include "settings/settings_table.hpp"
#include "store/answer_store.hpp"

#include <algorithm>
#include <set>
#include <system_error>

namespace jevcore::settings {
namespace {

using Level = Notice::Level;

bool has_key(const Environment& environment, const provider::Route& route) {
  const auto key = route.is_chosen_by_key ? environment.get(route.key_variable) : "";
  return !key.empty() && !is_placeholder(key);
}

void apply_setting(const Setting& setting, const Environment& environment, LoadedConfig& loaded) {
  const provider::Route route = loaded.config.endpoint.route;
  const auto note = [&](Level level, std::string text) {
    loaded.notices.push_back({level, std::move(text)});
  };
  auto [name, value, is_from_file] = setting.find_in(environment);
  if (setting.is_key() && is_placeholder(value)) {
    const bool would_choose = std::ranges::any_of(provider::routes, [&](const auto& one) {
      return one.is_chosen_by_key && one.key_variable == setting.name;
    });
    note(would_choose && route.is_mock() && !loaded.config.is_route_named ? Level::suspect
                                                                          : Level::note,
         fmt::format("{} holds an unexpanded placeholder, and counts as unset; set the variable "
                     "where the host starts, or use --env-file",
                     name));
    value = {};
  }
  if (!setting.applies_to(route)) {
    return;
  }
  // Only a key that is part of the default can make it unfit.
  if (!setting.fallback.empty() && !setting.apply(loaded.config, setting.fallback) &&
      value.empty()) {
    note(Level::fault,
         fmt::format("a key is part of {}'s default, so it is no real key", setting.name));
  }
  if (value.empty()) {
    if (name == route.model_variable && setting.fallback.empty()) {
      loaded.config.endpoint.model.clear();
      note(Level::fault, fmt::format("{} must be set for JEV_PROVIDER={}; jevcore-mcp doctor "
                                     "--probe lists the server's models",
                                     name, route.name));
    } else if (setting.is_key() && route.key == provider::Route::Key::required &&
               loaded.config.may_send()) {
      note(Level::fault,
           fmt::format("{} must be set for JEV_PROVIDER={}. Some hosts, DSH among them, strip keys "
                       "from the environment: pass it in the host's env, or with --env-file",
                       name, route.name));
    }
  } else if (is_placeholder(value)) {
    note(Level::fault,
         fmt::format("{} holds an unexpanded placeholder; it must be {}", name, setting.accepts));
  } else if (!setting.apply(loaded.config, value)) {
    note(Level::fault, fmt::format("{} must be {}", name, setting.accepts));
  }
}

void note_unknown_name(const std::string& name, std::vector<Notice>& notices) {
  const auto table = settings_table();
  const bool is_ours = name.starts_with("JEV_");
  if ((!is_ours && !name.starts_with("TYPESAFE") && !name.starts_with("OPENROUTER")) ||
      std::ranges::find(table, name, &Setting::name) != table.end()) {
    return;
  }
  const auto meant = std::ranges::find_if(table, [&](const Setting& setting) {
    return is_near_miss(ascii_lower(name), ascii_lower(setting.name));
  });
  if (meant != table.end()) {
    notices.push_back({is_ours ? Level::fault : Level::suspect,
                       fmt::format("{} is not a setting; did you mean {}?", name, meant->name)});
  } else if (is_ours) {
    notices.push_back({Level::note, name + " is not a setting of this program, and is ignored"});
  }
}

void apply_network(const Environment& environment, LoadedConfig& loaded) {
  Config& config = loaded.config;
  if (auto proxy = choose_proxy(environment, config.endpoint.base_url)) {
    config.proxy = std::move(proxy->url);
    config.proxy_host = std::move(proxy->host);
  } else {
    loaded.notices.push_back({Level::fault, proxy.error().message});
  }
  config.ca_file = environment.get("SSL_CERT_FILE");
  config.ca_folder = environment.get("SSL_CERT_DIR");
  for (const char* const name : {"SSL_CERT_FILE", "SSL_CERT_DIR"}) {
    if (is_placeholder(environment.get(name))) {
      loaded.notices.push_back(
          {Level::fault,
           fmt::format("{} holds an unexpanded placeholder; it must be a path", name)});
    }
  }
}

void apply_wording(const Environment& environment, Config& config) {
  judge::Rules& rules = config.rules;
  if (environment.get("JEV_WORDING").empty() && config.endpoint.route.has_unknown_model) {
    rules.wording = judge::Wording::plain;
  }
  if (rules.wording != judge::Wording::plain) {
    return;
  }
  // Plain wording sends each candidate alone, and moves the query or claim into the question.
  rules.limits.has_subject_in_question = true;
  if (environment.get("JEV_MAX_REQUESTS").empty()) {
    rules.limits.requests_per_call *= judge::max_candidates_per_request;
  }
}

schedule::Reuse reuse_for(const Config& config) {
  using schedule::Reuse;
  if (config.purpose == Purpose::replay) {
    return Reuse::replay;
  }
  return config.endpoint.route.has_unknown_model ? Reuse::same_answer : Reuse::same_name;
}

void apply_route(Config& config) {
  const provider::Route& route = config.endpoint.route;
  config.rules.text_only = !route.is_jev;
  config.rules.doubts_model = route.has_unknown_model;
  config.rules.policy.trusts_confidence = route.is_jev;
  config.rules.most_options = route.most_options;
  config.rules.limits.most_packed = route.most_packed;
  config.scheduling.is_serial = config.endpoint.is_local();
  config.scheduling.protocol = route.codec == &provider::system_one_codec ? "" : route.codec->name;
  config.scheduling.waits_out_outages = config.purpose != Purpose::gate;
  config.scheduling.reuse = reuse_for(config);
  if (route.is_mock() || config.purpose == Purpose::dry_run) {
    config.store.clear();
    config.scheduling.cache_lifetime = {};
  }
  if (route.is_mock()) {
    config.endpoint.base_url = "none";
    config.rules.policy = judge::Policy::never_decisive();
  }
  config.scheduling.route = {.provider = std::string(route.name),
                             .model = config.endpoint.model,
                             .synthetic = route.is_mock(),
                             .endpoint = config.endpoint.base_url};
}

Result<void> require_usable_store(const Config& config) {
  if (config.purpose == Purpose::replay) {
    std::error_code error;
    if (config.endpoint.route.is_mock()) {
      return fail("--replay needs the route that gave the answers; name it in JEV_PROVIDER");
    }
    if (!std::filesystem::exists(config.store, error)) {
      return fail("--replay needs JEV_STORE to name a store that an earlier run has filled");
    }
  }
  using store::AnswerStore;
  return config.store.empty()
             ? Result<void>()
             : AnswerStore(config.store, AnswerStore::Access::read, "JEV_STORE").inspect();
}

}  // namespace

std::vector<std::string> configured_keys(const Environment& environment) {
  constexpr std::size_t shortest_recognisable = 8;
  std::set<std::string> keys;
  for (const Setting& setting : settings_table()) {
    for (const Variables* variables : {&environment.inherited, &environment.from_file}) {
      const auto found = setting.is_key() ? variables->find(setting.name) : variables->end();
      const auto key = found == variables->end() ? "" : trim(found->second);
      if (count_characters(key) >= shortest_recognisable && !is_placeholder(key) && is_utf8(key)) {
        keys.emplace(key);
      }
    }
  }
  return {keys.begin(), keys.end()};
}

Result<void> LoadedConfig::check() const {
  const auto fault = std::ranges::find(notices, Level::fault, &Notice::level);
  return fault == notices.end() ? Result<void>() : fail("{}", fault->text);
}

LoadedConfig load_config(const Environment& environment, Purpose purpose) {
  LoadedConfig loaded;
  Config& config = loaded.config;
  config.rules.known_keys = config.endpoint.known_keys = configured_keys(environment);
  config.purpose = purpose;
  config.files.env_file = environment.env_file;
  if (environment.file_error) {
    loaded.notices.push_back({Level::fault, environment.file_error->message});
  }
  // A gate sees every tool call, so a key that is merely lying around must not switch it on.
  const auto* const keyed = std::ranges::find_if(
      provider::routes, [&](const auto& route) { return has_key(environment, route); });
  if (keyed != provider::routes.end() && purpose != Purpose::gate) {
    config.endpoint.route = *keyed;
  }
  for (const Setting& setting : settings_table()) {
    apply_setting(setting, environment, loaded);
  }
  if (purpose == Purpose::gate && environment.get("JEV_TIMEOUT_MS").empty()) {
    config.scheduling.timeout = gate_timeout;
  }
  for (const Variables* variables : {&environment.inherited, &environment.from_file}) {
    for (const auto& [name, value] : *variables) {
      const bool is_overridden =
          variables != &environment.from_file && environment.from_file.contains(name);
      if (!trim(value).empty() && !is_overridden) {
        note_unknown_name(name, loaded.notices);
      }
    }
  }
  if (!config.endpoint.route.is_mock()) {
    apply_network(environment, loaded);
  }
  apply_route(config);
  if (config.endpoint.reach() == egress::Reach::on && environment.get("JEV_CONCURRENCY").empty()) {
    config.scheduling.widest = 32;
  }
  apply_wording(environment, config);
  if (const auto usable = require_usable_store(config); !usable) {
    loaded.notices.push_back({Level::fault, usable.error().message});
  }
  return loaded;
}

}  // namespace jevcore::settings
