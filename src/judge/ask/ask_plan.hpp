#pragma once

#include "egress/list_redactor.hpp"
#include "jevcore/answers.hpp"
#include "judge/plan.hpp"
#include "judge/question.hpp"

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jevcore::judge {

/// Every question about every state. Each state has requests of its own, because Jev confuses
/// subjects that share one. States may be added while the plan runs, and are forgotten once taken,
/// so a list of any length needs little memory.
class AskPlan final : public Plan {
public:
  struct Finished {
    Answers answers;
    /// The state as it was sent; nothing if it could not be.
    std::optional<egress::Cleared> sent;
  };

  /// A state over its cap refuses the call.
  static Result<std::shared_ptr<AskPlan>> about_state(const Rules& rules,
                                                      std::span<const RawQuestion> questions,
                                                      const Json& state);

  /// For a list: `learn` what can be seen of it beforehand, then
  /// `set_questions`, `add` each item, and `close`. An item over its cap fails alone.
  explicit AskPlan(const Rules& rules);
  void learn(const Json& state);
  void learn_unsent(const Json& unsent) { redact().learn(unsent); }
  Result<void> set_questions(std::span<const RawQuestion> questions);
  /// Nothing is asked about null, which finishes with neither answers nor an error.
  void add(const Json& state);
  void add_failed(std::string error);
  /// Plans the states that the redactor holds back for the sake of those after them.
  void flush();
  void close();
  /// Refuses a list that has passed the request limit, and says what the whole of it would need.
  Result<void> require_within_limit(std::size_t items_to_come) const;

  std::size_t size() const override { return (planned_taken_ + planned_.size()) * batches_.size(); }
  Result<egress::Request> request(std::size_t task) const override;
  bool accept(std::size_t task, const provider::Reply& reply) override;
  void give_up(std::size_t task, const std::string& reason) override;
  bool awaits_input() const override { return !is_closed_; }

  /// States not yet taken, less those that the redactor holds back.
  std::size_t backlog() const { return states_.size() - held_.size(); }
  /// The next state in order, if it is finished. One that got no reply has an error and no answers.
  std::optional<Finished> take_finished();
  std::vector<Answers> take_results();

private:
  /// The questions [first, end), which share a request.
  struct Batch {
    std::size_t first;
    std::size_t end;
    egress::Questions questions;
  };
  struct State {
    std::optional<egress::Cleared> value;
    Answers result;
    std::size_t open_batches = 0;
    std::size_t failed_batches = 0;
    std::size_t first_failed = 0;
  };

  egress::Caps caps() const { return rules().limits.caps(egress::Feature::ask); }
  Result<void> make_batches(std::vector<ClearedQuestion> questions);
  void plan_cleared();
  State& state_of(std::size_t task) const;

  egress::ListRedactor list_;
  std::vector<AnswerShape> shapes_;
  std::vector<Batch> batches_;
  /// A deque never moves its elements, so the other two may point into it.
  std::deque<State> states_;
  std::deque<State*> held_;
  std::deque<State*> planned_;
  std::size_t planned_taken_ = 0;
  bool is_closed_ = false;
};

std::size_t count_unsound(const Answers& answers);
/// Whether a request about the state failed, or an answer is unsound.
bool is_incomplete(const Answers& answers);
std::size_t count_incomplete(const std::vector<Answers>& results);

}  // namespace jevcore::judge
