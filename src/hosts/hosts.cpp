#include "hosts/hosts.hpp"

#include <algorithm>
#include <array>

namespace jevcore::hosts {
namespace {

using Format = Host::Format;
using Hooks = Host::Hooks;

// Cursor has hooks, but no way to pass a call without approving it.
constexpr auto hosts = std::to_array<Host>({
    {"claude", ".mcp.json", Format::json, "${{{}:-}}", Hooks::claude, ".claude/settings.json",
     "Bash|PowerShell|Monitor|Write|Edit|MultiEdit|NotebookEdit", "Grep|Glob|WebFetch|WebSearch",
     "CLAUDE_PROJECT_DIR"},
    {"claude-desktop", "claude_desktop_config.json"},
    {"codex", "~/.codex/config.toml", Format::toml, "{}", Hooks::codex,
     "~/.codex/hooks.json, and trust the hook in Codex, which skips it until then",
     "Bash|apply_patch|Edit|Write", "mcp__.*"},
    {"cursor", ".cursor/mcp.json", Format::json, "${{env:{}}}"},
    {"dsh", "a patch file, and pass that to dsh with --patch", Format::dsh,
     "!!js process.env.{} ?? ''", Hooks::dsh,
     "the file that configPath of @deepseek-ai/dsh-hooks-claude-code names",
     "bash|pwsh|terminal_open|terminal_send|write|edit|str_replace_editor",
     "grep|glob|web_fetch|web_search", "CLAUDE_PROJECT_DIR"},
    {"gemini", ".gemini/settings.json", Format::json, "${}", Hooks::gemini, ".gemini/settings.json",
     "^(run_shell_command|write_file|replace)$", "^(grep_search|glob|web_fetch|google_web_search)$",
     "GEMINI_PROJECT_DIR"},
    {"vscode", ".vscode/mcp.json", Format::vscode},
});

}  // namespace

const Host* find_host(std::string_view name, bool with_hooks) {
  const auto* const host = std::ranges::find(hosts, name, &Host::name);
  return host == hosts.end() || (with_hooks && host->hooks == Hooks::none) ? nullptr : host;
}

std::string host_names(bool with_hooks) {
  std::string names;
  for (const Host& host : hosts) {
    if (!with_hooks || host.hooks != Hooks::none) {
      names.append(names.empty() ? "" : ", ").append(host.name);
    }
  }
  return names;
}

}  // namespace jevcore::hosts
