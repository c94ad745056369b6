#pragma once

#include "jevcore/answers.hpp"
#include "judge/rules.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jevcore::judge {

/// What the model made of a claim against one window of evidence. With an error, a number is
/// absent.
struct Reading {
  std::optional<double> supports;
  std::optional<double> contradicts;
  std::optional<double> sufficient;
  /// Where one choice was asked: the share of its option for both, which each side includes.
  std::optional<double> both;
  /// The model put little probability on any label, so the numbers decide nothing.
  bool is_evasive = false;
  /// It speaks against the claim, but so does this model of unrelated text.
  bool is_doubted = false;
  std::string error;

  /// The probability of `side` alone, which is `supported` or `contradicted`, as far as it counts.
  double lean(Verdict side) const;
};

Verdict verdict_of(const Reading& reading, const Policy& policy);

/// Whether the reading's contradiction is strong enough to change a claim's verdict.
bool speaks_against(const Reading& reading, const Policy& policy);

/// What all of a claim's windows come to.
struct Conclusion {
  struct Deciding {
    std::size_t reading;
    Verdict verdict;
  };

  /// Without its passages and its error.
  Finding finding;
  /// The readings that support, contradict or conflict.
  std::vector<Deciding> deciding;
};

Conclusion conclude(std::span<const Reading> readings, const Policy& policy);

}  // namespace jevcore::judge
