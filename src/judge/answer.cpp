#include "judge/answer.hpp"

#include "judge/labels.hpp"

#include <algorithm>
#include <cmath>

namespace jevcore::judge {
namespace {

/// TypeSafe's formulas.
double confidence_of(QuestionType type, const provider::Distribution& given) {
  const auto& shares = given.probabilities;
  const auto count = static_cast<double>(shares.size());
  const std::size_t top = given.likeliest();
  double confidence = (shares[top].value_or(0) - 1 / count) / (1 - 1 / count);
  if (type == QuestionType::score) {
    double spread = 0;
    double uniform_spread = 0;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const auto level = static_cast<double>(i);
      spread += shares[i].value_or(0) * std::abs(level - static_cast<double>(top));
      uniform_spread += std::abs(level - (count - 1) / 2) / count;
    }
    confidence = 1 - spread / uniform_spread;
  }
  return static_cast<double>(std::llround(std::max(0.0, confidence) * 10'000)) / 10'000;
}

/// Gives whether it passes the floors.
bool fill_selection(Answer& answer, const AnswerShape& shape, const provider::Distribution& given,
                    const Policy& policy) {
  answer.legend = shape.legend;
  if (shape.type == QuestionType::score) {
    answer.score = given.score;
  } else {
    answer.choice = shape.labels.at(given.choice.value_or(0));
  }
  answer.confidence = policy.trusts_confidence ? given.confidence : std::nullopt;
  if (given.probabilities.empty()) {
    return false;
  }
  for (std::size_t i = 0; i < given.probabilities.size(); ++i) {
    if (const auto probability = given.probabilities[i]) {
      answer.probabilities.emplace_back(shape.labels[i], *probability);
    }
  }
  const double confidence = answer.confidence.value_or(confidence_of(shape.type, given));
  answer.confidence = confidence;
  return reaches(confidence, policy.min_confidence) &&
         reaches(top_probability(answer), policy.min_probability);
}

}  // namespace

bool avoids_labels(const provider::Prediction& prediction) {
  constexpr double least_label_mass = 0.5;
  return prediction && !reaches(prediction->label_mass.value_or(1), least_label_mass);
}

Answer decide(const AnswerShape& shape, const provider::Prediction& prediction,
              const Policy& policy) {
  Answer answer{.id = shape.id, .type = shape.type, .status = Status::undecided};
  if (!prediction) {
    answer.status = prediction.error().status;
    answer.reason = prediction.error().reason;
    return answer;
  }
  const bool is_noul = shape.type == QuestionType::noul;
  answer.noul = is_noul ? prediction->noul : std::nullopt;
  const bool passes_floors = is_noul ? is_above(top_probability(answer), policy.threshold())
                                     : fill_selection(answer, shape, *prediction, policy);
  if (passes_floors && !avoids_labels(prediction) &&
      reaches(top_probability(answer), shape.threshold)) {
    answer.status = Status::decided;
    if (answer.noul) {
      answer.band = *answer.noul > 0.5 ? Band::yes : Band::no;
    }
  }
  return answer;
}

Result<double> read_noul(const provider::Prediction& prediction) {
  if (avoids_labels(prediction)) {
    return fail("the model put little probability on either yes or no");
  }
  return prediction ? Result<double>(prediction->noul.value_or(0))
                    : fail("{}", prediction.error().reason);
}

}  // namespace jevcore::judge
