#include "judge/check/verdict.hpp"

#include <algorithm>
#include <cmath>

namespace jevcore::judge {
namespace {

constexpr double conflict_weaker_side = 0.4;
constexpr double conflict_stronger_side = 0.6;

/// A low bar, tested before sufficiency: real conflicts read as middling on both sides and as
/// plainly insufficient. Within one choice, though, two middling sides mean doubt.
bool is_conflict(const Reading& reading) {
  if (reading.both) {
    return reaches(*reading.both, conflict_weaker_side);
  }
  const double supports = reading.lean(Verdict::supported);
  const double contradicts = reading.lean(Verdict::contradicted);
  return reaches(std::min(supports, contradicts), conflict_weaker_side) &&
         reaches(std::max(supports, contradicts), conflict_stronger_side);
}

/// How strongly a window speaks for the verdict that it has.
double strength_of(const Reading& reading, Verdict verdict) {
  switch (verdict) {
  case Verdict::supported:
  case Verdict::contradicted:
    return reading.lean(verdict);
  case Verdict::insufficient:
    return reading.sufficient.value_or(0);
  default:
    return std::max(reading.supports, reading.contradicts).value_or(0);
  }
}

const Reading& leaning_most(std::span<const Reading> readings, Verdict side) {
  return *std::ranges::max_element(readings, {},
                                   [side](const Reading& reading) { return reading.lean(side); });
}

Finding highest_of_each(std::span<const Reading> readings, Verdict verdict) {
  Finding finding{verdict};
  for (const Reading& reading : readings) {
    if (reading.error.empty() && !reading.is_evasive) {
      finding.supports = std::max(finding.supports, reading.supports);
      finding.contradicts = std::max(finding.contradicts, reading.contradicts);
      finding.sufficient = std::max(finding.sufficient, reading.sufficient);
    }
  }
  return finding;
}

Finding strongest(std::span<const Reading> readings, const Policy& policy) {
  for (const Verdict verdict : {Verdict::contradicted, Verdict::unknown, Verdict::supported,
                                Verdict::undecided, Verdict::insufficient}) {
    const auto strength = [&](const Reading& reading) {
      return verdict_of(reading, policy) == verdict ? strength_of(reading, verdict) : -1;
    };
    if (const Reading& best = *std::ranges::max_element(readings, {}, strength);
        strength(best) >= 0) {
      return {verdict, best.supports, best.contradicts, best.sufficient};
    }
  }
  return {};
}

/// A no that is doubted, or that is the likeliest option of a choice and yet too weak to decide.
/// Long text dilutes a real contradiction to that.
bool is_unsettled_denial(const Reading& reading) {
  const double other =
      std::max(reading.lean(Verdict::supported), 1 - reading.sufficient.value_or(0));
  return reading.is_doubted || (reading.both && reading.lean(Verdict::contradicted) > other);
}

/// A window whose answer cannot be relied on may hold a contradiction.
void admit_doubt(std::span<const Reading> readings, Conclusion& conclusion) {
  Finding& finding = conclusion.finding;
  if (std::ranges::any_of(readings, &Reading::is_doubted)) {
    finding = highest_of_each(readings, Verdict::undecided);
    finding.reason =
        "the model found a contradiction, but it also finds them in unrelated text; read the "
        "passages";
  } else if (std::ranges::any_of(readings, is_unsettled_denial)) {
    finding = highest_of_each(readings, Verdict::undecided);
    finding.reason = "the model leans to a contradiction, but is unsure of it; read the passages";
  } else if (std::ranges::any_of(readings, &Reading::is_evasive)) {
    finding.verdict = Verdict::undecided;
    finding.reason = "for some of the evidence, the model chose none of the answers offered";
  }
  for (std::size_t i = 0; i < readings.size(); ++i) {
    if (is_unsettled_denial(readings[i])) {
      conclusion.deciding.push_back({i, Verdict::contradicted});
    }
  }
}

}  // namespace

double Reading::lean(Verdict side) const {
  if (!error.empty() || is_evasive || is_doubted) {
    return 0;
  }
  const double number = (side == Verdict::supported ? supports : contradicts).value_or(0);
  return both ? std::max(0.0, std::round((number - *both) * 10'000) / 10'000) : number;
}

Verdict verdict_of(const Reading& reading, const Policy& policy) {
  if (!reading.error.empty()) {
    return Verdict::unknown;
  }
  if (reading.is_evasive || reading.is_doubted) {
    return Verdict::undecided;
  }
  if (is_conflict(reading)) {
    return Verdict::conflicted;
  }
  if (is_above(reading.lean(Verdict::contradicted), policy.threshold())) {
    return Verdict::contradicted;
  }
  if (!reaches(reading.sufficient.value_or(0), 0.5)) {
    return Verdict::insufficient;
  }
  return is_above(reading.lean(Verdict::supported), policy.threshold()) ? Verdict::supported
                                                                        : Verdict::undecided;
}

bool speaks_against(const Reading& reading, const Policy& policy) {
  const Verdict own = verdict_of(reading, policy);
  return own == Verdict::contradicted || own == Verdict::conflicted ||
         reaches(reading.lean(Verdict::contradicted), conflict_stronger_side);
}

Conclusion conclude(std::span<const Reading> readings, const Policy& policy) {
  const Reading& most_for = leaning_most(readings, Verdict::supported);
  const Reading& most_against = leaning_most(readings, Verdict::contradicted);
  // A window that merely touches a claim can read as a middling contradiction, so across windows
  // both sides must be strong.
  const bool disagree =
      reaches(std::min(most_for.lean(Verdict::supported), most_against.lean(Verdict::contradicted)),
              conflict_stronger_side);
  Conclusion conclusion;
  bool is_conflicted = disagree;
  for (std::size_t i = 0; i < readings.size(); ++i) {
    const Verdict own = verdict_of(readings[i], policy);
    is_conflicted = is_conflicted || own == Verdict::conflicted;
    if (own == Verdict::supported || own == Verdict::contradicted || own == Verdict::conflicted) {
      conclusion.deciding.push_back({i, own});
    } else if (disagree && (&readings[i] == &most_for || &readings[i] == &most_against)) {
      conclusion.deciding.push_back({i, Verdict::conflicted});
    }
  }
  conclusion.finding =
      is_conflicted ? highest_of_each(readings, Verdict::conflicted) : strongest(readings, policy);
  const Verdict verdict = conclusion.finding.verdict;
  if (verdict == Verdict::supported || verdict == Verdict::undecided) {
    admit_doubt(readings, conclusion);
  }
  return conclusion;
}

}  // namespace jevcore::judge
