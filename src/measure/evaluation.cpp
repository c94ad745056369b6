#include "measure/evaluation.hpp"

#include "base/json.hpp"
#include "base/text.hpp"
#include "egress/redactor.hpp"
#include "measure/labels.hpp"

#include <algorithm>
#include <functional>

namespace jevcore::measure {
namespace {

constexpr std::size_t longest_excerpt = 600;

std::string plain_text_of(const Json& value) {
  return value.is_string() ? text_of(value) : dump(value);
}

/// A row of a table is sent as a JSON object, which reads better as lines of names and values.
std::string excerpt_of(std::string_view json) {
  const Json sent = parse_json(json, JsonNumbers::as_written).value_or(json);
  if (!sent.is_object()) {
    return shorten(plain_text_of(sent), longest_excerpt);
  }
  std::string text;
  for (const auto& [name, value] : members_of(sent)) {
    text += (sent.size() > 1 ? name + ": " : "") + plain_text_of(value) + "\n";
  }
  return shorten(trim(text), longest_excerpt);
}

std::string redacted_instructions(const Json& instructions, std::span<const std::string> keys) {
  const auto cleared = egress::Redactor(keys).value(instructions);
  return cleared ? excerpt_of(cleared->json()) : "";
}

}  // namespace

Evaluator::Evaluator(const judge::RawQuestion& question, std::span<const std::string> keys)
    : question_(question),
      gathered_{.id = question.id,
                .type = question.type,
                .instructions = redacted_instructions(question.instructions, keys),
                .names = label_names(question, keys),
                .present_threshold = question.threshold} {}

void Evaluator::add(const Answer& answer, std::size_t label, std::size_t line,
                    std::string_view sent_json) {
  ++gathered_.labelled;
  const Observation& seen = observations_.emplace_back(observe(question_, answer, label));
  const auto [text, is_new] =
      by_text_.emplace(std::hash<std::string_view>()(sent_json), observations_.size() - 1);
  gathered_.repeated += is_new ? 0 : 1;
  if (!seen.is_wrong()) {
    return;
  }
  text->second = observations_.size() - 1;
  std::vector<Mistake>& mistakes = gathered_.mistakes;
  const auto place =
      std::ranges::upper_bound(mistakes, seen.top.value_or(0), std::greater(),
                               [](const Mistake& kept) { return kept.seen.top.value_or(0); });
  if (place != mistakes.end() || mistakes.size() < most_mistakes) {
    mistakes.insert(place, {seen, line, excerpt_of(sent_json)});
    mistakes.resize(std::min(mistakes.size(), most_mistakes));
  }
}

void Evaluator::add_unjudged(std::size_t line, std::string_view reason) {
  ++gathered_.labelled;
  if (gathered_.unjudged++ == 0) {
    gathered_.first_failure = fmt::format("line {}: {}", line, reason);
  }
}

// Repeats are no new evidence, so the promise must hold with each text counted once. It must also
// hold for the rows as they are, or a common text that is answered wrongly would be overlooked.
void Evaluator::find_promise(Evaluation& evaluation, double max_error) const {
  std::vector<Observation> distinct;
  distinct.reserve(by_text_.size());
  for (const auto& [hash, position] : by_text_) {
    distinct.push_back(observations_[position]);
  }
  Threshold strictest{.value = 0};
  for (const std::span<const Observation> sample :
       {std::span<const Observation>(distinct), std::span(observations_)}) {
    const std::vector<Cutoff> cutoffs = cutoffs_of(sample);
    const auto found = find_threshold(cutoffs, max_error);
    if (!found) {
      evaluation.shortfall = explain_shortfall(cutoffs, sample.size(), max_error);
      return;
    }
    strictest = found->value > strictest.value ? *found : strictest;
  }
  strictest.wrong = wrong_among_decided(observations_, strictest.value);
  evaluation.threshold = strictest;
}

Evaluation Evaluator::evaluate(std::optional<double> max_error, bool is_synthetic) const {
  Evaluation evaluation = gathered_;
  evaluation.accuracy = accuracy_of(observations_, evaluation.names.size());
  evaluation.calibration = calibration_of(observations_);
  evaluation.wrong = wrong_among_decided(observations_, evaluation.present_threshold);
  evaluation.cutoffs = cutoffs_of(observations_);
  evaluation.under_floors = cutoffs_under_floors(observations_);
  evaluation.is_synthetic = is_synthetic;
  evaluation.max_error = max_error;
  if (max_error && is_synthetic) {
    evaluation.shortfall = Shortfall{Shortfall::Cause::synthetic};
  } else if (max_error) {
    find_promise(evaluation, *max_error);
  }
  return evaluation;
}

}  // namespace jevcore::measure
