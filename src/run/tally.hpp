#pragma once

#include "jevcore/answers.hpp"
#include "judge/question.hpp"
#include "run/rows.hpp"

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace jevcore::run {

/// How often each answer was given, over a list of any length.
class Tally {
public:
  struct Counts {
    judge::RawQuestion question;
    /// By label.
    std::vector<std::size_t> decided;
    std::size_t undecided = 0;
    /// Invalid, missing or never asked.
    std::size_t unjudged = 0;
    std::size_t empty = 0;
    std::size_t kept = 0;

    /// Each label with its count, then "undecided", and "unjudged" and "empty" if there were any.
    std::vector<std::pair<std::string, std::size_t>> named() const;
  };

  explicit Tally(std::span<const judge::RawQuestion> questions);

  void count(const Row& row);

  const std::vector<Counts>& by_question() const { return counts_; }
  std::size_t items() const { return items_; }
  /// Items that were not judged whole.
  std::size_t incomplete() const { return incomplete_; }

private:
  std::vector<Counts> counts_;
  std::size_t items_ = 0;
  std::size_t incomplete_ = 0;
};

}  // namespace jevcore::run
