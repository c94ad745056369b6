#pragma once

#include "base/sha256.hpp"
#include "base/text.hpp"
#include "base/time.hpp"
#include "schedule/kept_reply.hpp"

#include <list>
#include <map>

namespace jevcore::schedule {

/// Recent replies in memory, by the digest of their request.
class ReplyCache {
public:
  /// Both hold the largest call that the defaults allow: 500 requests with as many questions as
  /// fit, or 8,000 with one.
  static constexpr std::size_t most_bytes = 16 * mebibyte;
  static constexpr std::size_t most_entries = 16'000;

  explicit ReplyCache(Millis lifetime) : lifetime_(lifetime) {}

  bool is_on() const { return lifetime_ > Millis(0); }
  /// Valid until the next use of the cache.
  const KeptReply* find(const Digest& digest, Time now);
  /// It replaces what was there, except that a refusal never replaces an answer.
  void keep(const Digest& digest, KeptReply kept, Time now);

private:
  struct Entry {
    Digest digest;
    KeptReply kept;
    Time expires;

    std::size_t bytes() const { return kept.model.size() + kept.answers.size(); }
  };
  using Entries = std::list<Entry>;

  void drop(Entries::iterator entry);
  void evict(Time now);

  Millis lifetime_;
  /// Oldest first, which is also the order of expiry.
  Entries entries_;
  std::map<Digest, Entries::iterator> by_digest_;
  std::size_t bytes_ = 0;
};

}  // namespace jevcore::schedule
