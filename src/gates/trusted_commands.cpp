#include "gates/trusted_commands.hpp"

#include "base/text.hpp"
#include "gates/shell_commands.hpp"
#include "secrets/text/cursor.hpp"

#include <algorithm>

namespace jevcore::gates {
namespace {

bool is_literal_word(std::string_view word) {
  char before = ' ';
  for (const char c : word) {
    // Elsewhere `~` is a home folder, and `@` is PowerShell's way to spread a variable.
    const bool is_inner_sign = (c == '~' || c == '@') && secrets::is_alnum(before);
    // Outside an option, `=` sets a variable: `make test CC=anything` runs anything.
    const bool is_option_value = c == '=' && word.starts_with('-');
    if (!secrets::is_alnum(c) && !std::string_view("-_./:,+").contains(c) && !is_inner_sign &&
        !is_option_value) {
      return false;
    }
    before = c;
  }
  return true;
}

/// Any other argument might choose a folder, a variable or a shell, or lift a sandbox.
bool only_runs_its_command(const GatedCall& call) {
  return is_among(call.name, {"Bash", "PowerShell", "bash", "pwsh", "run_shell_command"}) &&
         call.arguments.is_object() &&
         std::ranges::all_of(members_of(call.arguments), [](const auto& argument) {
           return is_among(argument.first, {"command", "description", "timeout", "timeoutMs",
                                            "run_in_background", "is_background"});
         });
}

}  // namespace

bool is_simple_command(std::string_view text) {
  const auto words = split(text, " ");
  return !words.empty() && std::ranges::all_of(words, is_literal_word);
}

bool is_trusted(const GatedCall& call, std::span<const std::string> openings) {
  const std::string_view command = text_member(call.arguments, "command");
  if (openings.empty() || !only_runs_its_command(call) || !is_simple_command(command)) {
    return false;
  }
  const auto words = split(command, " ");
  return std::ranges::any_of(openings, [&](const std::string& opening) {
    const auto wanted = split(opening, " ");
    return !wanted.empty() && std::ranges::mismatch(wanted, words).in1 == wanted.end();
  });
}

}  // namespace jevcore::gates
