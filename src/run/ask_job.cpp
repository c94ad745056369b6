#include "run/ask_job.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::run {

AskJob::AskJob(std::shared_ptr<judge::AskPlan> plan, Questions questions)
    : plan_(std::move(plan)), tally_(questions) {}

Result<AskJob> AskJob::about_state(const judge::Rules& rules, Questions questions,
                                   const Json& state) {
  JEV_TRY(plan, judge::AskPlan::about_state(rules, questions, state));
  return AskJob(std::move(plan), questions);
}

Result<AskJob> AskJob::about_items(const judge::Rules& rules, Questions questions,
                                   std::vector<input::Item> items, judge::Layout layout) {
  AskJob job(rules, questions, layout);
  // With more items than this the call is refused, unless some of them fail alone.
  const std::size_t most = 2 * rules.limits.requests_per_call *
                           (layout == judge::Layout::packed ? rules.limits.most_packed : 1);
  for (const input::Item& item : std::span(items).first(std::min(items.size(), most))) {
    job.survey(item);
  }
  JEV_CHECK(job.plan_->set_questions(questions));
  for (std::size_t i = 0; i < items.size(); ++i) {
    job.add(std::move(items[i]));
    JEV_CHECK(job.plan_->require_within_limit(items.size() - i - 1));
  }
  job.plan_->close();
  JEV_CHECK(job.plan_->require_within_limit(0));
  return job;
}

void AskJob::survey(const input::Item& item) {
  plan_->learn(item.value);
  plan_->learn_unsent(item.unsent);
  ++surveyed_;
}

void AskJob::add(input::Item item) {
  if (next_index_ >= surveyed_) {
    plan_->learn_unsent(item.unsent);
  }
  if (item.error.empty()) {
    plan_->add(item.value);
  } else {
    plan_->add_failed(std::move(item.error));
  }
  waiting_.push_back({next_index_++, std::move(item.origin)});
}

void AskJob::keep(input::Origin origin) {
  plan_->add(Json());
  waiting_.push_back({.index = next_index_++, .origin = std::move(origin), .is_kept = true});
}

Result<void> AskJob::drain(RowSink& sink) {
  while (auto finished = plan_->take_finished()) {
    Row row = std::move(waiting_.front());
    waiting_.pop_front();
    row.sent = std::move(finished->sent);
    row.judged = std::move(finished->answers);
    tally_.count(row);
    JEV_CHECK(sink.take(row));
  }
  return sink.flush();
}

Answers AskJob::take_answers() {
  return std::move(plan_->take_results().front());
}

}  // namespace jevcore::run
