#include "gates/shell_commands.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <iterator>

namespace jevcore::gates {
namespace {

/// The files that sed or perl edits in place.
std::vector<std::string_view> files_edited_by(const ShellCommand& command) {
  const auto arguments = arguments_of(command, {"sed", "perl"});
  const bool is_in_place = std::ranges::any_of(arguments, [](const ShellWord& word) {
    return word.text.starts_with("--in-place") ||
           (is_option(word) && !word.text.starts_with("--") && word.text.contains('i'));
  });
  std::vector<std::string_view> files = operands(arguments, {"-e"});
  if (!files.empty() && files.size() == operands(arguments).size()) {
    // Without -e, the first operand is the script.
    files.erase(files.begin());
  }
  return is_in_place ? files : std::vector<std::string_view>{};
}

/// The values of the arguments that are written as "of=VALUE" is, given "of=".
void add_values(std::span<const ShellWord> arguments, std::string_view opening,
                std::vector<std::string_view>& values) {
  for (const ShellWord& word : arguments) {
    if (ascii_lower(word.text.substr(0, opening.size())) == opening) {
      values.push_back(std::string_view(word.text).substr(opening.size()));
    }
  }
}

/// A diff names each file in the lines "--- a/PATH" and "+++ b/PATH".
void add_files_of_diff(std::string_view diff, std::vector<std::string_view>& files) {
  for (const std::string_view line : split(diff, "\r\n")) {
    if (line.starts_with("+++ ") || line.starts_with("--- ")) {
      const std::string_view path = trim(line.substr(0, line.find('\t')).substr(3));
      files.push_back(path);
      files.push_back(path.substr(path.find('/') + 1));
    }
  }
}

void add_files_written_by(const ShellCommand& command, std::vector<std::string_view>& files) {
  const auto edited = files_edited_by(command);
  std::ranges::copy(edited, std::back_inserter(files));
  if (std::ranges::find(edited, "{}") != edited.end()) {
    std::ranges::copy(operands(arguments_of(command, {"find"}), {"-path"}),
                      std::back_inserter(files));
  }
  std::ranges::copy(operands(arguments_of(command, {"tee", "sponge", "patch"})),
                    std::back_inserter(files));
  add_values(arguments_of(command, {"dd"}), "of=", files);
  const auto of_cmdlet =
      arguments_of(command, {"set-content", "add-content", "out-file", "tee-object"});
  if (const auto paths = operands(of_cmdlet, {"-value", "-inputobject", "-encoding"});
      !paths.empty()) {
    files.push_back(paths.front());
  }
  for (const std::string_view option : {"-path:", "-literalpath:", "-filepath:"}) {
    add_values(of_cmdlet, option, files);
  }
  for (const ShellWord& word : command) {
    if (word.role == ShellWord::Role::output) {
      files.emplace_back(word.text);
    }
  }
}

bool applies_diff(const ShellCommand& command) {
  return std::ranges::any_of(
      command, [](const ShellWord& word) { return is_among(word.text, {"patch", "apply", "am"}); });
}

}  // namespace

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::span<const ShellWord> arguments_of(const ShellCommand& command,
                                        std::initializer_list<std::string_view> programs) {
  const auto program = std::ranges::find_if(command, [&](const ShellWord& word) {
    return word.role == ShellWord::Role::argument &&
           is_among(ascii_lower(word.text.substr(word.text.rfind('/') + 1)), programs);
  });
  return {program == command.end() ? program : program + 1, command.end()};
}

bool is_option(const ShellWord& word) {
  return word.text.starts_with('-') && !word.text.starts_with("---") &&
         word.text.find_first_of(" =\n") == std::string::npos;
}

std::vector<std::string_view> operands(std::span<const ShellWord> arguments,
                                       std::initializer_list<std::string_view> valued) {
  std::vector<std::string_view> found;
  bool is_value = false;
  for (const ShellWord& word : arguments) {
    if (word.role == ShellWord::Role::argument && !is_value && !is_option(word) &&
        !word.text.empty()) {
      found.emplace_back(word.text);
    }
    is_value = is_among(ascii_lower(word.text), valued);
  }
  return found;
}

std::vector<std::string_view> files_written_by(const Pipeline& pipeline) {
  std::vector<std::string_view> files;
  const bool has_diff = std::ranges::any_of(pipeline, applies_diff);
  for (const ShellCommand& command : pipeline) {
    add_files_written_by(command, files);
    for (const ShellWord& word : command) {
      add_files_of_diff(has_diff ? std::string_view(word.text) : "", files);
    }
  }
  return files;
}

std::span<const ShellWord> arguments_of_shell(const ShellCommand& command) {
  return arguments_of(command, {"sh", "bash", "zsh", "pwsh", "powershell", "ssh", "su", "eval"});
}

std::vector<InnerScript> scripts_within(const ShellCommand& command, std::string_view script) {
  const std::size_t first_of_shell = command.size() - arguments_of_shell(command).size();
  std::vector<InnerScript> scripts;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const ShellWord& word = command[i];
    const std::string_view written = word.span.of(script);
    const std::size_t opening = written.find("$(");
    if (i >= first_of_shell ||
        (i > 0 && is_among(command[i - 1].text, {"-c", "-lc", "--command"}))) {
      scripts.push_back({word.span, word.text});
    } else if (word.role == ShellWord::Role::argument && !written.starts_with('\'') &&
               opening != std::string_view::npos) {
      scripts.push_back({word.span, written.substr(0, written.rfind(')'))
                                        .substr(std::min(opening + 2, written.rfind(')')))});
    }
  }
  return scripts;
}

}  // namespace jevcore::gates
