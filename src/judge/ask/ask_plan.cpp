#include "judge/ask/ask_plan.hpp"

#include "base/text.hpp"
#include "judge/answer.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::judge {

Result<std::shared_ptr<AskPlan>> AskPlan::about_state(const Rules& rules,
                                                      std::span<const RawQuestion> questions,
                                                      const Json& state) {
  auto plan = std::make_shared<AskPlan>(rules);
  plan->learn(state);
  JEV_CHECK(plan->set_questions(questions));
  plan->add(state);
  plan->close();
  if (plan->planned_.empty()) {
    return fail("{}", plan->states_.front().result.error);
  }
  return plan;
}

Result<void> AskPlan::require_within_limit(std::size_t items_to_come) const {
  return size() > most_requests()
             ? require_request_count(size() + (held_.size() + items_to_come) * batches_.size(),
                                     rules())
             : Result<void>();
}

AskPlan::AskPlan(const Rules& rules)
    : Plan(rules), list_(redact(), egress::Numbering::each_entry) {}

void AskPlan::learn(const Json& state) {
  if (require_worth_redacting(state, caps())) {
    list_.learn(state);
  }
}

Result<void> AskPlan::set_questions(std::span<const RawQuestion> questions) {
  for (const RawQuestion& question : questions) {
    redact().learn(question.instructions);
    for (const auto& [label, description] : question.criteria) {
      redact().learn(description);
    }
  }
  std::vector<ClearedQuestion> cleared;
  for (const RawQuestion& question : questions) {
    auto one = clear_question(question, rules(), redact());
    if (!one) {
      return fail("questions.{}: {}", egress::quotable(question.id, rules().known_keys),
                  one.error().message);
    }
    cleared.push_back(std::move(*one));
  }
  return make_batches(std::move(cleared));
}

Result<void> AskPlan::make_batches(std::vector<ClearedQuestion> questions) {
  constexpr std::size_t most_in_a_request = 64;
  std::vector<egress::Question> batch;
  std::size_t size = 1;
  const auto close_batch = [&] {
    batches_.push_back({shapes_.size() - batch.size(), shapes_.size(), std::exchange(batch, {})});
    size = 1;
  };
  for (ClearedQuestion& question : questions) {
    const std::size_t needed = question.sent.size();
    if (needed + 1 > caps().questions) {
      return fail(
          "questions.{} is {} characters, over the cap of {}; shorten it, or raise "
          "JEV_MAX_QUESTION_CHARS",
          shorten(question.shape.id, 200), needed + 1, caps().questions);
    }
    if (size + needed > caps().questions || batch.size() == most_in_a_request) {
      close_batch();
    }
    size += needed;
    batch.push_back(std::move(question.sent));
    shapes_.push_back(std::move(question.shape));
  }
  close_batch();
  return require_request_count(batches_.size(), rules());
}

void AskPlan::add(const Json& state) {
  if (state.is_null()) {
    states_.emplace_back();
    return;
  }
  if (const auto worth = require_worth_redacting(state, caps()); !worth) {
    add_failed(worth.error().message);
    return;
  }
  held_.push_back(&states_.emplace_back(State{.open_batches = batches_.size()}));
  list_.add(state);
  plan_cleared();
}

void AskPlan::add_failed(std::string error) {
  states_.push_back({.result = {.error = std::move(error)}});
}

void AskPlan::flush() {
  list_.flush();
  plan_cleared();
}

void AskPlan::close() {
  flush();
  is_closed_ = true;
}

void AskPlan::plan_cleared() {
  while (auto cleared = list_.take()) {
    State& state = *held_.front();
    held_.pop_front();
    const auto fits = *cleared ? egress::require_state_within((*cleared)->size(), caps())
                               : std::unexpected(cleared->error());
    if (fits) {
      state.value = std::move(**cleared);
      state.result.answers.resize(shapes_.size());
      planned_.push_back(&state);
    } else {
      state = {.result = {.error = fits.error().message}};
    }
  }
}

AskPlan::State& AskPlan::state_of(std::size_t task) const {
  return *planned_[task / batches_.size() - planned_taken_];
}

Result<egress::Request> AskPlan::request(std::size_t task) const {
  return egress::Request::make(rules().limits, egress::Feature::ask,
                               state_of(task).value.value_or(egress::Cleared::null()),
                               batches_[task % batches_.size()].questions);
}

bool AskPlan::accept(std::size_t task, const provider::Reply& reply) {
  State& state = state_of(task);
  const Batch& batch = batches_[task % batches_.size()];
  bool sound = true;
  for (std::size_t question = batch.first; question < batch.end; ++question) {
    Answer& answer = state.result.answers[question];
    answer = decide(shapes_[question], reply.answers[question - batch.first], rules().policy);
    sound = sound && answer.is_sound();
  }
  state.result.model = std::max(state.result.model, reply.model);
  --state.open_batches;
  return sound;
}

void AskPlan::give_up(std::size_t task, const std::string& reason) {
  State& state = state_of(task);
  const Batch& batch = batches_[task % batches_.size()];
  for (std::size_t question = batch.first; question < batch.end; ++question) {
    state.result.answers[question] = {
        .id = shapes_[question].id, .type = shapes_[question].type, .reason = reason};
  }
  if (state.failed_batches++ == 0 || task < state.first_failed) {
    state.first_failed = task;
    state.result.error = reason;
  }
  if (state.failed_batches == batches_.size()) {
    state.result.answers.clear();
  }
  --state.open_batches;
}

std::optional<AskPlan::Finished> AskPlan::take_finished() {
  if (states_.empty() || states_.front().open_batches > 0) {
    return std::nullopt;
  }
  Finished finished{std::move(states_.front().result), std::move(states_.front().value)};
  if (finished.sent) {
    planned_.pop_front();
    ++planned_taken_;
  }
  states_.pop_front();
  return finished;
}

std::vector<Answers> AskPlan::take_results() {
  std::vector<Answers> results;
  while (auto finished = take_finished()) {
    results.push_back(std::move(finished->answers));
  }
  return results;
}

std::size_t count_unsound(const Answers& answers) {
  return std::ranges::count(answers.answers, false, &Answer::is_sound);
}

bool is_incomplete(const Answers& answers) {
  return !answers.error.empty() || count_unsound(answers) > 0;
}

std::size_t count_incomplete(const std::vector<Answers>& results) {
  return std::ranges::count_if(results, is_incomplete);
}

}  // namespace jevcore::judge
