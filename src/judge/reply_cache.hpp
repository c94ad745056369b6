#pragma once

#include "base/text.hpp"
#include "base/time.hpp"
#include "egress/request.hpp"
#include "provider/provider.hpp"

#include <deque>
#include <string>
#include <string_view>
#include <unordered_map>

namespace jevcore::judge {

/// Sound replies by their whole request, so that no collision can answer another question.
class ReplyCache {
public:
  static constexpr std::size_t capacity = 8 * mebibyte;

  explicit ReplyCache(Millis lifetime) : lifetime_(lifetime) {}

  /// Empty when the cache is off.
  std::string key_of(const egress::Request& request) const;
  /// Valid until the next use of the cache.
  const provider::Reply* find(std::string_view key, Time now);
  void store(std::string key, provider::Reply reply, Time now);

private:
  struct Entry {
    std::string key;
    provider::Reply reply;
    Time expires;
    std::size_t weight;
  };

  void evict(Time now);

  Millis lifetime_;
  /// Oldest first, which is also the order of expiry.
  std::deque<Entry> entries_;
  std::unordered_map<std::string_view, const Entry*> by_key_;
  std::size_t weight_ = 0;
};

}  // namespace jevcore::judge
