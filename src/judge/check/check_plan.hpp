#pragma once

#include "jevcore/answers.hpp"
#include "judge/check/claim_case.hpp"
#include "judge/check/silence_trial.hpp"
#include "judge/plan.hpp"

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace jevcore::judge {

/// Each claim against each window of the evidence, and then the stages that the answers call for.
class CheckPlan final : public Plan {
public:
  /// Gives the claims. It first shows the redactor whatever they were taken out of.
  using ClaimSource = std::function<Result<std::vector<std::string>>(egress::Redactor&)>;

  static Result<std::shared_ptr<CheckPlan>> make(const Rules& rules, const ClaimSource& source,
                                                 std::vector<Document> evidence);
  static Result<std::shared_ptr<CheckPlan>> make(const Rules& rules,
                                                 std::span<const std::string> claims,
                                                 std::vector<Document> evidence);
  static Result<std::shared_ptr<CheckPlan>> make(const Rules& rules,
                                                 std::span<const std::string> claims,
                                                 std::string evidence);

  explicit CheckPlan(const Rules& rules) : Plan(rules), trial_(rules) {}

  std::size_t size() const override { return requests_.size(); }
  Result<egress::Request> request(std::size_t task) const override;
  bool accept(std::size_t task, const provider::Reply& reply) override;
  bool halve(std::size_t task, provider::Failure::Kind why) override;
  void give_up(std::size_t task, const std::string& reason) override;
  void extend() override;
  std::size_t most_added_tasks() const override;

  /// As they leave.
  const std::vector<egress::Cleared>& claims() const { return claims_; }
  /// By claim.
  std::vector<Finding> result();

private:
  enum class Stage {
    /// The windows and, in plain wording, the parts of those that support a claim, in rounds.
    reading,
    /// Whether a model that nobody vouches for calls unrelated text a contradiction.
    trial,
    /// If so, whether it repeats a contradiction of one sentence that shares the claim's words.
    confirming,
    /// The search for the lines to quote, in rounds. It changes no verdict.
    narrowing,
  };

  /// The claims [first, first + count) against one excerpt.
  struct PlannedRequest {
    std::size_t first = 0;
    std::size_t count = 1;
    Excerpt excerpt;
    /// Which of the trial's cases, or which search, it is for.
    std::size_t number = 0;
  };

  Result<void> clear(std::span<const std::string> claims, std::span<const Document> evidence);
  Result<void> plan_reading();
  void note(const PlannedRequest& asked, std::size_t position, Reading reading);
  void add_requests(std::size_t claim, const std::set<Excerpt>& excerpts);
  void plan_next_round();

  std::vector<egress::Cleared> claims_;
  std::vector<ClearedDocument> evidence_;
  std::vector<ClaimCase> cases_;
  SilenceTrial trial_;
  /// Every task that is still open belongs to the present stage.
  Stage stage_ = Stage::reading;
  std::vector<PlannedRequest> requests_;
};

std::size_t count_incomplete(const std::vector<Finding>& findings);

}  // namespace jevcore::judge
