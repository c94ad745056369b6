#include "cli/items_run.hpp"

#include "cli/complaint.hpp"
#include "cli/inputs.hpp"
#include "output/terminal.hpp"

#include <span>
#include <utility>

namespace jevcore::cli {
namespace {

/// Rows wait behind a slow one only so far.
constexpr std::size_t most_waiting_rows = 1024;

/// Nothing is answered in a preview, but an item that could never be sent is worth knowing of.
class PreviewSink final : public run::RowSink {
public:
  Result<void> take(const run::Row& row) override {
    if (!row.sent && !row.is_empty()) {
      ++unsendable;
      complain(fmt::format("item {} (line {}) would not be sent: {}", row.index, row.origin.line,
                           row.judged.error));
    }
    return {};
  }

  std::size_t unsendable = 0;
};

/// Takes the rows that are left when a run has ended. If it was stopped, most were never tried, so
/// it passes on only those up to the last answer, and then one that shows the error.
class LastRows final : public run::RowSink {
public:
  Result<void> take(const run::Row& row) override {
    rows_.push_back(row);
    return {};
  }

  /// Gives the index of the first row that it held back, if it held any back.
  Result<std::optional<std::size_t>> pass_on(run::RowSink& sink, bool was_stopped) {
    std::size_t shown = rows_.size();
    while (was_stopped && shown > 1 && rows_[shown - 2].judged.answers.empty() &&
           rows_[shown - 1].judged.answers.empty()) {
      --shown;
    }
    for (const run::Row& row : std::span(rows_).first(shown)) {
      JEV_CHECK(sink.take(row));
    }
    JEV_CHECK(sink.flush());
    return shown < rows_.size() ? std::optional(rows_[shown].index) : std::nullopt;
  }

private:
  std::vector<run::Row> rows_;
};

}  // namespace

Result<std::unique_ptr<ItemsRun>> ItemsRun::open(const Ask& command,
                                                 run::AskJob::Questions questions,
                                                 run::Engine& engine, Options options) {
  const std::string path = command.items.value_or("-");
  input::ListOptions list = list_options(command.list, command.encoding, engine);
  list.withheld = options.withheld;
  list.keeps_whole = options.keeps_whole;
  // An item may be refused, which must happen before any is sent.
  list.holds_pipe = options.admits != nullptr;
  const auto plan = std::make_shared<judge::AskPlan>(engine.config().rules);
  auto source = input::ListSource::open(path, list, engine.inbox(),
                                        [&](const input::Item& item) -> Result<void> {
                                          plan->learn(item.value);
                                          plan->learn_unsent(item.unsent);
                                          JEV_CHECK(options.admits ? options.admits(item) : true);
                                          return {};
                                        });
  if (!source) {
    return std::unexpected(about_file(path, source.error()));
  }
  JEV_CHECK(plan->set_questions(questions));
  return std::make_unique<ItemsRun>(command, run::AskJob(plan, questions), std::move(*source),
                                    engine, std::move(options));
}

ItemsRun::ItemsRun(const Ask& command, run::AskJob job, std::unique_ptr<input::ListSource> source,
                   run::Engine& engine, Options options)
    : path_(command.items.value_or("-")),
      flags_(command.output),
      job_(std::move(job)),
      source_(std::move(source)),
      engine_(&engine),
      options_(std::move(options)) {}

Result<std::optional<ItemsRun::End>> ItemsRun::run_into(run::RowSink& sink) {
  PreviewSink preview;
  sink_ = flags_.dry_run || flags_.estimate ? &preview : &sink;
  auto end = execute(job_.plan(), flags_, *engine_, this);
  sink_ = nullptr;
  JEV_CHECK(end);
  if (const auto& ended = *end) {
    JEV_TRY(failure, finish(*ended, sink));
    return End{ended->receipt, std::move(failure)};
  }
  if (!source_->health()) {
    return std::unexpected(about_file(path_, source_->health().error()));
  }
  if (preview.unsendable > 0) {
    return fail("{} could not be sent", counted(preview.unsendable, "item"));
  }
  return std::nullopt;
}

Result<std::optional<Error>> ItemsRun::finish(const schedule::CallEnd& end, run::RowSink& sink) {
  LastRows last;
  JEV_CHECK(job_.drain(last));
  JEV_TRY(held_back, last.pass_on(sink, end.stopped.has_value()));
  if (const auto& why = end.error ? end.error : end.stopped) {
    const bool has_more = held_back || job_.plan()->awaits_input() || job_.plan()->backlog() > 0;
    return Error{has_more
                     ? fmt::format("stopped before index {}. {}", held_back.value_or(done()), *why)
                     : *why};
  }
  if (!source_->health()) {
    return about_file(path_, source_->health().error());
  }
  return std::nullopt;
}

Result<void> ItemsRun::add(input::Item item) {
  const auto is_admitted = options_.admits && item.error.empty() ? options_.admits(item) : true;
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

Result<Feeder::Turn> ItemsRun::feed() {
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

}  // namespace jevcore::cli
