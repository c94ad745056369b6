#pragma once

#include "schedule/reply_memory.hpp"

#include <functional>
#include <optional>
#include <vector>

namespace jevcore::schedule {

/// A pack, question by question. Each is kept as if it had been a request of its own, so that only
/// what is new is paid for, however the rows around it have moved.
class PackParts {
public:
  /// Whether a kept answer may be reused.
  using Test = std::function<bool(const ReplyMemory::Found&)>;

  static std::expected<PackParts, StoreError> recall(ReplyMemory& memory,
                                                     const egress::Request& pack,
                                                     const Test& may_reuse, Time now);

  /// The places of the questions that have to be sent. Equal ones are sent once.
  const std::vector<std::size_t>& missing() const { return missing_; }
  /// The reply to the whole pack, given that to the missing questions, whose answers it keeps.
  provider::Reply complete(provider::Reply to_missing, std::span<const egress::Question> sent,
                           ReplyMemory& memory, Time now) const;

private:
  /// For each question, its kept answer, or its place among the missing.
  std::vector<std::expected<provider::Distribution, std::size_t>> parts_;
  std::vector<std::size_t> missing_;
  std::vector<Digest> missing_digests_;
  std::string model_;
};

}  // namespace jevcore::schedule
