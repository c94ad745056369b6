#pragma once

#include "input/item.hpp"
#include "input/tree.hpp"
#include "judge/rank/rank_plan.hpp"
#include "settings/config.hpp"

#include <atomic>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::run {

/// A ranking, with what its indexes stand for.
struct RankResult {
  Ranking ranking;
  /// For a list.
  std::vector<input::Item> candidates;
  /// For files: their paths, and what was passed over.
  std::vector<std::string> paths;
  /// By the index of each PDF.
  std::map<std::size_t, std::vector<std::size_t>> page_starts;
  std::optional<io::Skipped> skipped;
  /// Of the unread files, those that no call will reach, as the tree is too large to hold.
  std::size_t out_of_reach = 0;

  std::size_t incomplete() const { return judge::count_incomplete(ranking); }
  /// A string as it is, and a record as its compact JSON.
  std::string text_of_candidate(std::size_t index) const;
  /// Where the lines of a PDF start.
  std::optional<std::size_t> page_of(const Ranking::Entry& entry) const;
  /// What a reader must be told about a ranking of files, if anything.
  std::string note() const;
};

/// The rules must outlive the job.
class RankJob {
public:
  static Result<RankJob> of_list(const judge::Rules& rules, std::string_view query,
                                 std::vector<input::Item> candidates, const RankOptions& options);
  /// Reads the files, which blocks until done or `stop`.
  static Result<RankJob> of_files(const settings::Config& config, std::string_view query,
                                  const input::TreeQuery& files, const RankOptions& options,
                                  const std::atomic<bool>& stop = false);

  const std::shared_ptr<judge::Plan>& plan() const { return plan_; }
  /// Of the files that it has read.
  std::size_t held_bytes() const { return held_bytes_; }
  /// Once, when the plan has run.
  RankResult take_result();

private:
  template <class Plan>
  void adopt(std::shared_ptr<Plan> plan) {
    ranking_ = [ranked = plan.get()] { return ranked->result(); };
    plan_ = std::move(plan);
  }

  std::shared_ptr<judge::Plan> plan_;
  std::function<Ranking()> ranking_;
  RankResult result_;
  std::size_t held_bytes_ = 0;
  /// For each candidate in the plan, its index among all that the list or the paths hold.
  std::vector<std::size_t> indexes_;
};

std::vector<input::Item> items_of(std::vector<std::string> texts);

}  // namespace jevcore::run
