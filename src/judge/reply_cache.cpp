#include "judge/reply_cache.hpp"

#include <utility>

namespace jevcore::judge {

std::string ReplyCache::key_of(const egress::Request& request) const {
  if (lifetime_ == Millis(0)) {
    return {};
  }
  std::string key;
  key.reserve(request.state().json().size() + request.questions().json().size());
  key.append(request.state().json()).append(request.questions().json());
  return key;
}

const provider::Reply* ReplyCache::find(std::string_view key, Time now) {
  evict(now);
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : &found->second->reply;
}

void ReplyCache::store(std::string key, provider::Reply reply, Time now) {
  // Parsed JSON takes many times its text.
  const std::size_t weight = key.size() + 16 * reply.wire_bytes + sizeof(Entry);
  if (key.empty() || weight > capacity / 4 || by_key_.contains(key)) {
    return;
  }
  entries_.push_back({std::move(key), std::move(reply), now + lifetime_, weight});
  by_key_.emplace(entries_.back().key, &entries_.back());
  weight_ += weight;
  evict(now);
}

void ReplyCache::evict(Time now) {
  while (!entries_.empty() && (weight_ > capacity || entries_.front().expires <= now)) {
    weight_ -= entries_.front().weight;
    by_key_.erase(entries_.front().key);
    entries_.pop_front();
  }
}

}  // namespace jevcore::judge
