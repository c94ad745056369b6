#include "judge/ask/self_check.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jevcore::judge {
namespace {

const Answer* decided_answer(const Answers& row, std::size_t question) {
  return question < row.answers.size() && row.answers[question].status == Status::decided
             ? &row.answers[question]
             : nullptr;
}

std::string likeliest_key(const Answer& answer) {
  return answer.noul ? std::string(name_of(answer.band))
                     : std::ranges::max_element(answer.probabilities, {}, [](const auto& one) {
                         return one.second;
                       })->first;
}

}  // namespace

bool SelfCheck::compare(const Answers& alone, const Answers& packed) {
  bool is_compared = false;
  bool is_one_sided = false;
  bool differs = false;
  for (std::size_t question = 0; question < std::max(alone.answers.size(), packed.answers.size());
       ++question) {
    const Answer* const first = decided_answer(alone, question);
    const Answer* const second = decided_answer(packed, question);
    if (first != nullptr && second != nullptr) {
      is_compared = true;
      differs = differs || likeliest_key(*first) != likeliest_key(*second);
    } else if (first != nullptr || second != nullptr) {
      is_one_sided = true;
    }
  }
  ++rows;
  compared += is_compared ? 1 : 0;
  disagreed += differs ? 1 : 0;
  decided_once += is_one_sided && !is_compared ? 1 : 0;
  return !differs;
}

std::string SelfCheck::summary() const {
  if (is_pointless) {
    return "packing saves nothing on this route, which sends each question by itself; rows are "
           "asked alone";
  }
  const std::string counts =
      fmt::format("of {} also asked alone, {} were decided both ways, and {} only one way",
                  counted(rows, "row"), compared, decided_once);
  if (is_failing()) {
    return fmt::format(
        "packed and single answers disagree: {}; {} were decided differently. Carrying on a row at "
        "a time",
        counts, disagreed);
  }
  return fmt::format("{}; {} of the {} match", counts, compared - disagreed, compared);
}

}  // namespace jevcore::judge
