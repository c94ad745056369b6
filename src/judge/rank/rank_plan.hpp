#pragma once

#include "judge/rank/batch_plan.hpp"

#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace jevcore::judge {

/// One noul for each candidate, or for each window of a long one. The windows that share most words
/// with the query go first, in case the call's deadline ends it early.
class RankPlan final : public BatchPlan {
public:
  /// A candidate that is no string is ranked as its compact JSON. More requests than the limit
  /// refuse the call. `unsent` is only looked through for secrets.
  static Result<std::shared_ptr<RankPlan>> make(const Rules& rules, std::string_view query,
                                                std::span<const Json> candidates,
                                                const RankOptions& options,
                                                const Json& unsent = {});

  RankPlan(const Rules& rules, RankOptions options)
      : BatchPlan(rules), options_(std::move(options)) {}

  Ranking result() const { return ranking_of(candidates_, options_); }

private:
  Result<void> plan_reading(const LexicalQuery& words);
  void note(const Piece& piece, const Result<double>& relevance) override {
    candidates_[piece.candidate].note(piece.span, relevance);
  }

  RankOptions options_;
  std::vector<Candidate> candidates_;
};

}  // namespace jevcore::judge
