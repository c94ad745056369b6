#pragma once

#include "jevcore/answers.hpp"
#include "judge/question.hpp"
#include "measure/accuracy.hpp"
#include "measure/calibration.hpp"
#include "measure/cutoffs.hpp"
#include "measure/observation.hpp"
#include "measure/shortfall.hpp"
#include "measure/threshold.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace jevcore::measure {

struct Mistake {
  Observation seen;
  std::size_t line = 0;
  /// The start of the item as it was sent, redacted.
  std::string text;
};

/// All that was learnt about one question. Its texts are redacted, since reports get shared.
struct Evaluation {
  std::string id;
  QuestionType type = QuestionType::noul;
  std::string instructions;
  std::vector<std::string> names;

  std::size_t labelled = 0;
  /// The labelled rows without a sound answer. Only the coverage takes them into account.
  std::size_t unjudged = 0;
  /// The line of the first of them, and why it has none.
  std::string first_failure;

  /// The judged rows whose text an earlier one had. They add nothing to a promise.
  std::size_t repeated = 0;

  Accuracy accuracy;
  std::optional<Calibration> calibration;
  /// Among the answers that are decided under the floors and the question's present threshold.
  Share wrong;
  std::optional<double> present_threshold;
  std::vector<Cutoff> cutoffs;
  std::vector<Cutoff> under_floors;
  /// Surest first.
  std::vector<Mistake> mistakes;

  bool is_synthetic = false;
  /// With a `max_error`, exactly one of the other two is set.
  std::optional<double> max_error;
  std::optional<Threshold> threshold;
  std::optional<Shortfall> shortfall;

  /// The share of the labelled rows that so many decided answers make.
  double coverage(std::size_t decided) const { return Share{decided, labelled}.rate(); }
};

/// Gathers one question's answers with their labels. It keeps a few numbers for each row, and the
/// text of only the surest mistakes.
class Evaluator {
public:
  static constexpr std::size_t most_mistakes = 20;

  /// `keys` are removed from the question's texts, like any other secret.
  Evaluator(const judge::RawQuestion& question, std::span<const std::string> keys);

  /// `answer` must be sound, and must have been asked for without the question's threshold, which
  /// would hide whether it passes the floors.
  void add(const Answer& answer, std::size_t label, std::size_t line, std::string_view sent_json);
  void add_unjudged(std::size_t line, std::string_view reason);

  Evaluation evaluate(std::optional<double> max_error, bool is_synthetic) const;

private:
  void find_promise(Evaluation& evaluation, double max_error) const;

  judge::RawQuestion question_;
  std::vector<Observation> observations_;
  /// By a text's hash, the one observation that stands for it: a wrong one, if it has any.
  std::unordered_map<std::size_t, std::size_t> by_text_;
  /// Without the figures, which need every row.
  Evaluation gathered_;
};

}  // namespace jevcore::measure
