#include "schedule/reply_cache.hpp"

#include <utility>

namespace jevcore::schedule {

const KeptReply* ReplyCache::find(const Digest& digest, Time now) {
  evict(now);
  const auto found = by_digest_.find(digest);
  return found == by_digest_.end() ? nullptr : &found->second->kept;
}

void ReplyCache::keep(const Digest& digest, KeptReply kept, Time now) {
  if (const auto found = by_digest_.find(digest); found != by_digest_.end()) {
    if (found->second->kept.kind == KeptReply::Kind::answered &&
        kept.kind != KeptReply::Kind::answered) {
      return;
    }
    drop(found->second);
  }
  const auto entry = entries_.insert(entries_.end(), {digest, std::move(kept), now + lifetime_});
  bytes_ += entry->bytes();
  by_digest_.emplace(digest, entry);
  evict(now);
}

void ReplyCache::drop(Entries::iterator entry) {
  bytes_ -= entry->bytes();
  by_digest_.erase(entry->digest);
  entries_.erase(entry);
}

void ReplyCache::evict(Time now) {
  while (!entries_.empty() && (bytes_ > most_bytes || entries_.size() > most_entries ||
                               entries_.front().expires <= now)) {
    drop(entries_.begin());
  }
}

}  // namespace jevcore::schedule
