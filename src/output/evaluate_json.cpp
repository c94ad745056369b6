#include "measure/summary.hpp"
#include "output/evaluate_output.hpp"

#include <utility>

namespace jevcore::output {
namespace {

using measure::Evaluation;

Json rate_or_null(measure::Share share) {
  return share.total == 0 ? Json() : Json(share.rate());
}

Json encode_label_figures(const Evaluation& evaluation) {
  Json labels = Json::array();
  for (const measure::LabelFigures& figures : evaluation.accuracy.labels) {
    const bool occurs = figures.precision.total + figures.recall.total > 0;
    labels.push_back({{"label", evaluation.names.at(figures.label)},
                      {"rows", figures.recall.total},
                      {"precision", rate_or_null(figures.precision)},
                      {"recall", rate_or_null(figures.recall)},
                      {"f1", occurs ? Json(figures.f1()) : Json()}});
  }
  return labels;
}

Json encode_confusions(const Evaluation& evaluation) {
  Json confusions = Json::array();
  for (const measure::Confusion& confusion : evaluation.accuracy.confusions) {
    confusions.push_back({{"label", evaluation.names.at(confusion.label)},
                          {"answer", evaluation.names.at(confusion.answer)},
                          {"rows", confusion.count}});
  }
  return confusions;
}

void append_threshold(Json& object, const Evaluation& evaluation) {
  if (const auto& threshold = evaluation.threshold) {
    append(object, "threshold",
           {{"value", threshold->value},
            {"coverage", evaluation.coverage(threshold->wrong.total)},
            {"errorBound", threshold->error_bound},
            {"decided", threshold->wrong.total},
            {"wrong", threshold->wrong.count}});
  } else if (const auto& shortfall = evaluation.shortfall) {
    append(object, "threshold", nullptr);
    append(object, "reason", measure::reason_for(*shortfall, evaluation.max_error.value_or(0)));
    if (shortfall->labels_needed) {
      append(object, "labelsNeeded", *shortfall->labels_needed);
    }
  }
}

}  // namespace

Json encode_evaluation(const Evaluation& evaluation) {
  const measure::Accuracy& accuracy = evaluation.accuracy;
  const auto& calibration = evaluation.calibration;
  const auto if_judged = [&accuracy](Json figure) {
    return accuracy.right.total == 0 ? Json() : std::move(figure);
  };
  Json object{
      {"type", name_of(evaluation.type)},
      {"labelled", evaluation.labelled},
      {"unjudged", evaluation.unjudged},
      {"repeated", evaluation.repeated},
      {"accuracy", rate_or_null(accuracy.right)},
      {"interval", if_judged(Json::array({accuracy.interval.low, accuracy.interval.high}))},
      {"baseline", if_judged({{"label", evaluation.names.at(accuracy.commonest_label)},
                              {"accuracy", accuracy.baseline.rate()}})},
      {"decided", evaluation.wrong.total},
      {"wrong", evaluation.wrong.count},
      {"ece", calibration ? Json(calibration->ece) : Json()},
      {"brier", calibration ? Json(calibration->brier) : Json()},
  };
  if (evaluation.type == QuestionType::score) {
    append(object, "meanDistance", if_judged(accuracy.mean_distance));
  }
  append_threshold(object, evaluation);
  append(object, "labels", encode_label_figures(evaluation));
  append(object, "confusions", encode_confusions(evaluation));
  return object;
}

}  // namespace jevcore::output
