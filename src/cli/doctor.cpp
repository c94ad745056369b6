#include "cli/commands.hpp"
#include "input/conversion.hpp"
#include "io/ca_store.hpp"
#include "output/terminal.hpp"
#include "probe/model_list.hpp"
#include "probe/probe.hpp"
#include "settings/settings_table.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::cli {
namespace {

using Level = settings::Notice::Level;
using Tone = output::Style::Tone;

std::string route_reason(const settings::Config& config) {
  const provider::Route& route = config.endpoint.route;
  if (config.is_route_named) {
    return "JEV_PROVIDER names it";
  }
  return route.is_mock() ? "no key is set and JEV_PROVIDER names no route"
                         : fmt::format("{} is set", route.key_variable);
}

bool is_faulted(std::string_view name, const std::vector<settings::Notice>& notices) {
  return std::ranges::any_of(notices, [&](const settings::Notice& notice) {
    return notice.text.starts_with(fmt::format("{} ", name));
  });
}

std::string source_of(const settings::Environment::Found& found) {
  return found.is_from_file ? "--env-file" : "environment";
}

std::string table_row(std::string_view name, std::string_view value, std::string_view source,
                      const output::Style& style) {
  return source.empty()
             ? fmt::format("  {:<24}{}\n", name, value)
             : fmt::format("  {:<24}{:<26} {}\n", name, value, style.paint(source, Tone::faint));
}

/// What holds while a setting is unset, which for some depends on the route or the wording.
std::string default_in_force(const settings::Setting& setting, const settings::Config& config) {
  const egress::Limits& limits = config.rules.limits;
  const egress::Caps ask = limits.caps(egress::Feature::ask);
  const egress::Caps check = limits.caps(egress::Feature::check);
  const egress::Caps safety = limits.caps(egress::Feature::safety_gate);
  if (setting.name == "JEV_MAX_REQUESTS") {
    return std::to_string(limits.requests_per_call);
  }
  if (setting.name == "JEV_MAX_STATE_CHARS") {
    return fmt::format("{}; gates {}, {}", ask.state, safety.state,
                       limits.caps(egress::Feature::context_gate).state);
  }
  if (setting.name == "JEV_MAX_QUESTION_CHARS") {
    const std::string wider = fmt::format("; rank, check {}", check.questions);
    return fmt::format("{}{}; gates {}", ask.questions,
                       ask.questions == check.questions ? "" : wider, safety.questions);
  }
  if (setting.name == "JEV_CONCURRENCY" && config.scheduling.widest > 0) {
    return fmt::format("{}, widening to {}", setting.fallback, config.scheduling.widest);
  }
  if (setting.name == "JEV_WORDING") {
    return config.rules.wording == judge::Wording::plain ? "plain" : "full";
  }
  if (setting.name == "JEV_TIMEOUT_MS") {
    return fmt::format("{}; gates {}", setting.fallback, settings::gate_timeout.count());
  }
  return std::string(setting.fallback);
}

std::string setting_line(const settings::Setting& setting, const settings::Environment& environment,
                         const settings::LoadedConfig& loaded, const output::Style& style) {
  const auto found = setting.find_in(environment);
  const bool applies = setting.applies_to(loaded.config.endpoint.route);
  if (found.value.empty() && !applies && !setting.is_key()) {
    return {};
  }
  const std::string fallback = default_in_force(setting, loaded.config);
  std::string value = fallback.empty() ? "(unset)" : fallback;
  std::string source = fallback.empty() ? "" : "default";
  // A cap of 0 replaces nothing.
  if (!found.value.empty() && (found.value != "0" || !setting.name.ends_with("_CHARS"))) {
    source = source_of(found);
    source += applies ? "" : "; not used on this route";
    // What was not accepted may be a key in the wrong variable.
    if (is_faulted(found.name, loaded.notices)) {
      value = "(see below)";
    } else if (setting.is_key() || !applies) {
      value = "(set)";
    } else {
      value = egress::quotable(found.value, loaded.config.rules.known_keys);
    }
  }
  return table_row(found.name, value, source, style);
}

std::string settings_rows(const settings::Environment& environment,
                          const settings::LoadedConfig& loaded, const output::Style& style) {
  std::string rows;
  for (const settings::Setting& setting : settings::settings_table()) {
    rows += setting_line(setting, environment, loaded, style);
  }
  const settings::Config& config = loaded.config;
  for (const auto& [name, value] :
       {std::pair{"SSL_CERT_FILE", config.ca_file}, {"SSL_CERT_DIR", config.ca_folder}}) {
    rows += value.empty()
                ? ""
                : table_row(name, printable(value), source_of(environment.find({name})), style);
  }
  return rows;
}

void note_lost_key(const settings::Environment& environment, settings::LoadedConfig& loaded) {
  if (!loaded.config.endpoint.route.is_mock() || !environment.get("JEV_PROVIDER").empty()) {
    return;
  }
  const auto dsh = environment.inherited.lower_bound("DSH_");
  const bool is_under_dsh = dsh != environment.inherited.end() && dsh->first.starts_with("DSH_");
  const bool expects_key = std::ranges::any_of(provider::routes, [&](const auto& route) {
    return route.is_chosen_by_key &&
           !environment.find({route.url_variable, route.model_variable}).value.empty();
  });
  loaded.notices.push_back(
      {is_under_dsh || expects_key ? Level::suspect : Level::note,
       "No key arrived, so every answer is synthetic; set TYPESAFE_API_KEY or OPENROUTER_API_KEY. "
       "If you have: DSH strips inherited variables whose names hold KEY, PASSWORD, SECRET or "
       "TOKEN, and Codex and Gemini CLI withhold keys too. Pass it in the server's env, as "
       "`jevcore-mcp config HOST` does, or use --env-file"});
}

/// People export such a key for other programs, so it selects nothing.
void note_unused_keys(const settings::Environment& environment, settings::LoadedConfig& loaded) {
  for (const provider::Route& route : provider::routes) {
    if (!route.is_chosen_by_key && route.name != loaded.config.endpoint.route.name &&
        !route.key_variable.empty() && !environment.get(route.key_variable).empty()) {
      loaded.notices.push_back(
          {Level::note, fmt::format("{} is set but not used; JEV_PROVIDER={} would use it",
                                    route.key_variable, route.name)});
    }
  }
}

void note_models(const settings::Config& config, std::vector<settings::Notice>& notices) {
  const auto names = config.endpoint.route.has_unknown_model ? probe::list_models(config)
                                                             : std::vector<std::string>{};
  if (!names.empty()) {
    notices.push_back(
        {Level::note,
         fmt::format("For {}, the server has: {}", config.endpoint.route.model_variable,
                     shorten(fmt::to_string(fmt::join(names, ", ")), 2000))});
  }
}

void note_ca_store(settings::LoadedConfig& loaded) {
  const settings::Config& config = loaded.config;
  if (!config.endpoint.base_url.starts_with("https:")) {
    return;
  }
  const auto suspect = [&](std::string text) {
    loaded.notices.push_back({Level::suspect, std::move(text)});
  };
  std::error_code error;
  if (!config.ca_file.empty() && !io::File::open(io::to_path(config.ca_file))) {
    suspect(
        "SSL_CERT_FILE names no readable file, so the CA store is missing; correct or unset it");
  }
  if (!config.ca_folder.empty() &&
      std::ranges::none_of(split(config.ca_folder, io::path_list_separator), [&](auto folder) {
        return std::filesystem::is_directory(io::to_path(folder), error);
      })) {
    suspect("SSL_CERT_DIR names no folder, so the CA store is missing; correct or unset it");
  }
  if (!io::on_windows && config.ca_file.empty() && config.ca_folder.empty() &&
      io::find_system_ca_store().empty()) {
    suspect("This machine has no CA store; install ca-certificates, or set SSL_CERT_FILE");
  }
}

/// A missing one is no fault, as only those who have such files need it.
std::string converter_rows(const output::Style& style) {
  std::string rows = "\nWhat reads documents:\n\n";
  for (const input::Converter& converter : input::converters) {
    const auto path = io::find_program(std::string(converter.program));
    rows += table_row(
        fmt::format(".{}", converter.extension), converter.program,
        path ? printable(io::to_text(*path)) : fmt::format("missing; {}", converter.how_to_install),
        style);
  }
  return rows;
}

/// Gives the table of what a local model can do, and leaves the rest among the notices.
std::string run_probe(run::Engine& engine, std::vector<settings::Notice>& notices,
                      const output::Style& style) {
  if (engine.config().endpoint.route.is_mock()) {
    return {};
  }
  const auto greeted = probe::greet_provider(engine);
  if (!greeted) {
    notices.push_back({Level::fault, "The probe failed. " + greeted.error().message});
    note_models(engine.config(), notices);
    return {};
  }
  notices.push_back({Level::note, *greeted});
  if (!engine.config().rules.doubts_model) {
    return {};
  }
  engine.log().always("trying the model on known cases; a slow one may take minutes");
  const probe::ModelReport report = probe::probe_model(engine);
  for (const std::string& error : report.errors) {
    notices.push_back({Level::fault, error});
  }
  std::string rows;
  for (const auto& [topic, text] : report.findings) {
    rows += table_row(topic, text, "", style);
  }
  return rows.empty() ? ""
                      : "\nWhat the model can be trusted with, by a few easy cases:\n\n" + rows;
}

/// Writes the egress report and probes, as far as the settings allow a start at all.
std::string try_provider(bool should_probe, settings::LoadedConfig& loaded,
                         const output::Style& style) {
  if (!loaded.check()) {
    const bool lacks_only_model =
        loaded.config.endpoint.model.empty() &&
        std::ranges::count(loaded.notices, Level::fault, &settings::Notice::level) == 1;
    if (should_probe && lacks_only_model) {
      note_models(loaded.config, loaded.notices);
    }
    return {};
  }
  const provider::Route& route = loaded.config.endpoint.route;
  std::vector features(run::tool_features.begin(), run::tool_features.end());
  if (should_probe && loaded.config.rules.doubts_model) {
    features.insert(features.end(), {egress::Feature::safety_gate, egress::Feature::context_gate});
  }
  settings::Config config = loaded.config;
  if (should_probe) {
    // The probe is about the model that answers now, so it takes no answer from an earlier run.
    config.store.clear();
  }
  run::Engine engine({std::move(config)}, features);
  if (should_probe) {
    return run_probe(engine, loaded.notices, style);
  }
  if (!route.is_mock()) {
    loaded.notices.push_back(
        {Level::note, route.has_unknown_model
                          ? "Nothing was sent; --probe tests the server, and what its model can do"
                          : "Nothing was sent; --probe tests the connection and the key"});
  }
  return {};
}

}  // namespace

Result<int> doctor(const Doctor& command, const EnvFile& env_file) {
  const auto environment = settings::Environment::of_process(env_file);
  settings::LoadedConfig loaded = settings::load_config(environment);
  const bool can_start = loaded.check().has_value();
  const output::Style style = output::Style::of_output();
  std::string text = fmt::format("Route: {}, because {}.\n\n", loaded.config.endpoint.route.name,
                                 route_reason(loaded.config));
  text += settings_rows(environment, loaded, style);
  text += converter_rows(style);
  note_lost_key(environment, loaded);
  note_unused_keys(environment, loaded);
  note_ca_store(loaded);
  text += try_provider(command.probe, loaded, style);

  std::size_t faults = 0;
  for (const settings::Notice& notice : loaded.notices) {
    const bool is_fault = notice.level != Level::note;
    faults += is_fault ? 1 : 0;
    text += fmt::format(
        "\n{} {}{}", is_fault ? style.paint("Fault:", Tone::bad) : "Note:", printable(notice.text),
        notice.text.ends_with('.') || notice.text.ends_with('?') ? "" : ".");
  }
  text += loaded.notices.empty() ? "\n" : "\n\n";
  if (faults == 0 && command.probe && loaded.config.endpoint.route.is_mock()) {
    JEV_CHECK(output::print(text + "Nothing was probed: the mock has no provider.\n"));
    return loaded.config.is_route_named ? exit_status::success : exit_status::inconclusive;
  }
  text += faults == 0 ? style.paint("No faults found.", Tone::good)
                      : fmt::format("{} found.{}", counted(faults, "fault"),
                                    can_start ? "" : " The server would not start.");
  JEV_CHECK(output::print(text + "\n"));
  return faults == 0 ? exit_status::success : exit_status::failure;
}

}  // namespace jevcore::cli
