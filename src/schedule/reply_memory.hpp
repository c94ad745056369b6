#pragma once

#include "schedule/reply_cache.hpp"

#include <functional>
#include <optional>
#include <string>

namespace jevcore::schedule {

/// Everything that was already paid for: the cache in memory, and behind it any store.
class ReplyMemory {
public:
  /// All that it needs to know of a request. Empty while nothing is being kept.
  struct Key {
    Digest digest{};
    std::string questions;
  };
  struct Found {
    Recollection recollection;
    /// It is from this process, and no older than the cache's lifetime.
    bool is_recent = false;
  };

  ReplyMemory(std::string_view endpoint, std::string_view model, Millis cache_lifetime);

  /// The store must outlive its use; nullptr is none. `on_write_error` hears the first such error
  /// only, since the work goes on without keeping.
  void use_store(ReplyStore* store, std::function<void(const Error&)> on_write_error = {});

  bool is_on() const { return cache_.is_on() || store_ != nullptr; }
  Key key_of(const egress::Request& request) const;
  Result<std::optional<Found>> find(const Key& key, Time now);
  void keep(const Key& key, const provider::Reply& reply, Time now);
  void keep(const Key& key, const provider::Failure& refusal, Time now);

private:
  void keep_packed(const Key& key, KeptReply kept, Time now);

  /// The start of what is digested.
  std::string route_;
  ReplyCache cache_;
  ReplyStore* store_ = nullptr;
  std::function<void(const Error&)> on_write_error_;
};

}  // namespace jevcore::schedule
