#pragma once

#include "jevcore/answers.hpp"

#include <algorithm>
#include <string>

namespace jevcore::judge {

/// Whether packed answers match those that the same rows get alone. Nobody has measured that for
/// the user's own questions and judge.
struct SelfCheck {
  static constexpr std::size_t wanted_rows = 50;
  static constexpr std::size_t most_disagreements = 2;

  std::size_t rows = 0;
  /// Rows with a question that both layouts decided, and those of them that were decided
  /// differently.
  std::size_t compared = 0;
  std::size_t disagreed = 0;
  /// Other rows, with a question that only one layout decided.
  std::size_t decided_once = 0;
  /// The check is over and passed, so the other rows are packed.
  bool has_passed = false;
  /// The route takes one question a request, so nothing is checked or packed.
  bool is_pointless = false;

  /// Gives whether the two agree as far as both are decided.
  bool compare(const Answers& alone, const Answers& packed);
  /// A layout that leaves undecided what the other decides is no match for it either.
  bool is_failing() const {
    return disagreed > most_disagreements || decided_once > std::max(compared, most_disagreements);
  }
  std::string summary() const;
};

}  // namespace jevcore::judge
