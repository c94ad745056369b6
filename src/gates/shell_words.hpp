#pragma once

#include "base/windowing.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace jevcore::gates {

struct ShellWord {
  enum class Role {
    argument,  ///< A command's name, or an argument to it.
    output,    ///< The file after `>` or `>>`.
    input,     ///< The text of a here-document or a here-string.
  };
  Role role = Role::argument;
  Span span;
  /// Without its quotes. Nothing is expanded or unescaped, so that a Windows path survives.
  std::string text;
};

using ShellCommand = std::vector<ShellWord>;
using Pipeline = std::vector<ShellCommand>;

/// Splits a script for sh or PowerShell well enough to tell what text goes to which file. It never
/// fails, and is no basis for deciding that a script is safe.
std::vector<Pipeline> split_script(std::string_view script);

}  // namespace jevcore::gates
