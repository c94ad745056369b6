#include "run/rank_job.hpp"

#include "input/document.hpp"
#include "judge/rank/search_plan.hpp"
#include "run/item_values.hpp"
#include "run/reading.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::run {
namespace {

std::map<std::size_t, std::vector<std::size_t>> page_starts_in(const input::Tree& tree) {
  std::map<std::size_t, std::vector<std::size_t>> by_index;
  for (const input::Tree::File& file : tree.files) {
    if (auto starts = input::page_starts(file.path, file.text); !starts.empty()) {
      by_index[file.index] = std::move(starts);
    }
  }
  return by_index;
}

}  // namespace

std::optional<std::size_t> RankResult::page_of(const Ranking::Entry& entry) const {
  const auto starts = page_starts.find(entry.index);
  return starts == page_starts.end() ? std::nullopt
                                     : input::page_of(starts->second, entry.lines.first);
}

std::string RankResult::text_of_candidate(std::size_t index) const {
  const Json& value = candidates[index].value;
  return value.is_string() ? text_of(value) : dump(value);
}

std::string RankResult::note() const {
  if (ranking.stopped_early && ranking.unread > 0) {
    return "The search stopped once reading on found nothing more. To read the rest too, set all "
           "(--all).";
  }
  if (ranking.unread > out_of_reach) {
    return "The call's limit or deadline left files unread; those that share most words with the "
           "query went first. The same call again reads on, and while the answers are kept it pays "
           "only for what is new.";
  }
  if (ranking.unread > 0) {
    return "The files that share fewest words with the query are beyond what one search can hold. "
           "Name fewer paths, or exclude some, to have them read.";
  }
  if (skipped && skipped->count > 0 && ranking.total == 0) {
    return "Nothing was ranked: all that the paths hold is hidden, ignored by git, holds "
           "credentials, is too large or is not text. A hidden or ignored file is read if it is "
           "named outright.";
  }
  return {};
}

Result<RankJob> RankJob::of_list(const judge::Rules& rules, std::string_view query,
                                 std::vector<input::Item> candidates, const RankOptions& options) {
  RankJob job;
  ItemValues values(candidates);
  Json::array_t filled;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    if (!values.judged[i].is_null()) {
      job.indexes_.push_back(i);
      filled.push_back(std::move(values.judged[i]));
    }
  }
  JEV_TRY(plan, judge::RankPlan::make(rules, query, filled, options, values.unsent));
  for (std::size_t i = 0; i < filled.size(); ++i) {
    candidates[job.indexes_[i]].value = std::move(filled[i]);
  }
  job.adopt(std::move(plan));
  job.result_.candidates = std::move(candidates);
  return job;
}

Result<RankJob> RankJob::of_files(const settings::Config& config, std::string_view query,
                                  const input::TreeQuery& files, const RankOptions& options,
                                  const std::atomic<bool>& stop) {
  JEV_CHECK(
      judge::require_subject("query", query, config.rules.limits.caps(egress::Feature::rank)));
  JEV_TRY(tree, reading_files(config, [&] {
            return input::read_likeliest(
                files, query, most_bytes_held(config, egress::Feature::rank), config.files, stop);
          }));
  RankJob job;
  job.result_ = {.paths = std::vector<std::string>(tree.total),
                 .page_starts = page_starts_in(tree),
                 .skipped = std::move(tree.skipped),
                 .out_of_reach = tree.total - tree.files.size()};
  std::vector<judge::SearchedFile> documents;
  documents.reserve(tree.files.size());
  for (input::Tree::File& file : tree.files) {
    job.indexes_.push_back(file.index);
    job.held_bytes_ += file.text.size();
    job.result_.paths[file.index] = file.path;
    documents.push_back({std::move(file.path), std::move(file.text), file.score});
  }
  JEV_TRY(plan, judge::SearchPlan::make(config.rules, query, std::move(documents), options,
                                        job.result_.out_of_reach > 0));
  job.adopt(std::move(plan));
  return job;
}

RankResult RankJob::take_result() {
  Ranking& ranking = result_.ranking = ranking_();
  ranking.total = result_.paths.size() + result_.candidates.size();
  ranking.unread += result_.out_of_reach;
  for (Ranking::Entry& entry : ranking.entries) {
    entry.index = indexes_[entry.index];
  }
  for (Ranking::Failed& group : ranking.failed) {
    std::ranges::for_each(group.indexes, [this](std::size_t& index) { index = indexes_[index]; });
  }
  return std::move(result_);
}

std::vector<input::Item> items_of(std::vector<std::string> texts) {
  std::vector<input::Item> items;
  items.reserve(texts.size());
  for (std::string& text : texts) {
    items.push_back({.value = std::move(text)});
  }
  return items;
}

}  // namespace jevcore::run
