#pragma once

#include "base/text.hpp"
#include "base/time.hpp"
#include "egress/request.hpp"
#include "provider/provider.hpp"

#include <deque>
#include <string>
#include <unordered_map>
#include <utility>

namespace jevcore::judge {

/// Sound replies by their whole request, so that no collision can answer another question.
class ReplyCache {
public:
  static constexpr std::size_t capacity = 8 * mebibyte;

  /// Hashed once, since a request is long and is looked up, stored and dropped.
  struct Key {
    Key() = default;
    explicit Key(std::string request)
        : text(std::move(request)), hash(std::hash<std::string>{}(text)) {}

    std::string text;
    std::size_t hash = 0;
  };

  explicit ReplyCache(Millis lifetime) : lifetime_(lifetime) {}

  /// Empty when the cache is off.
  Key key_of(const egress::Request& request) const;
  /// Valid until the next use of the cache.
  const provider::Reply* find(const Key& key, Time now);
  void store(Key key, provider::Reply reply, Time now);

private:
  struct Entry {
    Key key;
    provider::Reply reply;
    Time expires;
    std::size_t weight;
  };

  void evict(Time now);

  Millis lifetime_;
  /// Oldest first, which is also the order of expiry.
  std::deque<Entry> entries_;
  /// Of two keys with one hash, only the first is kept.
  std::unordered_map<std::size_t, const Entry*> by_hash_;
  std::size_t weight_ = 0;
};

}  // namespace jevcore::judge
