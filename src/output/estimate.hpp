#pragma once

#include "settings/config.hpp"

#include <cstdint>
#include <string>

namespace jevcore::output {

/// What a preview counted.
struct Estimate {
  std::uint64_t requests = 0;
  std::uint64_t input_tokens = 0;
  /// Requests that the store answers, or that repeat an earlier one.
  std::uint64_t reused = 0;
  /// Tasks past the request limit.
  std::uint64_t left_out = 0;
  /// The most that the answers could call for, within the request limit.
  std::uint64_t most_later_tasks = 0;
  /// What --pack would save, if that is worth saying.
  std::string packing;
};

/// Jev's published price for a million input tokens. Nothing for any other model.
std::optional<double> price_of(const provider::Endpoint& endpoint);

/// --estimate: the requests, tokens, dollars and time.
Result<void> print_estimate(const Estimate& estimate, const settings::Config& config, bool as_json);

}  // namespace jevcore::output
