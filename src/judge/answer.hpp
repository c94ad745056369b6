#pragma once

#include "base/json.hpp"
#include "jevcore/answers.hpp"
#include "judge/question.hpp"
#include "judge/rules.hpp"

#include <string_view>

namespace jevcore::judge {

/// Validates a question's answer among a reply's `answers`. Nothing is clamped or filled in, and a
/// reason never quotes the provider.
Answer read_answer(const AnswerShape& shape, const Json& answers, const Policy& policy);

/// The probability that answers the noul `id`, or why there is none.
Result<double> read_noul(std::string_view id, const Json& answers);

}  // namespace jevcore::judge
