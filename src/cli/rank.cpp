#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/outcome.hpp"
#include "output/display.hpp"
#include "output/ranking_json.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace jevcore::cli {
namespace {

Result<run::RankJob> make_rank_job(const Rank& command, const run::Engine& engine) {
  const settings::Config& config = engine.config();
  if (command.candidates) {
    JEV_TRY(
        candidates,
        read_whole_list(*command.candidates, list_options(command.list, command.encoding, engine),
                        config.rules.limits.requests_per_call * judge::max_candidates_per_request));
    if (const auto empty = std::ranges::count_if(candidates, &input::Item::is_empty); empty > 0) {
      engine.log().always(fmt::format("left out {}", counted(empty, "empty row")));
    }
    return before_sending(
        run::RankJob::of_list(config.rules, command.query, std::move(candidates), command.options));
  }
  if (command.paths.empty()) {
    return fail("give --candidates FILE or some paths; see jevcore-mcp rank --help");
  }
  return before_sending(run::RankJob::of_files(
      config, command.query, {command.paths, command.exclude, command.encoding}, command.options));
}

}  // namespace

Result<int> rank(const Rank& command, run::Engine& engine) {
  JEV_CHECK(require_utf8("--query", {&command.query, 1}));
  JEV_CHECK(require_utf8("--criterion", std::array{command.options.criterion.value_or("")}));
  JEV_TRY(job, make_rank_job(command, engine));
  JEV_TRY(receipt, run_whole(job.plan(), command.output, engine));
  if (!receipt) {
    return exit_status::success;
  }
  const run::RankResult result = job.take_result();
  JEV_CHECK(command.output.json
                ? print_json(output::encode_ranked(result, *receipt, output::Reader::shell))
                : output::print(output::display_ranking(result, command.candidates.value_or("-"),
                                                        output::Style::of_output())));
  log_skipped(result.skipped.value_or(io::Skipped{}), engine);
  if (result.ranking.unread > 0) {
    engine.log().always(fmt::format(
        "{} of {} went unread. {}{}", result.ranking.unread, counted(result.ranking.total, "file"),
        result.note(),
        result.ranking.stopped_early ? ""
                                     : " Between commands, answers are kept only in a JEV_STORE."));
  }
  const bool found_nothing = command.options.min && result.ranking.entries.empty();
  if (found_nothing && result.skipped && !result.skipped->unread.empty()) {
    return complain(fmt::format("nothing that was read matches, but some paths were {}",
                                result.skipped->describe_unread()));
  }
  return conclude(*receipt, result.incomplete(),
                  found_nothing ? exit_status::negative : exit_status::success, engine);
}

}  // namespace jevcore::cli
