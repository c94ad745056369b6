#pragma once

#include "base/json.hpp"
#include "measure/evaluation.hpp"
#include "output/terminal.hpp"

#include <string>

namespace jevcore::output {

/// What --json has under `questions.<id>`. A figure that rests on no rows is null.
Json encode_evaluation(const measure::Evaluation& evaluation);

std::string display_evaluation(const measure::Evaluation& evaluation, const Style& style);

}  // namespace jevcore::output
