#include "judge/verdict.hpp"

#include <algorithm>
#include <vector>

namespace jevcore::judge {
namespace {

/// A low bar, tested before sufficiency: real conflicts read as middling on both sides and as
/// plainly insufficient.
bool is_conflict(double supports, double contradicts) {
  return reaches(std::min(supports, contradicts), 0.4) &&
         reaches(std::max(supports, contradicts), 0.6);
}

Verdict verdict_of(const Reading& reading, const Policy& policy) {
  if (!reading.supports || !reading.contradicts || !reading.sufficient) {
    return Verdict::unknown;
  }
  if (is_conflict(*reading.supports, *reading.contradicts)) {
    return Verdict::conflicted;
  }
  if (is_above(*reading.contradicts, policy.threshold())) {
    return Verdict::contradicted;
  }
  if (!reaches(*reading.sufficient, 0.5)) {
    return Verdict::insufficient;
  }
  return is_above(*reading.supports, policy.threshold()) ? Verdict::supported : Verdict::undecided;
}

/// How strongly a window speaks for the verdict that it has.
double strength_of(const Reading& reading, Verdict verdict) {
  switch (verdict) {
  case Verdict::supported:
    return reading.supports.value_or(0);
  case Verdict::contradicted:
    return reading.contradicts.value_or(0);
  case Verdict::insufficient:
    return reading.sufficient.value_or(0);
  default:
    return std::max(reading.supports, reading.contradicts).value_or(0);
  }
}

const Reading* highest(std::span<const Reading> readings, std::optional<double> Reading::* number) {
  return &*std::ranges::max_element(readings, {}, [number](const Reading& reading) {
    return reading.error.empty() ? reading.*number : std::nullopt;
  });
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

}  // namespace

Finding combine_readings(std::span<const Reading> readings, const Policy& policy) {
  const Reading* const most_for = highest(readings, &Reading::supports);
  const Reading* const most_against = highest(readings, &Reading::contradicts);
  const bool conflicted =
      most_for->error.empty() &&
      is_conflict(most_for->supports.value_or(0), most_against->contradicts.value_or(0));
  Finding finding =
      conflicted ? Finding{Verdict::conflicted, most_for->supports, most_against->contradicts,
                           highest(readings, &Reading::sufficient)->sufficient}
                 : strongest(readings, policy);
  std::vector<Finding::Passage> passages;
  for (const Reading& reading : readings) {
    const Verdict own = verdict_of(reading, policy);
    if (own == Verdict::supported || own == Verdict::contradicted || own == Verdict::conflicted) {
      passages.push_back({reading.lines, own});
    } else if (conflicted && (&reading == most_for || &reading == most_against)) {
      passages.push_back({reading.lines, Verdict::conflicted});
    }
    if (finding.error.empty() && !reading.error.empty()) {
      finding.error = readings.size() == 1 ? reading.error
                                           : fmt::format("lines {}-{}: {}", reading.lines.first,
                                                         reading.lines.last, reading.error);
    }
  }
  if (readings.size() > 1) {
    finding.passages = std::move(passages);
  }
  return finding;
}

}  // namespace jevcore::judge
