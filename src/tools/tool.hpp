#pragma once

#include "base/json.hpp"
#include "input/fields.hpp"
#include "jevcore/answers.hpp"
#include "judge/plan.hpp"
#include "settings/config.hpp"

#include <array>
#include <atomic>
#include <functional>
#include <memory>
#include <string_view>
#include <vector>

/// A tool decodes its arguments, makes a typed job of them, and encodes the job's result.
namespace jevcore::tools {

struct PlannedCall {
  std::shared_ptr<judge::Plan> plan;
  /// The result object. Called once, when the plan has run.
  std::function<Json(const Receipt&)> encode;
  /// The text that a search holds.
  std::size_t held_bytes = 0;
};

struct DecodedCall {
  bool reads_files = false;
  /// Called once. Reads any files, which blocks until done or `stop`; redacts; and plans.
  std::function<Result<PlannedCall>(const settings::Config&, const std::atomic<bool>& stop)> plan;
  /// It may hold much of a tree, and so waits for room.
  bool is_search = false;
};

/// An error names the argument's path and the fix. File arguments exist only with file roots.
Result<DecodedCall> decode_ask(const input::Field& arguments, const settings::Config& config);
Result<DecodedCall> decode_rank(const input::Field& arguments, const settings::Config& config);
Result<DecodedCall> decode_check(const input::Field& arguments, const settings::Config& config);

struct Tool {
  std::string_view name;
  Result<DecodedCall> (*decode)(const input::Field& arguments, const settings::Config& config);
};

inline constexpr std::array<Tool, 3> all_tools{
    {{"jev_ask", decode_ask}, {"jev_rank", decode_rank}, {"jev_check", decode_check}}};

/// `tool` is the name of one of them.
Result<DecodedCall> decode_call(std::string_view tool, Json arguments,
                                const settings::Config& config);

/// The arguments that a tool knows.
struct ArgumentNames {
  /// Exactly one of these is given. The last names files.
  std::vector<std::string_view> sources;
  std::vector<std::string_view> others;
  /// Known only where files can be read.
  std::vector<std::string_view> with_files;
  /// Several sources may be given after all. The last is then the one that is said.
  bool may_combine = false;
};

/// Refuses any other argument, and says which of the sources is given.
Result<std::string_view> choose_source(const input::Field& arguments, ArgumentNames names,
                                       const settings::Config& config);

}  // namespace jevcore::tools
