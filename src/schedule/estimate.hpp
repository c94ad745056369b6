#pragma once

#include "base/result.hpp"
#include "base/time.hpp"
#include "judge/plan.hpp"
#include "schedule/reply_memory.hpp"

#include <cstdint>
#include <optional>
#include <set>
#include <string_view>

namespace jevcore::schedule {

/// What an estimate assumes of a provider.
struct Tariff {
  /// Unknown for any model but Jev.
  std::optional<double> dollars_per_million_tokens;
  double requests_per_second = 1;
};

/// Jev's published price and rate limit. A local server's speed is anyone's guess.
Tariff tariff_of(std::string_view model, bool is_local, std::size_t concurrency);

/// Input tokens, roughly. There is no public tokenizer.
std::uint64_t estimate_tokens(const egress::Request& request);

/// Counts what a plan would send, less what is stored, and ends its tasks without sending any.
class Estimate {
public:
  /// An unbounded plan is a list, whose rows must not be given answers.
  Estimate(ReplyMemory& memory, bool is_unbounded)
      : memory_(&memory), is_unbounded_(is_unbounded) {}

  Result<void> count(judge::Plan& plan, std::size_t task);

  std::uint64_t requests = 0;
  std::uint64_t input_tokens = 0;
  /// Requests that the store answers, or that repeat an earlier one.
  std::uint64_t reused = 0;
  /// Tasks past the request limit.
  std::uint64_t left_out = 0;

private:
  bool is_repeat(const ReplyMemory::Key& key);

  ReplyMemory* memory_;
  bool is_unbounded_;
  std::set<Digest> seen_;
};

}  // namespace jevcore::schedule
