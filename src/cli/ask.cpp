#include "cli/commands.hpp"
#include "cli/inputs.hpp"
#include "cli/outcome.hpp"
#include "output/answers_json.hpp"
#include "output/display.hpp"
#include "output/line_sink.hpp"
#include "output/sheet_sink.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::cli {
namespace {

using Match = run::Conditions::Match;

Result<run::Conditions> read_conditions(std::string_view option,
                                        const std::vector<std::string>& pairs,
                                        run::AskJob::Questions questions,
                                        const settings::Config& config) {
  run::Conditions conditions;
  for (const std::string_view pair : pairs) {
    const auto equals = pair.find('=');
    const auto added = equals == std::string_view::npos
                           ? fail("write it as ID=VALUE, such as urgent=yes")
                           : conditions.add(questions, pair.substr(0, equals),
                                            pair.substr(equals + 1), config.rules.known_keys);
    if (!added) {
      return fail("{}: {}", option, added.error().message);
    }
  }
  return conditions;
}

int status_of(Match match) {
  if (match == Match::met) {
    return exit_status::success;
  }
  return match == Match::unmet ? exit_status::negative : exit_status::inconclusive;
}

/// Holds each row to --expect on its way to another sink.
class ExpectingSink final : public run::RowSink {
public:
  ExpectingSink(const run::Conditions& expected, run::RowSink& next)
      : expected_(&expected), next_(&next) {}

  Result<void> take(const run::Row& row) override {
    if (const Match match = expected_->match(row.judged); match > worst_) {
      worst_ = match;
      first_worst_line_ = row.origin.line;
    }
    return next_->take(row);
  }
  Result<void> flush() override { return next_->flush(); }

  Match worst() const { return worst_; }
  std::size_t first_worst_line() const { return first_worst_line_; }

private:
  const run::Conditions* expected_;
  run::RowSink* next_;
  Match worst_ = Match::met;
  std::size_t first_worst_line_ = 0;
};

void keep_decided_rows(run::ListRun::Options& options, run::AskJob::Questions questions) {
  std::ranges::transform(questions, std::back_inserter(options.list.withheld),
                         output::status_column);
  options.is_settled = [](const input::Item& item) {
    return item.error.empty() &&
           std::ranges::all_of(item.origin.withheld, [](const std::string& status) {
             return status == name_of(Status::decided);
           });
  };
}

/// `ask --items`, which differs only in its sink.
class AskItems {
public:
  AskItems(const Ask& command, run::AskJob::Questions questions, const run::Conditions& expected,
           run::Engine& engine)
      : command_(&command), questions_(questions), expected_(&expected), engine_(&engine) {}

  Result<int> run() {
    const settings::Config& config = engine_->config();
    JEV_TRY(where, read_conditions("--where", command_->where, questions_, config));
    const std::string out = command_->out.value_or("");
    const bool is_sheet = command_->out && !ascii_lower(out).ends_with(".jsonl");
    if (is_sheet && !where.empty()) {
      return fail("a sheet keeps every row, so --where needs standard output or a .jsonl file");
    }
    JEV_CHECK(require_no_fallback_over(out, command_->output, config));
    run::ListRun::Options options = run_options(*command_, *engine_);
    options.list.keeps_whole = is_sheet;
    // What a workbook cannot hold is refused before anything is sent.
    options.list.holds_pipe = ascii_lower(out).ends_with(".xlsx");
    if (command_->only_undecided) {
      if (!is_sheet) {
        return fail(
            "--only-undecided revises a sheet, so --out must be a .csv, .tsv or .xlsx file");
      }
      keep_decided_rows(options, questions_);
    }
    JEV_TRY(items,
            run::ListRun::open(command_->items.value_or("-"), options, questions_, *engine_));
    if (!command_->out) {
      output::LineSink lines(config.endpoint.route.name, where);
      return run_into(*items, lines, [] { return Result<void>(); });
    }
    if (is_sheet) {
      JEV_TRY(sheet,
              output::SheetSink::create(out, input_paths(), items->source(), questions_,
                                        config.endpoint.route.is_mock(), command_->only_undecided));
      return run_into(*items, *sheet, [&] { return sheet->commit(); });
    }
    JEV_CHECK(output::require_not_input(out, input_paths()));
    auto file = io::OutputFile::create(io::to_path(out));
    if (!file) {
      return std::unexpected(about_file(out, file.error()));
    }
    output::LineSink lines(config.endpoint.route.name, where, &*file);
    return run_into(*items, lines, [&] { return file->commit(); });
  }

private:
  std::vector<std::string> input_paths() const {
    return {command_->items.value_or("-"), command_->questions.value_or("-")};
  }

  template <class Commit>
  Result<int> run_into(run::ListRun& items, run::RowSink& sink, Commit commit) {
    if (command_->out) {
      JEV_CHECK(engine_->keep_answers_beside(io::to_path(*command_->out)));
    }
    ExpectingSink expecting(*expected_, sink);
    JEV_TRY(end, run_list(items, expecting, command_->output, *engine_));
    if (!end) {
      return exit_status::success;
    }
    if (const auto& failure = end->failure) {
      if (command_->out) {
        engine_->log().always("no output was written; the same command again carries on");
      }
      return std::unexpected(*failure);
    }
    // Otherwise an earlier step that wrote nothing would pass.
    if (items.tally().items() == 0 && !expected_->empty()) {
      return fail("--expect has no item to hold to; the list is empty");
    }
    JEV_CHECK(commit());
    if (items.tally().incomplete() == 0) {
      engine_->discard_kept_answers();
    }
    JEV_CHECK(show_summary(items, end->receipt));
    if (expecting.worst() != Match::met) {
      engine_->log().always(fmt::format(
          "--expect: the item on line {} is the first that is {}", expecting.first_worst_line(),
          expecting.worst() == Match::unmet ? "decided otherwise" : "not decided"));
    }
    return conclude(end->receipt, items.tally().incomplete(), status_of(expecting.worst()),
                    *engine_);
  }

  /// Where stdout does not show every row.
  Result<void> show_summary(const run::ListRun& items, const Receipt& receipt) const {
    const run::Tally& tally = items.tally();
    if (command_->out || !command_->where.empty()) {
      engine_->log().always(output::summary_lines(tally));
    }
    if (!command_->out || !command_->output.json) {
      return {};
    }
    Json fields{{"summary", output::encode_summary(tally)}};
    output::append_self_check(fields, *items.plan());
    return print_json(output::encode_result(std::move(fields), tally.incomplete(), receipt));
  }

  const Ask* command_;
  run::AskJob::Questions questions_;
  const run::Conditions* expected_;
  run::Engine* engine_;
};

}  // namespace

Result<int> ask(const Ask& command, run::Engine& engine) {
  if (!command.items && !command.state) {
    return fail("give --state FILE or --items FILE; see jevcore-mcp ask --help");
  }
  JEV_TRY(questions, read_questions(command, engine.config()));
  JEV_TRY(expected, read_conditions("--expect", command.expect, questions, engine.config()));
  if (!command.state) {
    return AskItems(command, questions, expected, engine).run();
  }
  JEV_TRY(state, read_state(*command.state, command.encoding));
  JEV_TRY(job, before_sending(run::AskJob::about_state(engine.config().rules, questions, state)));
  JEV_TRY(receipt, run_whole(job.plan(), command.output, engine));
  if (!receipt) {
    return exit_status::success;
  }
  const Answers answers = job.take_answers();
  JEV_CHECK(command.output.json
                ? print_json(output::encode_asked(answers, *receipt))
                : output::print(output::display_answers(answers, output::Style::of_output())));
  return conclude(*receipt, judge::count_unsound(answers), status_of(expected.match(answers)),
                  engine);
}

}  // namespace jevcore::cli
