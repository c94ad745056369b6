#include "output/ranking_json.hpp"
#include "run/rank_job.hpp"
#include "tools/tool.hpp"

#include <utility>

namespace jevcore::tools {
namespace {

Result<RankOptions> decode_rank_options(const input::Field& arguments, std::size_t default_top) {
  JEV_TRY(top, arguments["top"].is_filled() ? arguments["top"].positive_integer() : default_top);
  JEV_TRY(isolate, arguments["isolate"].is_filled() ? arguments["isolate"].boolean() : false);
  JEV_TRY(criterion, arguments["criterion"].is_filled() ? arguments["criterion"].string() : "");
  JEV_TRY(all, arguments["all"].is_filled() ? arguments["all"].boolean() : false);
  return RankOptions{.criterion = std::move(criterion), .top = top, .isolate = isolate, .all = all};
}

Result<PlannedCall> planned_ranking(Result<run::RankJob> job) {
  if (!job) {
    return std::unexpected(job.error());
  }
  const auto plan = job->plan();
  const std::size_t held_bytes = job->held_bytes();
  return PlannedCall{plan,
                     [job = std::move(*job)](const Receipt& receipt) mutable {
                       return output::encode_ranked(job.take_result(), receipt,
                                                    output::Reader::model);
                     },
                     held_bytes};
}

}  // namespace

Result<DecodedCall> decode_rank(const input::Field& arguments, const settings::Config& config) {
  JEV_TRY(source, choose_source(arguments,
                                {.sources = {"candidates", "paths"},
                                 .others = {"query", "criterion", "top", "isolate"},
                                 .with_files = {"exclude", "all"}},
                                config));
  JEV_TRY(query, arguments["query"].string());
  JEV_TRY(texts, arguments[source].strings());
  JEV_TRY(exclude, arguments["exclude"].one_or_more_strings());
  JEV_TRY(options, decode_rank_options(arguments, source == "paths" ? 20 : 100));
  if (source == "paths") {
    return DecodedCall{
        true,
        [query, options, files = input::TreeQuery{std::move(texts), std::move(exclude)}](
            const settings::Config& settings, const std::atomic<bool>& stop) {
          return planned_ranking(run::RankJob::of_files(settings, query, files, options, stop));
        },
        true};
  }
  if (!exclude.empty()) {
    return fail("exclude is only for paths; remove it");
  }
  return DecodedCall{
      false, [query, options, texts = std::move(texts)](const settings::Config& settings,
                                                        const std::atomic<bool>& /*stop*/) mutable {
        return planned_ranking(
            run::RankJob::of_list(settings.rules, query, run::items_of(std::move(texts)), options));
      }};
}

}  // namespace jevcore::tools
