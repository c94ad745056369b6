#pragma once

#include "measure/binomial.hpp"
#include "measure/cutoffs.hpp"

#include <cstddef>
#include <optional>
#include <span>

namespace jevcore::measure {

/// No count of rows is sought beyond this.
inline constexpr std::size_t most_rows_sought = 10'000'000;

struct Threshold {
  double value = 1;
  /// Among the labelled answers that it decides.
  Share wrong;
  /// The exact upper bound on that error, at the risk with which this threshold was tested.
  double error_bound = 1;
};

/// The threshold that decides the most answers while, with 95% confidence, at most `max_error` of
/// the decided answers are wrong. docs/internals/threshold.md says why it is valid.
std::optional<Threshold> find_threshold(std::span<const Cutoff> cutoffs, double max_error);

/// The fewest answers that show an error under `max_error` although `mistakes` of them are wrong.
std::size_t answers_to_forgive(std::size_t mistakes, double max_error);

}  // namespace jevcore::measure
