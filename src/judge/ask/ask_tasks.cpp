#include "judge/ask/ask_tasks.hpp"

#include "base/text.hpp"
#include "judge/answer.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::judge {

using egress::Cleared;
using egress::Literal;

Result<void> AskTasks::set_questions(std::vector<ClearedQuestion> questions) {
  constexpr std::size_t most_in_a_request = 64;
  const std::size_t cap = rules_->limits.caps(egress::Feature::ask).questions;
  questions_ = std::move(questions);
  std::vector<egress::Question> batch;
  std::size_t size = 1;
  for (const auto& [shape, question] : questions_) {
    const std::size_t needed = question.size();
    if (needed + 1 > cap) {
      return fail(
          "questions.{} is {} characters, over the cap of {}; shorten it, or raise "
          "JEV_MAX_QUESTION_CHARS",
          shorten(shape.id, 200), needed + 1, cap);
    }
    if (size + needed > cap || batch.size() == most_in_a_request) {
      batches_.emplace_back(std::exchange(batch, {}));
      size = 1;
    }
    size += needed;
    batch.push_back(question);
    const egress::Question frame = packed(Cleared::numbered("q", egress::most_packed_questions),
                                          Literal(""), own_loads_.size());
    own_loads_.push_back({frame.size(), egress::rough_tokens(frame.body().json())});
  }
  batches_.emplace_back(std::move(batch));
  return require_request_count(batches_.size(), *rules_);
}

void AskTasks::expect_answers(PendingAnswers& into) const {
  into.result.answers.resize(questions_.size());
  into.open = questions_.size();
}

void AskTasks::add_alone(const Cleared& state, PendingAnswers& into) {
  expect_answers(into);
  std::size_t question = 0;
  for (const egress::Questions& batch : batches_) {
    Task& task = open_[size_++] = {.questions = &batch};
    while (task.entries.size() < batch.list().size()) {
      task.entries.push_back({&state, &into, question++});
    }
  }
}

/// The record comes first: with the question first, answers were reported to move three times as
/// far.
egress::Question AskTasks::packed(Cleared id, const Cleared& state, std::size_t question) const {
  const egress::Question& own = questions_[question].sent;
  return {
      std::move(id), own.type,
      rules_->text_only
          ? Cleared::joined({state.as_string(), Literal("\n\n"), own.instructions})
          : Cleared::object({{Literal("record"), state}, {Literal("question"), own.instructions}}),
      own.options};
}

AskTasks::Load AskTasks::load_of(const Cleared& state) const {
  return {rules_->text_only ? state.as_string().size() : state.size(),
          egress::rough_tokens(state.json())};
}

bool AskTasks::fits(Load held, Load added) const {
  return held.characters + added.characters <
             rules_->limits.caps(egress::Feature::pack).questions &&
         held.tokens + added.tokens <= egress::most_packed_tokens;
}

void AskTasks::add_packed(const Cleared& state, PendingAnswers& into) {
  const Load record = load_of(state);
  if (!std::ranges::all_of(own_loads_, [&](Load own) { return fits(record, own); })) {
    add_alone(state, into);
    return;
  }
  expect_answers(into);
  for (std::size_t question = 0; question < questions_.size(); ++question) {
    const Load load{record.characters + own_loads_[question].characters,
                    record.tokens + own_loads_[question].tokens};
    if (pack_.size() == rules_->limits.most_packed || !fits(pack_load_, load)) {
      close_pack();
    }
    pack_.push_back({&state, &into, question});
    pack_load_ = {pack_load_.characters + load.characters, pack_load_.tokens + load.tokens};
  }
}

void AskTasks::close_pack() {
  if (!pack_.empty()) {
    open_[size_++] = {std::exchange(pack_, {})};
    pack_load_ = {};
  }
}

std::size_t AskTasks::requests_packed(std::size_t states, std::size_t tokens_each) const {
  std::size_t tokens = 0;
  for (const Load own : own_loads_) {
    tokens += states * (tokens_each + own.tokens);
  }
  const auto parts = [](std::size_t whole, std::size_t most) { return (whole + most - 1) / most; };
  return std::max(parts(states * questions_.size(), rules_->limits.most_packed),
                  parts(tokens, egress::most_packed_tokens));
}

Result<egress::Request> AskTasks::request(std::size_t task) const {
  const auto& [entries, questions] = open_.at(task);
  if (questions != nullptr) {
    return egress::Request::make(rules_->limits, egress::Feature::ask, *entries.front().state,
                                 *questions);
  }
  std::vector<egress::Question> list;
  list.reserve(entries.size());
  for (const Entry& entry : entries) {
    list.push_back(packed(Cleared::numbered("q", list.size()), *entry.state, entry.question));
  }
  return egress::Request::make(rules_->limits, egress::Feature::pack, Literal(""), std::move(list));
}

bool AskTasks::accept(std::size_t task, const provider::Reply& reply) {
  const std::vector<Entry> entries = std::move(open_.extract(task).mapped().entries);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const auto& [state, into, question] = entries[i];
    into->result.answers[question] =
        decide(questions_[question].shape, reply.answers[i], rules_->policy);
    into->result.model = std::max(into->result.model, reply.model);
    --into->open;
  }
  return std::ranges::all_of(reply.answers, [](const auto& answer) { return answer.has_value(); });
}

bool AskTasks::halve(std::size_t task) {
  if (open_.at(task).questions != nullptr || open_.at(task).entries.size() < 2) {
    return false;
  }
  const std::vector<Entry> entries = std::move(open_.extract(task).mapped().entries);
  const auto middle = entries.begin() + static_cast<std::ptrdiff_t>(entries.size() / 2);
  open_[size_++] = {{entries.begin(), middle}};
  open_[size_++] = {{middle, entries.end()}};
  return true;
}

void AskTasks::give_up(std::size_t task, const std::string& reason) {
  const std::vector<Entry> entries = std::move(open_.extract(task).mapped().entries);
  for (const auto& [state, into, question] : entries) {
    const AnswerShape& shape = questions_[question].shape;
    into->result.answers[question] = {.id = shape.id, .type = shape.type, .reason = reason};
    if (into->failed++ == 0 || question < into->first_failed) {
      into->first_failed = question;
      into->result.error = reason;
    }
    if (into->failed == questions_.size()) {
      into->result.answers.clear();
    }
    --into->open;
  }
}

}  // namespace jevcore::judge
