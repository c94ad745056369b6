#include "judge/reply_cache.hpp"

#include <utility>

namespace jevcore::judge {

ReplyCache::Key ReplyCache::key_of(const egress::Request& request) const {
  if (lifetime_ == Millis(0)) {
    return {};
  }
  std::string key;
  key.reserve(request.state().json().size() + request.questions().json().size());
  key.append(request.state().json()).append(request.questions().json());
  return Key(std::move(key));
}

const provider::Reply* ReplyCache::find(const Key& key, Time now) {
  evict(now);
  const auto found = by_hash_.find(key.hash);
  const bool is_same = found != by_hash_.end() && found->second->key.text == key.text;
  return is_same ? &found->second->reply : nullptr;
}

void ReplyCache::store(Key key, provider::Reply reply, Time now) {
  // Parsed JSON takes many times its text.
  const std::size_t weight = key.text.size() + 16 * reply.wire_bytes + sizeof(Entry);
  if (key.text.empty() || weight > capacity / 4 || by_hash_.contains(key.hash)) {
    return;
  }
  entries_.push_back({std::move(key), std::move(reply), now + lifetime_, weight});
  by_hash_.emplace(entries_.back().key.hash, &entries_.back());
  weight_ += weight;
  evict(now);
}

void ReplyCache::evict(Time now) {
  while (!entries_.empty() && (weight_ > capacity || entries_.front().expires <= now)) {
    weight_ -= entries_.front().weight;
    by_hash_.erase(entries_.front().key.hash);
    entries_.pop_front();
  }
}

}  // namespace jevcore::judge
