#pragma once

#include "app/fields.hpp"
#include "judge/question.hpp"

#include <vector>

namespace jevcore::app {

/// The `questions` of jev_ask, in the caller's order.
Result<std::vector<judge::RawQuestion>> decode_questions(Field questions);

}  // namespace jevcore::app
