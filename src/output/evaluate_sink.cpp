#include "output/evaluate_sink.hpp"

#include "measure/labels.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace jevcore::output {

Result<void> EvaluationSink::score(std::string_view pair) {
  // An id or a column may itself hold an equals sign.
  const auto question = std::ranges::find_if(questions_, [pair](const judge::RawQuestion& one) {
    return pair.starts_with(one.id + "=") && pair.size() > one.id.size() + 1;
  });
  if (question == questions_.end()) {
    std::vector<std::string> ids(questions_.size());
    std::ranges::transform(questions_, ids.begin(), &judge::RawQuestion::id);
    return fail("--label {}: write it as ID=COLUMN, with a question's id: {}", pair,
                fmt::join(ids, ", "));
  }
  const std::size_t position = question - questions_.begin();
  if (std::ranges::find(scored_, position, &Scored::question) != scored_.end()) {
    return fail(R"(--label names the question "{}" twice; give it one column)", question->id);
  }
  const std::string_view name = pair.substr(question->id.size() + 1);
  const std::size_t column = std::ranges::find(columns_, name) - columns_.begin();
  if (column == columns_.size()) {
    columns_.emplace_back(name);
  }
  scored_.push_back({position, column, measure::Evaluator(*question, keys_)});
  return {};
}

Result<std::optional<std::size_t>> EvaluationSink::label_for(const Scored& scored,
                                                             const input::Origin& origin) const {
  // A damaged entry has no cells.
  if (scored.column >= origin.withheld.size()) {
    return std::nullopt;
  }
  auto label =
      measure::read_label(questions_[scored.question], origin.withheld[scored.column], keys_);
  return label ? label
               : fail(R"(line {}, column "{}": {})", origin.line, columns_[scored.column],
                      label.error().message);
}

Result<bool> EvaluationSink::is_labelled(const input::Origin& origin) const {
  bool has_any = false;
  for (const Scored& scored : scored_) {
    JEV_TRY(label, label_for(scored, origin));
    has_any = has_any || label.has_value();
  }
  return has_any;
}

Result<void> EvaluationSink::take(const run::Row& row) {
  for (Scored& scored : scored_) {
    JEV_TRY(label, label_for(scored, row.origin));
    if (!label) {
      continue;
    }
    if (row.judged.answers.empty()) {
      scored.evaluator.add_unjudged(row.origin.line,
                                    row.is_empty() ? "it is empty" : row.judged.error);
    } else if (const Answer& answer = row.judged.answers.at(scored.question); answer.is_sound()) {
      scored.evaluator.add(answer, *label, row.origin.line,
                           row.sent ? row.sent->json() : std::string());
    } else {
      scored.evaluator.add_unjudged(row.origin.line, answer.reason);
    }
  }
  return {};
}

std::vector<measure::Evaluation> EvaluationSink::evaluate(std::optional<double> max_error,
                                                          bool is_synthetic) const {
  std::vector<measure::Evaluation> evaluations;
  evaluations.reserve(scored_.size());
  for (const Scored& scored : scored_) {
    evaluations.push_back(scored.evaluator.evaluate(max_error, is_synthetic));
  }
  return evaluations;
}

}  // namespace jevcore::output
