#pragma once

#include "judge/answer.hpp"
#include "measure/evaluation.hpp"
#include "support/support.hpp"

#include <cstddef>
#include <initializer_list>
#include <optional>

namespace jevcore::test {

inline constexpr std::size_t label_yes = 0;
inline constexpr std::size_t label_no = 1;

inline judge::RawQuestion yes_or_no(std::optional<double> threshold = std::nullopt) {
  return {.id = "q", .instructions = "Is it urgent?", .threshold = threshold};
}

/// A noul as the product reads it, under the default floors and the question's threshold.
inline Answer noul_answer(double noul, double threshold = 0) {
  return judge::decide({.id = "q", .threshold = threshold}, provider::Distribution{.noul = noul},
                       {});
}

/// So many answers of yes with this probability, of which so many are wrong.
struct AnswerGroup {
  double probability = 1;
  std::size_t rows = 0;
  std::size_t wrong = 0;
};

inline measure::Evaluator evaluator_of(std::initializer_list<AnswerGroup> groups,
                                       const judge::RawQuestion& question = yes_or_no()) {
  measure::Evaluator evaluator(question, {});
  std::size_t line = 0;
  for (const AnswerGroup& group : groups) {
    const Answer answer = noul_answer(group.probability);
    for (std::size_t row = 0; row < group.rows; ++row) {
      ++line;
      evaluator.add(answer, row < group.wrong ? label_no : label_yes, line, std::to_string(line));
    }
  }
  return evaluator;
}

}  // namespace jevcore::test
