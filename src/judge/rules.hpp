#pragma once

#include "base/result.hpp"
#include "egress/cleared.hpp"
#include "egress/features.hpp"
#include "egress/redactor.hpp"

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::judge {

/// When an answer counts as decided.
struct Policy {
  double min_confidence = 0.7;
  double min_probability = 0.6;
  /// Only Jev defines confidence as we do, so no other's is compared with our floor.
  bool trusts_confidence = true;

  /// A noul is yes above this, and no below one minus it.
  double threshold() const { return std::max({min_confidence, min_probability, 0.5}); }

  /// Floors that no answer can reach, for the mock.
  static Policy never_decisive() { return {.min_confidence = 2, .min_probability = 2}; }
};

/// Comparisons that a binary fraction cannot tip: 1 - 0.7 is a little over 0.3.
inline constexpr double float_noise = 1e-9;
inline bool is_above(double value, double bound) {
  return value > bound + float_noise;
}
inline bool reaches(double value, double bound) {
  return value >= bound - float_noise;
}

inline constexpr std::size_t max_candidates_per_request = 16;

/// How the built-in questions are put. Small models need them plain.
enum class Wording { full, plain };

/// All that the settings decide about a plan. No tool argument can change it.
struct Rules {
  egress::Limits limits;
  Policy policy;
  /// Only Jev takes instructions and descriptions that are not strings.
  bool text_only = false;
  /// Nobody knows which model a local server runs, so it is tried on cases with known answers.
  bool doubts_model = false;
  Wording wording = Wording::full;
  std::size_t most_options = 255;
  std::vector<std::string> known_keys;
};

/// Refuses a call that needs more requests than it may make. `hedge` qualifies an inexact count.
Result<void> require_request_count(std::size_t needed, const Rules& rules,
                                   std::string_view hedge = "");

/// Refuses hopelessly more text than all of a call's requests could hold.
Result<void> require_total_within(std::size_t characters, egress::Caps caps, const Rules& rules);

/// Refuses a state so far over its cap that redacting it could not make it fit.
Result<void> require_worth_redacting(const Json& state, egress::Caps caps);

/// Refuses a query or claim that is empty or hopelessly long, before any of the call is redacted.
Result<void> require_subject(std::string_view name, std::string_view text, egress::Caps caps);

/// A query or claim. Every request repeats it, so it must leave half the state for the rest.
Result<egress::Cleared> as_subject(std::string_view name, Result<egress::Cleared> cleared,
                                   egress::Caps caps);

}  // namespace jevcore::judge
