#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace jevcore::egress {

/// Everything that can make this program send.
enum class Feature { ask, rank, check, safety_gate, context_gate, pack };

/// A pack is a request about many rows, each in a question of its own.
inline constexpr std::size_t most_packed_questions = 256;
inline constexpr std::size_t most_packed_tokens = 40'000;

/// What one request may hold, in code points of compact JSON.
struct Caps {
  std::size_t state = 0;
  std::size_t questions = 0;
};

struct FeatureRow {
  Feature feature;
  std::string_view name;
  Caps caps;
};

inline constexpr std::array<FeatureRow, 6> features{{
    {Feature::ask, "tool:jev_ask", {16'000, 4'000}},
    {Feature::rank, "tool:jev_rank", {16'000, 4'000}},
    {Feature::check, "tool:jev_check", {16'000, 4'000}},
    {Feature::safety_gate, "gate:safety", {8'000, 2'000}},
    {Feature::context_gate, "gate:context", {6'000, 2'000}},
    {Feature::pack, "tool:jev_ask+pack", {16'000, 120'000}},
}};

/// The one source of both what the report says and what is enforced.
struct Limits {
  /// Where not 0, these replace every feature's own.
  Caps overrides;
  std::size_t requests_per_call = 0;
  /// A query or claim, which may take half the state cap, then counts toward the question cap.
  bool has_subject_in_question = false;
  /// The questions that the route takes in a pack.
  std::size_t most_packed = most_packed_questions;

  Caps caps(Feature feature) const {
    const Caps own = features.at(static_cast<std::size_t>(feature)).caps;
    const std::size_t state = overrides.state == 0 ? own.state : overrides.state;
    const bool holds_subject =
        has_subject_in_question && (feature == Feature::rank || feature == Feature::check);
    const std::size_t questions = own.questions + (holds_subject ? state / 2 : 0);
    return {.state = state,
            .questions = overrides.questions == 0 ? questions : overrides.questions};
  }
};

}  // namespace jevcore::egress
