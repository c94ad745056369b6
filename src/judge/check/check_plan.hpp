#pragma once

#include "jevcore/answers.hpp"
#include "judge/check/claim_case.hpp"
#include "judge/check/silence_trial.hpp"
#include "judge/plan.hpp"

#include <memory>
#include <span>
#include <string>
#include <vector>

namespace jevcore::judge {

/// Each claim against each window of the evidence. Then, if it matters, the trial of a model that
/// nobody vouches for, and the test of its accusations. Then the search for the lines that decide,
/// in rounds.
class CheckPlan final : public Plan {
public:
  static Result<std::shared_ptr<CheckPlan>> make(const Rules& rules,
                                                 std::span<const std::string> claims,
                                                 std::span<const Document> evidence);
  static Result<std::shared_ptr<CheckPlan>> make(const Rules& rules,
                                                 std::span<const std::string> claims,
                                                 std::string evidence);

  explicit CheckPlan(const Rules& rules) : Plan(rules), trial_(rules) {}

  std::size_t size() const override { return tasks_.size(); }
  Result<egress::Request> request(std::size_t task) const override;
  bool accept(std::size_t task, const provider::Reply& reply) override;
  bool halve(std::size_t task, provider::Failure::Kind why) override;
  void give_up(std::size_t task, const std::string& reason) override;
  void extend() override;

  /// By claim.
  std::vector<Finding> result();

private:
  enum class Stage { reading, trial, accusations, narrowing };

  /// The claims [first, first + count) against one place.
  struct Task {
    std::size_t first = 0;
    std::size_t count = 1;
    Place place;
    /// After the reading: which known case, accusation or search it is for.
    std::size_t number = 0;
  };

  Result<void> clear(std::span<const std::string> claims, std::span<const Document> evidence);
  Result<void> plan_reading();
  void note(const Task& task, std::size_t position, Reading reading);
  void enter_next_stage();
  void add_probes(std::size_t claim, const std::vector<ClaimCase::Probe>& probes);

  std::vector<egress::Cleared> claims_;
  std::vector<Exhibit> evidence_;
  std::vector<ClaimCase> cases_;
  SilenceTrial trial_;
  /// Every task that is still open belongs to the present stage.
  Stage stage_ = Stage::reading;
  std::vector<Task> tasks_;
};

std::size_t count_incomplete(const std::vector<Finding>& findings);

}  // namespace jevcore::judge
