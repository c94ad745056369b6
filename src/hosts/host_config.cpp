#include "hosts/host_config.hpp"

#include "base/json.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::hosts {
namespace {

/// Also a valid string in TOML and YAML.
std::string config_string(std::string_view text) {
  return printable(json_string(text));
}

std::string config_strings(const std::vector<std::string>& texts) {
  std::vector<std::string> strings;
  std::ranges::transform(texts, std::back_inserter(strings), config_string);
  return fmt::format("[{}]", fmt::join(strings, ", "));
}

std::string indented(const Json& value) {
  std::string text;
  const std::string pretty = value.dump(2);
  for (const auto line : split(pretty, "\n")) {
    text += printable(line) + "\n";
  }
  return text;
}

std::string reference_to(const std::string& variable, const Host& host) {
  return fmt::format(fmt::runtime(host.key_reference), variable);
}

std::string json_server(const Host& host, const Launch& launch) {
  const bool is_vscode = host.format == Host::Format::vscode;
  Json server = is_vscode ? Json{{"type", "stdio"}} : Json::object();
  server["command"] = launch.program;
  if (!launch.arguments.empty()) {
    server["args"] = launch.arguments;
  }
  for (const std::string& variable : launch.key_variables) {
    if (!host.key_reference.empty()) {
      server["env"][variable] = reference_to(variable, host);
    }
  }
  for (const auto& [name, value] : launch.settings) {
    server["env"][name] = value;
  }
  return indented({{is_vscode ? "servers" : "mcpServers", {{"jev", server}}}});
}

std::string dsh_server(const Host& host, const Launch& launch) {
  std::string patch = fmt::format(R"(- insert:
    - id: jev-mcp
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: jev
        transport: stdio
        command: {}
        args: {}
        failOnStartupError: true
        # DSH strips inherited keys, so they are passed by name.
        env:
)",
                                  config_string(launch.program), config_strings(launch.arguments));
  for (const std::string& variable : launch.key_variables) {
    patch += fmt::format("          {}: {}\n", variable, reference_to(variable, host));
  }
  for (const auto& [name, value] : launch.settings) {
    patch += fmt::format("          {}: {}\n", name, config_string(value));
  }
  return patch;
}

std::string toml_server(const Launch& launch) {
  std::string table = fmt::format("[mcp_servers.jev]\ncommand = {}\nargs = {}\nenv_vars = {}\n",
                                  config_string(launch.program), config_strings(launch.arguments),
                                  config_strings(launch.key_variables));
  std::vector<std::string> pairs;
  pairs.reserve(launch.settings.size());
  for (const auto& [name, value] : launch.settings) {
    pairs.push_back(fmt::format("{} = {}", name, config_string(value)));
  }
  if (!pairs.empty()) {
    table += fmt::format("env = {{ {} }}\n", fmt::join(pairs, ", "));
  }
  return table;
}

std::string shell_word(std::string_view word, Shell shell) {
  constexpr std::string_view plain =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-./:";
  if (word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "'";
  while (!word.empty()) {
    const std::string_view character = take_character(word);
    // PowerShell also ends a string at a typographic quote. Doubled, a quote stands for itself.
    if (shell == Shell::powershell && std::string_view("'‘’‚‛").contains(character)) {
      quoted += character;
    }
    quoted += shell == Shell::posix && character == "'" ? R"('\'')" : character;
  }
  return quoted + "'";
}

/// The fields of a hook that start the program.
Json hook_command(const Host& host, const GateOptions& gate, const Launch& launch, Shell shell) {
  std::vector<std::string> arguments{"gate", gate.kind == GateKind::safety ? "safety" : "context",
                                     "--host", std::string(host.name)};
  arguments.insert(arguments.end(), launch.arguments.begin(), launch.arguments.end());
  if (gate.observes) {
    arguments.emplace_back("--observe");
  }
  if (gate.log) {
    arguments.insert(arguments.end(), {"--log", *gate.log});
  }
  for (const std::string& opening : gate.passes) {
    arguments.insert(arguments.end(), {"--pass", opening});
  }
  if (shell == Shell::powershell && host.hooks == Host::Hooks::claude) {
    // On Windows its shell is Git Bash if that is installed. With `args` it uses none.
    return {{"type", "command"}, {"command", launch.program}, {"args", arguments}};
  }
  std::string command = shell_word(launch.program, shell);
  if (shell == Shell::powershell && command != launch.program) {
    // Without the call operator, PowerShell takes a quoted program for a mere string.
    command.insert(0, "& ");
  }
  for (const std::string& argument : arguments) {
    command += " " + shell_word(argument, shell);
  }
  return {{"type", "command"}, {"command", command}};
}

}  // namespace

std::string server_config(const Host& host, const Launch& launch) {
  switch (host.format) {
  case Host::Format::toml:
    return toml_server(launch);
  case Host::Format::dsh:
    return dsh_server(host, launch);
  default:
    return json_server(host, launch);
  }
}

std::string hook_config(const Host& host, const GateOptions& gate, const Launch& launch,
                        Millis deadline, Shell shell) {
  const bool is_gemini = host.hooks == Host::Hooks::gemini;
  const bool is_safety = gate.kind == GateKind::safety;
  Json hook = hook_command(host, gate, launch, shell);
  // Well past the gate's own deadlines, for its input and then for the judge, because a hook that
  // times out lets the call through.
  const auto seconds = std::max<std::int64_t>(60, 2 * deadline.count() / 1000 + 10);
  hook["timeout"] = seconds * (is_gemini ? 1000 : 1);
  if (is_safety && !gate.observes && host.hooks == Host::Hooks::claude) {
    hook["onFailure"] = "block";
  }
  const Json entry{{"matcher", is_safety ? host.safety_matcher : host.context_matcher},
                   {"hooks", Json::array({hook})}};
  const auto events =
      is_gemini ? std::pair{"BeforeTool", "AfterTool"} : std::pair{"PreToolUse", "PostToolUse"};
  return indented({{"hooks", {{is_safety ? events.first : events.second, Json::array({entry})}}}});
}

}  // namespace jevcore::hosts
