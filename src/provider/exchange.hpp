#pragma once

#include "provider/codec.hpp"
#include "provider/provider.hpp"

#include <optional>
#include <vector>

namespace jevcore::provider {

/// One attempt at a request, as the messages that its protocol needs for it.
struct Exchange {
  egress::Request request;
  /// Empty until the protocol is known.
  std::vector<Message> messages;
  /// By message.
  std::vector<std::optional<Reply>> replies;
  /// Messages that are queued or in flight.
  std::size_t open = 0;
  /// Of the first message that failed.
  std::optional<Failure> failure;
  Sent sent;

  /// Once no message is open: the failure, or the replies as one.
  std::expected<Reply, Failure> result();
};

}  // namespace jevcore::provider
