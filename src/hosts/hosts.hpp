#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::hosts {

/// What differs between the hosts that launch this program.
struct Host {
  enum class Format { json, vscode, toml, dsh };
  enum class Hooks { none, claude, codex, dsh, gemini };

  std::string_view name;
  std::string_view server_file;
  Format format = Format::json;
  /// How its configuration refers to a variable, with {} for the name; empty if it cannot.
  std::string_view key_reference;

  Hooks hooks = Hooks::none;
  std::string_view hooks_file;
  /// The tools that run commands or change files, and those that search.
  std::string_view safety_matcher;
  std::string_view context_matcher;
  /// Tells a hook the project's folder; empty if the host gives it only the current one.
  std::string_view project_variable;
};

enum class GateKind { safety, context };

/// Only a hook's own command line sets these.
struct GateOptions {
  GateKind kind = GateKind::safety;
  /// It judges, but stops and withholds nothing.
  bool observes = false;
  std::optional<std::string> log;
  /// The first words of the commands that pass unsent.
  std::vector<std::string> passes;
};

/// Null if there is none of that name or, when `with_hooks`, it has no gate.
const Host* find_host(std::string_view name, bool with_hooks);
std::string host_names(bool with_hooks);

}  // namespace jevcore::hosts
