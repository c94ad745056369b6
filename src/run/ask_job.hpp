#pragma once

#include "input/item.hpp"
#include "judge/ask/ask_plan.hpp"
#include "run/rows.hpp"
#include "run/tally.hpp"

#include <deque>
#include <memory>
#include <span>
#include <vector>

namespace jevcore::run {

/// Questions about one state, or about the items of a list. Items go in with their origins, and
/// come out in the same order as rows. `rules` must outlive the job.
class AskJob {
public:
  using Questions = std::span<const judge::RawQuestion>;

  static Result<AskJob> about_state(const judge::Rules& rules, Questions questions,
                                    const Json& state);
  /// A whole list, within the request limit.
  static Result<AskJob> about_items(const judge::Rules& rules, Questions questions,
                                    std::vector<input::Item> items,
                                    judge::Layout layout = judge::Layout::alone);
  /// For any list: survey what can be seen of it beforehand, set the plan's questions, add each
  /// item, and close the plan. It may be running meanwhile.
  AskJob(const judge::Rules& rules, Questions questions, judge::Layout layout)
      : AskJob(std::make_shared<judge::AskPlan>(rules, layout), questions) {}

  const std::shared_ptr<judge::AskPlan>& plan() const { return plan_; }

  /// Looks for secrets, which are then removed from earlier items too.
  void survey(const input::Item& item);
  void add(input::Item item);
  /// Adds a row that keeps the answers that it came with.
  void keep(input::Origin origin);
  /// Counts an item that is not asked about, so that later ones keep their index.
  void pass_over() { ++next_index_; }
  /// Gives `sink` the rows that are finished.
  Result<void> drain(RowSink& sink);
  /// Of the rows drained so far.
  const Tally& tally() const { return tally_; }

  /// For a finished job about one state.
  Answers take_answers();

private:
  AskJob(std::shared_ptr<judge::AskPlan> plan, Questions questions);

  std::shared_ptr<judge::AskPlan> plan_;
  /// One for each state that the plan still has.
  std::deque<Row> waiting_;
  std::size_t next_index_ = 0;
  std::size_t surveyed_ = 0;
  Tally tally_;
};

}  // namespace jevcore::run
