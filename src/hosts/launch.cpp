#include "hosts/launch.hpp"

#include "base/text.hpp"
#include "settings/config.hpp"
#include "settings/settings_table.hpp"

#include <algorithm>

namespace jevcore::hosts {
namespace {

constexpr std::string_view roots_variable = "JEV_FILE_ROOTS";

Result<std::string> root_entry(const std::string& root) {
  std::error_code error;
  const io::Path folder = io::real_path(io::to_path(root), error);
  if (error || !std::filesystem::is_directory(folder, error)) {
    return fail("it is not a folder");
  }
  std::string entry = io::to_text(folder);
  if (entry.contains(io::path_list_separator) || trim(entry) != entry ||
      settings::is_placeholder(entry)) {
    return fail("{} cannot hold a path with '{}' or '${{...}}' in it, or a space at its end",
                roots_variable, io::path_list_separator);
  }
  return entry;
}

/// A host that started the server without these would send to another place than this shell does.
Result<void> keep_route(const settings::Environment& environment, Launch& launch) {
  const settings::LoadedConfig loaded =
      settings::load_config(environment, settings::Purpose::estimate);
  const provider::Route& chosen = loaded.config.endpoint.route;
  std::vector<std::string_view> names{"JEV_PROVIDER"};
  for (const provider::Route& route : provider::routes) {
    // With no route named, the keys that the host has will choose one.
    if (loaded.config.is_route_named ? route.name == chosen.name : route.is_chosen_by_key) {
      names.insert(names.end(), {route.url_variable, route.model_variable});
      if (!route.key_variable.empty()) {
        launch.key_variables.emplace_back(route.key_variable);
      }
    }
  }
  for (const settings::Setting& setting : settings::settings_table()) {
    const auto found = setting.find_in(environment);
    if (found.value.empty() || found.is_from_file ||
        std::ranges::find(names, setting.name) == names.end()) {
      continue;
    }
    // What is not accepted may be a key in the wrong variable, and must not be printed.
    settings::Config trial = loaded.config;
    if (settings::is_placeholder(found.value) || !setting.apply(trial, found.value)) {
      return fail("{} must be {}", found.name, setting.accepts);
    }
    launch.settings.emplace_back(setting.name, found.value);
  }
  return {};
}

}  // namespace

Result<Launch> launch_of(const settings::Environment& environment,
                         const std::optional<std::string>& env_file,
                         std::span<const std::string> roots) {
  JEV_TRY(program, io::executable_path());
  Launch launch{.program = io::to_text(program)};
  if (env_file) {
    launch.arguments = {"--env-file",
                        io::to_text(std::filesystem::absolute(io::to_path(*env_file)))};
  }
  JEV_CHECK(keep_route(environment, launch));
  std::string file_roots;
  for (const std::string& root : roots) {
    const auto entry = root_entry(root);
    if (!entry) {
      return fail("cannot use --root {}: {}",
                  egress::quotable(root, settings::configured_keys(environment)),
                  entry.error().message);
    }
    file_roots.append(file_roots.empty() ? "" : io::path_list_separator).append(*entry);
  }
  if (!roots.empty() && environment.from_file.contains(roots_variable)) {
    return fail("the env file sets {}, which would override --root; use one or the other",
                roots_variable);
  }
  if (!is_utf8(launch.program) || !is_utf8(file_roots) ||
      !std::ranges::all_of(launch.arguments, is_utf8)) {
    return fail("a path that is not UTF-8 cannot be written in a configuration; rename it");
  }
  if (!file_roots.empty()) {
    launch.settings.emplace_back(roots_variable, std::move(file_roots));
  }
  return launch;
}

std::vector<std::string_view> settings_left_behind(const settings::Environment& environment,
                                                   const Launch& launch) {
  const provider::Route route =
      settings::load_config(environment, settings::Purpose::estimate).config.endpoint.route;
  std::vector<std::string_view> names;
  for (const settings::Setting& setting : settings::settings_table()) {
    const auto found = setting.find_in(environment);
    const auto is_it = [&](const auto& kept) { return kept.first == setting.name; };
    if (!found.value.empty() && !found.is_from_file && !setting.is_key() &&
        setting.applies_to(route) && std::ranges::none_of(launch.settings, is_it)) {
      names.push_back(setting.name);
    }
  }
  return names;
}

std::vector<std::string> what_a_gate_lacks(const Host& host, settings::Environment environment) {
  if (host.hooks == Host::Hooks::dsh) {
    // DSH removes these before it starts a hook.
    for (const provider::Route& route : provider::routes) {
      environment.inherited.erase(std::string(route.key_variable));
    }
  }
  const settings::LoadedConfig loaded = settings::load_config(environment, settings::Purpose::gate);
  std::vector<std::string> lacks;
  for (const settings::Notice& notice : loaded.notices) {
    if (notice.level == settings::Notice::Level::fault) {
      lacks.push_back(notice.text);
    }
  }
  if (loaded.config.endpoint.route.is_mock()) {
    lacks.emplace_back(
        "JEV_PROVIDER must name a real route, such as live (with TYPESAFE_API_KEY). A key alone "
        "does not switch a gate on");
  }
  return lacks;
}

}  // namespace jevcore::hosts
