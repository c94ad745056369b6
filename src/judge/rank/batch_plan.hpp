#pragma once

#include "judge/answer.hpp"
#include "judge/plan.hpp"
#include "judge/rank/candidate.hpp"
#include "judge/rank/rank_request.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

namespace jevcore::judge {

/// What ranking a list and searching files share: each task asks about one batch of pieces.
class BatchPlan : public Plan {
public:
  using Plan::Plan;

  std::size_t size() const final { return batches_.size(); }

  Result<egress::Request> request(std::size_t task) const final {
    return requests_->about(batches_[task]);
  }

  bool accept(std::size_t task, const provider::Reply& reply) final {
    bool sound = true;
    for (std::size_t position = 0; position < batches_[task].size(); ++position) {
      const auto relevance = read_noul(reply.answers[position]);
      sound = sound && relevance.has_value();
      note(batches_[task][position], relevance);
    }
    return sound;
  }

  bool halve(std::size_t task, provider::Failure::Kind why) final {
    return add(halves_of(batches_[task], why));
  }

  void give_up(std::size_t task, const std::string& reason) final {
    for (const Piece& piece : batches_[task]) {
      note(piece, fail("{}", reason));
    }
  }

protected:
  /// Once the redactor has learnt from the candidates, and before any task is added.
  Result<void> prepare(std::string_view query, const RankOptions& options) {
    JEV_TRY(made, RankRequests::make(rules(), redact(), query, options));
    requests_ = std::make_unique<RankRequests>(std::move(made));
    return {};
  }

  const RankRequests& requests() const { return *requests_; }

  /// Says whether there were any.
  bool add(std::vector<Batch> batches) {
    std::ranges::move(batches, std::back_inserter(batches_));
    return !batches.empty();
  }

private:
  virtual void note(const Piece& piece, const Result<double>& relevance) = 0;

  std::unique_ptr<RankRequests> requests_;
  std::vector<Batch> batches_;
};

}  // namespace jevcore::judge
