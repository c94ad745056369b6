#include "run/ask_job.hpp"

#include "run/item_values.hpp"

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
                                   std::vector<input::Item> items) {
  const ItemValues values(items);
  JEV_TRY(plan, judge::AskPlan::about_items(rules, questions, values.judged, values.unsent));
  AskJob job(std::move(plan), questions);
  for (input::Item& item : items) {
    job.waiting_.push_back({job.next_index_++, std::move(item.origin)});
  }
  return job;
}

void AskJob::add(input::Item item) {
  if (item.error.empty()) {
    plan_->learn_unsent(item.unsent);
    plan_->add(item.value);
  } else {
    plan_->add_failed(std::move(item.error));
  }
  waiting_.push_back({next_index_++, std::move(item.origin)});
}

Result<void> AskJob::drain(RowSink& sink) {
  while (auto finished = plan_->take_finished()) {
    Row row = std::move(waiting_.front());
    waiting_.pop_front();
    row.sent = std::move(finished->sent);
    row.judged = std::move(finished->answers);
    tally_.count(row.judged, row.is_empty());
    JEV_CHECK(sink.take(row));
  }
  return sink.flush();
}

Answers AskJob::take_answers() {
  return std::move(plan_->take_results().front());
}

}  // namespace jevcore::run
