#pragma once

#include "egress/redactor.hpp"
#include "egress/request.hpp"
#include "judge/question.hpp"
#include "provider/reply.hpp"

#include <map>
#include <string>
#include <vector>

namespace jevcore::judge {

/// The answers about one state, as they come in.
struct PendingAnswers {
  Answers result;
  std::size_t open = 0;
  std::size_t failed = 0;
  /// The first of the failed questions, whose reason is the state's error.
  std::size_t first_failed = 0;
};

/// The requests that put a set of questions to states, in either of two layouts. *Alone*, the state
/// is the request's own. *Packed*, the request's state is empty, and each question carries the
/// state that it is about, so that hundreds share a request and none sees another.
///
/// A state and its answers must stay where they are until its tasks have ended.
class AskTasks {
public:
  /// `rules` must outlive it.
  explicit AskTasks(const Rules& rules) : rules_(&rules) {}

  Result<void> set_questions(std::vector<ClearedQuestion> questions);

  void add_alone(const egress::Cleared& state, PendingAnswers& into);
  /// It joins the open pack, which becomes a task when it is full or is closed. A state that would
  /// not fit any pack goes alone.
  void add_packed(const egress::Cleared& state, PendingAnswers& into);
  void close_pack();

  std::size_t size() const { return size_; }
  bool is_idle() const { return open_.empty(); }
  Result<egress::Request> request(std::size_t task) const;
  bool accept(std::size_t task, const provider::Reply& reply);
  bool halve(std::size_t task);
  void give_up(std::size_t task, const std::string& reason);

  std::size_t requests_alone(std::size_t states) const { return states * batches_.size(); }
  /// Roughly, for states of that many tokens.
  std::size_t requests_packed(std::size_t states, std::size_t tokens_each) const;

private:
  /// One question about one state.
  struct Entry {
    const egress::Cleared* state;
    PendingAnswers* into;
    std::size_t question;
  };
  struct Task {
    std::vector<Entry> entries;
    /// Null for a pack.
    const egress::Questions* questions = nullptr;
  };
  /// What a pack, or a part of one, takes.
  struct Load {
    std::size_t characters = 0;
    std::size_t tokens = 0;
  };

  void expect_answers(PendingAnswers& into) const;
  egress::Question packed(egress::Cleared id, const egress::Cleared& state,
                          std::size_t question) const;
  Load load_of(const egress::Cleared& state) const;
  bool fits(Load held, Load added) const;

  const Rules* rules_;
  std::vector<ClearedQuestion> questions_;
  /// For each question, what it takes in a pack besides its state.
  std::vector<Load> own_loads_;
  /// The questions, in as few requests as their cap allows.
  std::vector<egress::Questions> batches_;
  std::map<std::size_t, Task> open_;
  std::size_t size_ = 0;
  std::vector<Entry> pack_;
  Load pack_load_;
};

}  // namespace jevcore::judge
