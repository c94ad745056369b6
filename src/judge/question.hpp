#pragma once

#include "base/json.hpp"
#include "base/result.hpp"
#include "egress/cleared.hpp"
#include "egress/question.hpp"
#include "egress/redactor.hpp"
#include "jevcore/questions.hpp"
#include "judge/rules.hpp"

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace jevcore::judge {

/// A caller's question, checked for shape and not yet redacted.
struct RawQuestion {
  std::string id;
  QuestionType type = QuestionType::noul;
  Json instructions;
  /// Labels with descriptions, which may be null. A noul has none, or "true" then "false".
  std::vector<std::pair<std::string, Json>> criteria;
  std::optional<double> threshold;
};

/// What an answer to a question may look like.
struct AnswerShape {
  std::string id;
  QuestionType type = QuestionType::noul;
  /// The keys of its probabilities: option labels, or level numbers.
  std::vector<std::string> labels;
  std::vector<Content> legend;
  /// What the top probability must reach, besides the floors.
  double threshold = 0;
};

struct ClearedQuestion {
  AnswerShape shape;
  egress::Question sent;
};

Result<ClearedQuestion> clear_question(const RawQuestion& question, const Rules& rules,
                                       egress::Redactor& redactor);

}  // namespace jevcore::judge
