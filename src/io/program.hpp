#pragma once

#include "base/result.hpp"
#include "base/time.hpp"
#include "io/os.hpp"

#include <atomic>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Other programs, which are run with no shell and no input.
namespace jevcore::io {

/// Looks only in the absolute folders of PATH, or the working directory could supply the program.
Result<Path> find_program(const std::string& name);

/// As NAME=value, those of this process's variables that have one of these names in lower case.
std::vector<std::string> variables_named(std::initializer_list<std::string_view> names);

struct Program {
  std::vector<std::string> command;
  /// All of its environment, as NAME=value.
  std::vector<std::string> variables;
  Time deadline = never;
};

struct ProgramEnd {
  bool has_succeeded = false;
  bool is_late = false;
  /// The last of what it wrote on standard error.
  std::string errors;
};

using OutputSink = std::function<Result<void>(std::string_view)>;

/// Gives `output` what the program prints. The deadline, `stop` or an error of `output` kills it.
Result<ProgramEnd> run_program(const Program& program, const OutputSink& output,
                               const std::atomic<bool>& stop);

/// A program that has been started. It is killed with this object, unless it has ended.
class Child {
public:
  static Result<std::unique_ptr<Child>> start(const Program& program);

  virtual ~Child() = default;

  /// Adds what it has printed, after a moment's wait at most. False once both streams have ended.
  virtual bool read(std::string& output, std::string& errors) = 0;
  /// Whether it succeeded, or nothing while it runs.
  virtual std::optional<bool> outcome() = 0;
};

}  // namespace jevcore::io
