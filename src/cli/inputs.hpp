#pragma once

#include "base/json.hpp"
#include "base/text.hpp"
#include "cli/invocation.hpp"
#include "input/document.hpp"
#include "input/list_source.hpp"
#include "judge/question.hpp"
#include "run/engine.hpp"
#include "run/list_run.hpp"
#include "run/reading.hpp"
#include "settings/config.hpp"

#include <string>
#include <string_view>
#include <vector>

/// What a user names on the command line, where a file called "-" is standard input.
namespace jevcore::cli {

using run::about_file;

Result<void> require_one_standard_input(const std::vector<std::string>& paths);

/// Refuses to put synthetic answers that nobody asked for in place of a file that may be paid for.
Result<void> require_no_fallback_over(const std::string& out, const RunFlags& flags,
                                      const settings::Config& config);

Result<std::string> read_input(const std::string& path, std::string_view encoding = {},
                               input::Markup markup = input::Markup::plain);
/// The same, but that part of a document may be unread.
Result<input::DocumentText> read_source(const std::string& path, std::string_view encoding);
/// From --questions, or from --question and --option.
Result<std::vector<judge::RawQuestion>> read_questions(const Ask& command,
                                                       const settings::Config& config);
/// JSON if it parses as an object or array, else text.
Result<Json> read_state(const std::string& path, std::string_view encoding);

/// The options tell the engine's log which line is a table's header.
input::ListOptions list_options(const ListFlags& flags, const std::string& encoding,
                                const run::Engine& engine);
run::ListRun::Options run_options(const Ask& command, const run::Engine& engine);
Result<std::vector<input::Item>> read_whole_list(const std::string& path,
                                                 const input::ListOptions& options,
                                                 std::size_t most_items);

}  // namespace jevcore::cli
