#pragma once

#include "egress/request.hpp"
#include "schedule/reply_cache.hpp"

#include <functional>
#include <optional>
#include <string>

namespace jevcore::schedule {

/// Everything that was already paid for: the cache in memory, and behind it any store.
class ReplyMemory {
public:
  using Asked = std::span<const egress::Question>;

  struct Found {
    Recollection recollection;
    /// It is from this process, and no older than the cache's lifetime.
    bool is_recent = false;
  };

  /// `scope` names the endpoint and the model. A store that stays locked for `lock_wait` is done
  /// without.
  ReplyMemory(std::string scope, Millis cache_lifetime, Millis lock_wait)
      : scope_(std::move(scope)), cache_(cache_lifetime), lock_wait_(lock_wait) {}

  /// The store must outlive its use; nullptr is none. `on_locked` hears when it is done without.
  void use_store(ReplyStore* store, std::function<void(const StoreError&)> on_locked = {});

  bool is_on() const { return cache_.is_on() || store_ != nullptr; }
  /// Nothing while nothing is being kept.
  std::optional<Digest> digest_of(const egress::Request& request) const;

  /// That of a request with an empty state and only this question, under the id "q".
  Digest digest_of(const egress::Question& question) const;

  /// After an error that `is_busy`, ask again a little later.
  std::expected<std::optional<Found>, StoreError> find(const Digest& digest, Asked questions,
                                                       Time now);
  /// In the cache alone.
  std::optional<Found> find_recent(const Digest& digest, Asked questions, Time now);
  void keep(const std::optional<Digest>& digest, KeptReply kept, Time now);
  /// In the cache alone.
  void remember(const Digest& digest, KeptReply kept, Time now) {
    cache_.keep(digest, std::move(kept), now);
  }

private:
  std::string scope_;
  ReplyCache cache_;
  Millis lock_wait_;
  ReplyStore* store_ = nullptr;
  std::function<void(const StoreError&)> on_locked_;
  /// Since when every lookup has met a lock.
  Time locked_since_ = never;
};

}  // namespace jevcore::schedule
