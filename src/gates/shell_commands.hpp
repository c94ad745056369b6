#pragma once

#include "gates/shell_words.hpp"

#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

/// What the words of well-known commands mean.
namespace jevcore::gates {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words);
bool is_option(const ShellWord& word);

/// The arguments after the first word that names one of `programs`, which may follow sudo or the
/// like.
std::span<const ShellWord> arguments_of(const ShellCommand& command,
                                        std::initializer_list<std::string_view> programs);

/// The arguments that are neither options nor the value of one of `valued`.
std::vector<std::string_view> operands(std::span<const ShellWord> arguments,
                                       std::initializer_list<std::string_view> valued = {});

std::vector<std::string_view> files_written_by(const Pipeline& pipeline);

/// The arguments after a program that runs them as a script.
std::span<const ShellWord> arguments_of_shell(const ShellCommand& command);

/// A script that `word` holds for another shell to run.
struct InnerScript {
  Span word;
  std::string_view text;
};

/// Those given to a shell or to any `-c`, and those in `$(...)`. `command` is a part of `script`.
std::vector<InnerScript> scripts_within(const ShellCommand& command, std::string_view script);

}  // namespace jevcore::gates
