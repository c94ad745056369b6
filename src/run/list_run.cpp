#include "run/list_run.hpp"

#include "run/reading.hpp"

#include <span>
#include <utility>

namespace jevcore::run {
namespace {

/// Rows wait behind a slow one only so far.
constexpr std::size_t most_waiting_rows = 1024;

}  // namespace

Result<std::unique_ptr<ListRun>> ListRun::open(const std::string& path, input::ListOptions options,
                                               AskJob::Questions questions, Engine& engine,
                                               Filter admits) {
  // An item may be refused, which must happen before any is sent.
  options.holds_pipe = options.holds_pipe || admits != nullptr;
  AskJob job(engine.config().rules, questions);
  auto source = input::ListSource::open(path, options, engine.inbox(),
                                        [&](const input::Item& item) -> Result<void> {
                                          job.survey(item);
                                          JEV_CHECK(admits ? admits(item) : true);
                                          return {};
                                        });
  if (!source) {
    return std::unexpected(about_file(path, source.error()));
  }
  JEV_CHECK(job.plan()->set_questions(questions));
  return std::make_unique<ListRun>(path, std::move(job), std::move(*source), std::move(admits));
}

ListRun::ListRun(std::string path, AskJob job, std::unique_ptr<input::ListSource> source,
                 Filter admits)
    : path_(std::move(path)),
      job_(std::move(job)),
      source_(std::move(source)),
      admits_(std::move(admits)) {}

Result<void> ListRun::add(input::Item item) {
  const auto is_admitted = admits_ && item.error.empty() ? admits_(item) : true;
  if (!is_admitted) {
    return std::unexpected(about_file(path_, is_admitted.error()));
  }
  if (*is_admitted) {
    job_.add(std::move(item));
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
  while (plan.awaits_input() && plan.backlog() < most_waiting_rows && turn.awaited == nullptr) {
    if (auto item = source_->next()) {
      JEV_CHECK(add(std::move(*item)));
      turn.has_fed = true;
    } else if (source_->has_ended()) {
      plan.close();
      turn.has_fed = true;
    } else {
      // A pipe has paused, perhaps until its writer sees the answers so far.
      const std::size_t before = plan.backlog();
      plan.flush();
      turn = {turn.has_fed || plan.backlog() > before, &source_->stream()};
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
