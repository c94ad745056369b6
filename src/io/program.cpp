#include "io/program.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <thread>

namespace jevcore::io {

std::vector<std::string> variables_named(std::initializer_list<std::string_view> names) {
  std::vector<std::string> variables;
  for (const auto& [name, value] : environment_variables()) {
    if (std::ranges::count(names, ascii_lower(name)) > 0) {
      variables.push_back(fmt::format("{}={}", name, value));
    }
  }
  return variables;
}

Result<ProgramEnd> run_program(const Program& program, const OutputSink& output,
                               const std::atomic<bool>& stop) {
  constexpr std::size_t most_error_bytes = 65536;
  JEV_TRY(child, Child::start(program));
  ProgramEnd end;
  for (std::string bytes; Clock::now() < program.deadline; bytes.clear()) {
    if (stop) {
      return fail("stopped");
    }
    if (child->read(bytes, end.errors)) {
      end.errors.erase(0, end.errors.size() - std::min(end.errors.size(), most_error_bytes));
      JEV_CHECK(output(bytes));
    } else if (const auto outcome = child->outcome()) {
      end.has_succeeded = *outcome;
      return end;
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    }
  }
  end.is_late = true;
  return end;
}

}  // namespace jevcore::io
