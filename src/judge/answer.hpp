#pragma once

#include "judge/question.hpp"
#include "judge/rules.hpp"
#include "provider/reply.hpp"

namespace jevcore::judge {

/// The one place that decides whether an answer can be acted on.
Answer decide(const AnswerShape& shape, const provider::Prediction& prediction,
              const Policy& policy);

/// Whether the model mostly wanted to say something that is none of the labels. What little they
/// got is scaled up to 1, which looks like certainty.
bool avoids_labels(const provider::Prediction& prediction);

/// The probability that answers a noul, or why there is none.
Result<double> read_noul(const provider::Prediction& prediction);

}  // namespace jevcore::judge
