#include "run/list_run.hpp"

#include "run/reading.hpp"

#include <span>
#include <utility>

namespace jevcore::run {

Result<std::unique_ptr<ListRun>> ListRun::open(const std::string& path, Options options,
                                               AskJob::Questions questions, Engine& engine) {
  // An item may be refused, which must happen before any is sent, and a sample is drawn from all.
  options.list.holds_pipe = options.list.holds_pipe || options.admits != nullptr ||
                            options.sample > 0 || options.is_settled;
  auto run = std::make_unique<ListRun>(
      path, AskJob(engine.config().rules, questions, options.layout), std::move(options.admits));
  auto source = input::ListSource::open(
      path, options.list, engine.inbox(), [&](const input::Item& item) -> Result<void> {
        run->job_.survey(item);
        JEV_TRY(is_admitted, run->admits_ ? run->admits_(item) : true);
        run->surveyed_ += is_admitted && !(options.is_settled && options.is_settled(item)) ? 1 : 0;
        return {};
      });
  if (!source) {
    return std::unexpected(about_file(path, source.error()));
  }
  run->source_ = std::move(*source);
  run->is_settled_ = std::move(options.is_settled);
  if (options.sample > 0) {
    run->sample_.emplace(options.sample, run->surveyed_);
  }
  JEV_CHECK(run->plan()->set_questions(questions));
  return run;
}

ListRun::ListRun(std::string path, AskJob job, Filter admits)
    : path_(std::move(path)), job_(std::move(job)), admits_(std::move(admits)) {}

std::optional<std::size_t> ListRun::expected_items() const {
  if (!source_->total()) {
    return std::nullopt;
  }
  return sample_ ? sample_->size() : surveyed_;
}

Result<void> ListRun::add(input::Item item) {
  const auto is_admitted = admits_ && item.error.empty() ? admits_(item) : true;
  if (!is_admitted) {
    return std::unexpected(about_file(path_, is_admitted.error()));
  }
  const bool is_drawn = !sample_ || sample_->holds(admitted_);
  admitted_ += *is_admitted ? 1 : 0;
  if (*is_admitted && is_drawn) {
    is_settled_&& is_settled_(item) ? job_.keep(std::move(item.origin)) : job_.add(std::move(item));
  } else {
    job_.pass_over();
    ++passed_over_;
  }
  return {};
}

Result<Feeder::Turn> ListRun::feed() {
  JEV_CHECK(job_.drain(*sink_));
  judge::AskPlan& plan = *job_.plan();
  Turn turn;
  while (plan.awaits_input() && plan.has_room() && turn.awaited == nullptr) {
    if (auto item = source_->next()) {
      JEV_CHECK(add(std::move(*item)));
      turn.has_fed = true;
    } else if (source_->has_ended()) {
      plan.close();
      turn.has_fed = true;
    } else {
      // A pipe has paused, perhaps until its writer sees the answers so far.
      const auto before = std::pair(plan.backlog(), plan.size());
      plan.flush();
      turn = {turn.has_fed || std::pair(plan.backlog(), plan.size()) != before, &source_->stream()};
    }
  }
  JEV_CHECK(job_.drain(*sink_));
  return turn;
}

Result<std::optional<Error>> ListRun::finish(const schedule::CallEnd& end) {
  RowList last;
  JEV_CHECK(job_.drain(last));
  // After a stop most were never tried. The last answer is shown, and one row with the error.
  std::size_t shown = last.rows.size();
  while (end.stopped && shown > 1 && last.rows[shown - 2].judged.answers.empty() &&
         last.rows[shown - 1].judged.answers.empty()) {
    --shown;
  }
  for (const Row& row : std::span(last.rows).first(shown)) {
    JEV_CHECK(sink_->take(row));
  }
  JEV_CHECK(sink_->flush());
  if (const auto& why = end.error ? end.error : end.stopped) {
    const bool has_held_back = shown < last.rows.size();
    const bool has_more = has_held_back || plan()->awaits_input() || plan()->backlog() > 0;
    return Error{has_more ? fmt::format("stopped before index {}. {}",
                                        has_held_back ? last.rows[shown].index : done(), *why)
                          : *why};
  }
  if (const Result<void>& health = source_->health(); !health) {
    return about_file(path_, health.error());
  }
  return std::nullopt;
}

}  // namespace jevcore::run
