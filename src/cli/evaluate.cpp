#include "cli/evaluate.hpp"

#include "base/text.hpp"
#include "cli/inputs.hpp"
#include "cli/outcome.hpp"
#include "io/output_file.hpp"
#include "measure/report.hpp"
#include "output/answers_json.hpp"
#include "output/evaluate_output.hpp"
#include "output/evaluate_sink.hpp"
#include "output/result_json.hpp"
#include "output/sheet_sink.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace jevcore::cli {
namespace {

using Evaluations = std::span<const measure::Evaluation>;

/// Made before anything is sent, so that a path that cannot be written costs nothing.
Result<std::optional<io::OutputFile>> create_report(const Evaluate& command) {
  if (!command.report) {
    return std::nullopt;
  }
  const std::string& name = *command.report;
  JEV_CHECK(output::require_not_input(
      name, {command.ask.items.value_or("-"), command.ask.questions.value_or("-")}));
  // This also guards the env file and the store, whose names are not known here.
  const std::string lower = ascii_lower(name);
  if (std::error_code ignored; !lower.ends_with(".html") && !lower.ends_with(".htm") &&
                               std::filesystem::exists(io::to_path(name), ignored)) {
    return fail("--report {} would replace something that is no web page; choose another name",
                name);
  }
  auto file = io::OutputFile::create(io::to_path(name));
  if (!file) {
    return fail("cannot write {}: {}", name, file.error().message);
  }
  return std::optional(std::move(*file));
}

bool was_packed(const run::ListRun& items) {
  const judge::SelfCheck* const check = items.plan()->self_check();
  return check != nullptr && check->has_passed;
}

Result<void> write_report(io::OutputFile& file, const Evaluate& command, Evaluations evaluations,
                          const Receipt& receipt, bool is_packed) {
  const std::string items = command.ask.items.value_or("-");
  const std::string models = receipt.mixed_models.empty()
                                 ? receipt.model
                                 : fmt::to_string(fmt::join(receipt.mixed_models, " and "));
  // Without its folders, the name says nothing about the machine.
  const std::string source =
      fmt::format("{}, answered by {} ({}), {} --pack",
                  items == "-" ? "Standard input" : items.substr(items.find_last_of("/\\") + 1),
                  models, receipt.provider, is_packed ? "with" : "without");
  const auto written = file.write(measure::report_page(evaluations, source));
  const auto committed = written ? file.commit() : written;
  return committed
             ? committed
             : fail("cannot write {}: {}", command.report.value_or(""), committed.error().message);
}

Result<void> print_evaluations(Evaluations evaluations, bool as_json, const run::ListRun& items,
                               const Receipt& receipt) {
  if (as_json) {
    Json by_id = Json::object();
    for (const measure::Evaluation& evaluation : evaluations) {
      append(by_id, evaluation.id, output::encode_evaluation(evaluation));
    }
    Json fields{{"questions", std::move(by_id)},
                {"layout", was_packed(items) ? "packed" : "alone"}};
    output::append_self_check(fields, *items.plan());
    return print_json(
        output::encode_result(std::move(fields), items.tally().incomplete(), receipt));
  }
  std::vector<std::string> parts;
  parts.reserve(evaluations.size());
  for (const measure::Evaluation& evaluation : evaluations) {
    parts.push_back(output::display_evaluation(evaluation, output::Style::of_output()));
  }
  if (was_packed(items) ||
      std::ranges::any_of(evaluations, [](const auto& one) { return one.threshold.has_value(); })) {
    parts.push_back(
        fmt::format("This holds only for the layout that it was measured in: {} --pack.\n",
                    was_packed(items) ? "with" : "without"));
  }
  return output::print(fmt::to_string(fmt::join(parts, "\n")));
}

/// A status must show whether the floors alone pass an answer, since a lower threshold than the
/// present one may do. Thresholds are never sent, so the requests stay those of `ask`.
std::vector<judge::RawQuestion> without_thresholds(std::vector<judge::RawQuestion> questions) {
  for (judge::RawQuestion& question : questions) {
    question.threshold.reset();
  }
  return questions;
}

}  // namespace

Result<int> evaluate(const Evaluate& command, run::Engine& engine) {
  if (command.max_error && (*command.max_error <= 0 || *command.max_error >= 1)) {
    return fail("--max-error must be above 0 and below 1, such as 0.05 for 5%");
  }
  JEV_TRY(questions, read_questions(command.ask, engine.config()));
  output::EvaluationSink sink(questions, engine.config().rules.known_keys);
  for (const std::string& pair : command.labels) {
    JEV_CHECK(sink.score(pair));
  }
  const auto asked = without_thresholds(questions);
  const auto is_labelled = [&sink](const input::Item& item) {
    return sink.is_labelled(item.origin);
  };
  JEV_CHECK(
      require_no_fallback_over(command.report.value_or(""), command.ask.output, engine.config()));
  run::ListRun::Options options = run_options(command.ask, engine);
  options.list.withheld = sink.columns();
  options.admits = is_labelled;
  JEV_TRY(items, run::ListRun::open(command.ask.items.value_or("-"), options, asked, engine));
  JEV_TRY(report, create_report(command));
  JEV_TRY(end, run_list(*items, sink, command.ask.output, engine));
  if (!end) {
    return exit_status::success;
  }
  // Lists are often sorted, so the rows before a stop are no sample of the whole.
  if (const auto& failure = end->failure) {
    return std::unexpected(*failure);
  }
  if (items->tally().items() == 0) {
    return fail("no row has a label; fill in {}", fmt::join(sink.columns(), " or "));
  }
  const std::size_t incomplete = items->tally().incomplete();
  const auto evaluations = sink.evaluate(command.max_error, end->receipt.synthetic);
  JEV_CHECK(print_evaluations(evaluations, command.ask.output.json, *items, end->receipt));
  if (report) {
    JEV_CHECK(write_report(*report, command, evaluations, end->receipt, was_packed(*items)));
  }
  const bool falls_short = std::ranges::any_of(
      evaluations, [](const measure::Evaluation& one) { return one.shortfall.has_value(); });
  return conclude(end->receipt, incomplete,
                  falls_short ? exit_status::negative : exit_status::success, engine);
}

}  // namespace jevcore::cli
