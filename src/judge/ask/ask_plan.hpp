#pragma once

#include "egress/list_redactor.hpp"
#include "jevcore/answers.hpp"
#include "judge/ask/ask_tasks.hpp"
#include "judge/ask/self_check.hpp"
#include "judge/plan.hpp"

#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jevcore::judge {

enum class Layout { alone, packed };

/// Every question about every state. States never share a request's state, because Jev confuses
/// subjects that do. They may be added while the plan runs, and are forgotten once taken, so a list
/// of any length needs little memory.
///
/// To be packed, states first wait while a sample of them is asked both ways.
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

  /// For a list: `learn` what can be seen of it beforehand, then `set_questions`, `add` each item,
  /// and `close`. An item over its cap fails alone.
  explicit AskPlan(const Rules& rules, Layout layout = Layout::alone);
  void learn(const Json& state);
  void learn_unsent(const Json& unsent) { redact().learn(unsent); }
  Result<void> set_questions(std::span<const RawQuestion> questions);
  /// Nothing is asked about null, which finishes with neither answers nor an error.
  void add(const Json& state);
  void add_failed(std::string error);
  /// The input has paused: plans what was held back for the sake of the states after it.
  void flush();
  void close();
  /// Whether a source should add more before rows are taken.
  bool has_room() const;

  /// The requests that so many states would take, if they are like those seen so far.
  std::size_t requests_for(std::size_t states, Layout layout) const;
  /// Refuses a list that has passed the request limit, and says what the whole of it would need.
  Result<void> require_within_limit(std::size_t items_to_come) const;

  std::size_t size() const override { return tasks_.size(); }
  Result<egress::Request> request(std::size_t task) const override { return tasks_.request(task); }
  bool accept(std::size_t task, const provider::Reply& reply) override;
  bool halve(std::size_t task, provider::Failure::Kind /*why*/) override {
    return tasks_.halve(task);
  }
  void give_up(std::size_t task, const std::string& reason) override;
  bool awaits_input() const override { return !is_closed_; }

  /// States not yet taken, less those that the redactor holds back.
  std::size_t backlog() const { return states_.size() - held_.size(); }
  /// The next state in order, if it is finished. One that got no reply has an error and no answers.
  std::optional<Finished> take_finished();
  std::vector<Answers> take_results();

  /// Null unless packing was asked for.
  const SelfCheck* self_check() const { return is_to_pack_ ? &check_ : nullptr; }
  /// Told when the check has ended.
  std::function<void(const SelfCheck&)> on_self_check;

private:
  struct State {
    /// Null until it is cleared, and if it cannot be sent.
    egress::Cleared value = egress::Cleared::null();
    PendingAnswers answers;
    /// For the redactor, or for the self-check.
    bool is_held = false;
  };
  struct Sampled {
    State* state;
    PendingAnswers packed;
  };

  egress::Caps caps() const { return rules().limits.caps(egress::Feature::ask); }
  bool is_packing() const { return is_to_pack_ && !check_.is_pointless && !check_.is_failing(); }
  void plan_cleared();
  void plan(State& state);
  void plan_packs();
  void start_check();
  void finish_check();

  egress::ListRedactor list_;
  AskTasks tasks_;
  /// A deque never moves its elements, so the others may point into it.
  std::deque<State> states_;
  std::deque<State*> held_;
  std::size_t backlog_bytes_ = 0;
  /// All the states that were fit to send, and their tokens.
  std::size_t sendable_ = 0;
  std::size_t sendable_tokens_ = 0;
  bool is_to_pack_;
  SelfCheck check_;
  std::vector<State*> unchecked_;
  std::deque<Sampled> sample_;
  /// A pipe may bring too few states for the whole sample, which then takes several rounds.
  bool is_last_round_ = false;
  bool is_paused_ = false;
  bool is_closed_ = false;
};

std::size_t count_unsound(const Answers& answers);
/// Whether a request about the state failed, or an answer is unsound.
bool is_incomplete(const Answers& answers);
std::size_t count_incomplete(const std::vector<Answers>& results);

}  // namespace jevcore::judge
