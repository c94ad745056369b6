#include "judge/ask/ask_plan.hpp"

#include "base/sha256.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <map>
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
  if (plan->sendable_ == 0) {
    return fail("{}", plan->states_.front().answers.result.error);
  }
  return plan;
}

AskPlan::AskPlan(const Rules& rules, Layout layout)
    : Plan(rules),
      list_(redact(), egress::Numbering::each_entry),
      tasks_(rules),
      is_to_pack_(layout == Layout::packed),
      check_{.is_pointless = rules.limits.most_packed <= 1} {}

std::size_t AskPlan::requests_for(std::size_t states, Layout layout) const {
  if (layout == Layout::alone || rules().limits.most_packed <= 1) {
    return tasks_.requests_alone(states);
  }
  const std::size_t tokens = sendable_tokens_ / std::max<std::size_t>(sendable_, 1);
  const std::size_t sampled = std::min(states, SelfCheck::wanted_rows);
  return tasks_.requests_alone(sampled) + tasks_.requests_packed(sampled, tokens) +
         tasks_.requests_packed(states - sampled, tokens);
}

Result<void> AskPlan::require_within_limit(std::size_t items_to_come) const {
  const Layout layout = is_to_pack_ ? Layout::packed : Layout::alone;
  if (requests_for(sendable_, layout) <= most_requests()) {
    return {};
  }
  const std::size_t states = sendable_ + held_.size() + items_to_come;
  const auto refused =
      require_request_count(requests_for(states, layout), rules(), is_to_pack_ ? "about " : "");
  const std::size_t packed = requests_for(states, Layout::packed);
  if (refused || packed >= requests_for(states, layout)) {
    return refused;
  }
  return fail("{}. With pack, it needs about {}", refused.error().message, packed);
}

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
  return tasks_.set_questions(std::move(cleared));
}

void AskPlan::add(const Json& state) {
  is_paused_ = false;
  if (state.is_null()) {
    states_.emplace_back();
  } else if (const auto worth = require_worth_redacting(state, caps()); !worth) {
    add_failed(worth.error().message);
  } else {
    held_.push_back(&states_.emplace_back(State{.is_held = true}));
    list_.add(state);
  }
  plan_cleared();
}

void AskPlan::add_failed(std::string error) {
  states_.emplace_back().answers.result.error = std::move(error);
  plan_packs();
}

void AskPlan::flush() {
  is_paused_ = true;
  list_.flush();
  plan_cleared();
}

void AskPlan::close() {
  is_closed_ = true;
  flush();
}

bool AskPlan::has_room() const {
  // Enough to keep every connection busy while one request is slow, and no more.
  return backlog() < (is_packing() ? 16'384 : 1024) && backlog_bytes_ < 16 * mebibyte;
}

void AskPlan::plan_cleared() {
  while (auto cleared = list_.take()) {
    State& state = *held_.front();
    held_.pop_front();
    state.is_held = false;
    const auto fits = *cleared ? egress::require_state_within((*cleared)->size(), caps())
                               : std::unexpected(cleared->error());
    if (!fits) {
      state.answers.result.error = fits.error().message;
      continue;
    }
    state.value = std::move(**cleared);
    const std::string& json = state.value.json();
    ++sendable_;
    sendable_tokens_ += egress::rough_tokens(json);
    backlog_bytes_ += json.size();
    plan(state);
  }
  plan_packs();
}

void AskPlan::plan(State& state) {
  state.is_held = is_packing() && !check_.has_passed;
  if (state.is_held) {
    unchecked_.push_back(&state);
  } else if (is_packing()) {
    tasks_.add_packed(state.value, state.answers);
  } else {
    tasks_.add_alone(state.value, state.answers);
  }
}

/// Packs and samples wait to be full, but only while more states can come and something is running.
void AskPlan::plan_packs() {
  if (!sample_.empty() && tasks_.is_idle()) {
    finish_check();
  }
  if (is_closed_ || (tasks_.is_idle() && (is_paused_ || !has_room()))) {
    if (sample_.empty() && !unchecked_.empty()) {
      start_check();
    }
    tasks_.close_pack();
  }
}

/// The sample goes by digest, so that it is spread over a sorted list, and an edit hardly moves it.
void AskPlan::start_check() {
  const std::size_t wanted = SelfCheck::wanted_rows - check_.rows;
  std::map<Digest, State*> lowest;
  for (State* const state : unchecked_) {
    lowest.emplace(sha256({state->value.json()}), state);
    if (lowest.size() > wanted) {
      lowest.erase(std::prev(lowest.end()));
    }
  }
  is_last_round_ = lowest.size() == wanted || is_closed_ || !has_room();
  for (const auto& [digest, state] : lowest) {
    std::erase(unchecked_, state);
    tasks_.add_alone(state->value, state->answers);
    tasks_.add_packed(state->value, sample_.emplace_back(Sampled{state}).packed);
  }
}

void AskPlan::finish_check() {
  std::vector<Sampled*> agreeing;
  for (Sampled& row : sample_) {
    row.state->is_held = false;
    if (check_.compare(row.state->answers.result, row.packed.result) &&
        !is_incomplete(row.packed.result)) {
      agreeing.push_back(&row);
    }
  }
  check_.has_passed = is_last_round_ && !check_.is_failing();
  // A list is answered in one layout as far as it can be, since a threshold holds for only one.
  for (std::size_t i = 0; check_.has_passed && i < agreeing.size(); ++i) {
    agreeing[i]->state->answers = std::move(agreeing[i]->packed);
  }
  sample_.clear();
  if (on_self_check && (check_.has_passed || check_.is_failing())) {
    on_self_check(check_);
  }
  for (State* const state : std::exchange(unchecked_, {})) {
    plan(*state);
  }
}

bool AskPlan::accept(std::size_t task, const provider::Reply& reply) {
  const bool is_sound = tasks_.accept(task, reply);
  plan_packs();
  return is_sound;
}

void AskPlan::give_up(std::size_t task, const std::string& reason) {
  tasks_.give_up(task, reason);
  plan_packs();
}

std::optional<AskPlan::Finished> AskPlan::take_finished() {
  if (states_.empty() || states_.front().is_held || states_.front().answers.open > 0) {
    return std::nullopt;
  }
  State& state = states_.front();
  Finished finished{std::move(state.answers.result)};
  if (!state.value.is_null()) {
    backlog_bytes_ -= state.value.json().size();
    finished.sent = std::move(state.value);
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
