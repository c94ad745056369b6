#include "measure/summary.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace jevcore::measure {
namespace {

/// For a rate that the user chose, which must not be rounded.
std::string exact_percent(double rate) {
  return fmt::format("{:g}%", rate * 100);
}

std::string surest_answers(Share wrong) {
  return fmt::format("{} of the {} {} wrong ({})", wrong.count,
                     counted(wrong.total, "surest answer"), wrong.count == 1 ? "is" : "are",
                     percent(wrong.rate()));
}

std::string labels_wanted(const Shortfall& shortfall, std::string_view hedge) {
  return shortfall.labels_needed
             ? fmt::format("{} {} labelled rows in all", hedge, *shortfall.labels_needed)
             : "millions of labelled rows";
}

Fact decided_fact(const Evaluation& evaluation) {
  const std::string rule =
      evaluation.present_threshold
          ? fmt::format("the floors and the present threshold of {}", *evaluation.present_threshold)
          : "the floors";
  return {"decided", std::to_string(evaluation.wrong.total),
          fmt::format("{} of the rows pass {}",
                      percent(evaluation.coverage(evaluation.wrong.total)), rule)};
}

std::string interval_text(Interval interval) {
  return fmt::format("95% interval {} to {}", percent(interval.low), percent(interval.high));
}

}  // namespace

std::string percent(double rate) {
  const double from_end = std::min(rate, 1 - rate) * 100;
  const int decimals =
      from_end > 1e-7 && from_end < 0.05 ? static_cast<int>(std::ceil(-std::log10(from_end))) : 1;
  return fmt::format("{:.{}f}%", rate * 100, decimals);
}

std::string percent_or_dash(Share share) {
  return share.total == 0 ? "-" : percent(share.rate());
}

std::string line_to_paste(const Threshold& threshold) {
  return fmt::format(R"("threshold": {})", threshold.value);
}

std::string reason_for(const Shortfall& shortfall, double max_error) {
  using Cause = Shortfall::Cause;
  const std::string limit = exact_percent(max_error);
  switch (shortfall.cause) {
  case Cause::synthetic:
    return "the answers are synthetic, and say nothing about any model";
  case Cause::no_answers:
    return "no labelled row was judged";
  case Cause::nothing_decided:
    return "the model is not good enough for the floors, which none of its answers passes";
  case Cause::more_labels:
    return fmt::format(
        "it needs more labels: {}, and at that rate it takes {} to show an error of at most {}",
        surest_answers(shortfall.wrong), labels_wanted(shortfall, "about"), limit);
  case Cause::too_few_to_tell:
    return fmt::format(
        "there are too few labels to tell whether the model can reach {}: {}, "
        "which may be chance, and it takes {}",
        limit, surest_answers(shortfall.wrong), labels_wanted(shortfall, "at least"));
  default:
    return fmt::format("the model is not good enough for an error of at most {}: even {}", limit,
                       surest_answers(shortfall.wrong));
  }
}

std::string finding_of(const Evaluation& evaluation) {
  if (evaluation.shortfall && evaluation.max_error) {
    return fmt::format("No threshold, because {}.",
                       reason_for(*evaluation.shortfall, *evaluation.max_error));
  }
  if (evaluation.threshold && evaluation.max_error) {
    return fmt::format(
        "A threshold of {} decides {} of the rows, and with 95% confidence at most "
        "{} of decided answers are wrong, on rows drawn like these.",
        evaluation.threshold->value,
        percent(evaluation.coverage(evaluation.threshold->wrong.total)),
        exact_percent(*evaluation.max_error));
  }
  if (evaluation.is_synthetic) {
    return "The answers are synthetic, so these figures say nothing about any model.";
  }
  if (evaluation.accuracy.right.total == 0) {
    return "No labelled row was judged.";
  }
  const std::string right = percent(evaluation.accuracy.right.rate());
  if (evaluation.wrong.total == 0) {
    return fmt::format("The model is right on {} of the rows, but no answer is decided.", right);
  }
  return fmt::format(
      "The model is right on {} of the rows; it decides {} of them, and {} of the "
      "decided answers are wrong.",
      right, percent(evaluation.coverage(evaluation.wrong.total)),
      percent(evaluation.wrong.rate()));
}

std::vector<Fact> facts_of(const Evaluation& evaluation) {
  std::vector<Fact> facts{{"labelled", std::to_string(evaluation.labelled), ""}};
  if (evaluation.unjudged > 0) {
    facts.push_back({"unjudged", std::to_string(evaluation.unjudged),
                     "left out of the accuracy; first on " + evaluation.first_failure});
  }
  if (evaluation.repeated > 0) {
    facts.push_back({"repeated", std::to_string(evaluation.repeated),
                     "have an earlier row's text, which counts once toward a threshold"});
  }
  const Accuracy& accuracy = evaluation.accuracy;
  if (accuracy.right.total == 0) {
    return facts;
  }
  facts.push_back({"accuracy", percent(accuracy.right.rate()), interval_text(accuracy.interval)});
  facts.push_back(
      {"baseline", percent(accuracy.baseline.rate()),
       fmt::format(R"(always answering "{}")", evaluation.names.at(accuracy.commonest_label))});
  if (evaluation.type == QuestionType::score) {
    facts.push_back({"distance", fmt::format("{:.2f}", accuracy.mean_distance),
                     "levels from the label, on average"});
  }
  facts.push_back(decided_fact(evaluation));
  if (evaluation.wrong.total > 0) {
    facts.push_back({"wrong", std::to_string(evaluation.wrong.count),
                     fmt::format("{} of the decided; {}", percent(evaluation.wrong.rate()),
                                 interval_text(interval_of(evaluation.wrong)))});
  }
  if (const auto& calibration = evaluation.calibration) {
    facts.push_back({"ECE", fmt::format("{:.3f}", calibration->ece),
                     "the mean gap between top probability and accuracy"});
    facts.push_back({"Brier", fmt::format("{:.4f}", calibration->brier), "0 is perfect"});
  }
  if (const auto& threshold = evaluation.threshold) {
    facts.push_back(
        {"threshold", fmt::format("{}", threshold->value),
         fmt::format("decides {}, with {} wrong; error bound {}", threshold->wrong.total,
                     threshold->wrong.count, percent(threshold->error_bound))});
  }
  return facts;
}

}  // namespace jevcore::measure
