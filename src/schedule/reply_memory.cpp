#include "schedule/reply_memory.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::schedule {
namespace {

std::optional<ReplyMemory::Found> found_in(const KeptReply& kept, ReplyMemory::Asked questions,
                                           bool is_recent) {
  auto recollection = unpack(kept, questions);
  if (!recollection) {
    return std::nullopt;
  }
  return ReplyMemory::Found{std::move(*recollection), is_recent};
}

}  // namespace

void ReplyMemory::use_store(ReplyStore* store, std::function<void(const StoreError&)> on_locked) {
  store_ = store;
  on_locked_ = std::move(on_locked);
}

std::optional<Digest> ReplyMemory::digest_of(const egress::Request& request) const {
  if (!is_on()) {
    return std::nullopt;
  }
  // No part can hold a line break, so different requests never run together into the same text.
  return sha256({scope_, "\n", request.state().json(), "\n", request.questions().json()});
}

Digest ReplyMemory::digest_of(const egress::Question& question) const {
  return sha256({scope_, "\n\"\"\n{\"q\":", question.body().json(), "}"});
}

std::optional<ReplyMemory::Found> ReplyMemory::find_recent(const Digest& digest, Asked questions,
                                                           Time now) {
  const KeptReply* const kept = cache_.find(digest, now);
  return kept == nullptr ? std::nullopt : found_in(*kept, questions, true);
}

std::expected<std::optional<ReplyMemory::Found>, StoreError> ReplyMemory::find(const Digest& digest,
                                                                               Asked questions,
                                                                               Time now) {
  if (auto recent = find_recent(digest, questions, now)) {
    return recent;
  }
  if (store_ == nullptr) {
    return std::nullopt;
  }
  const auto stored = store_->find(digest);
  if (stored) {
    locked_since_ = never;
    const std::optional<KeptReply>& kept = *stored;
    return kept ? found_in(*kept, questions, false) : std::nullopt;
  }
  locked_since_ = std::min(locked_since_, now);
  if (!stored.error().is_busy || now - locked_since_ < lock_wait_) {
    return std::unexpected(stored.error());
  }
  if (on_locked_) {
    std::exchange(on_locked_, nullptr)(stored.error());
  }
  return std::nullopt;
}

void ReplyMemory::keep(const std::optional<Digest>& digest, KeptReply kept, Time now) {
  if (!digest) {
    return;
  }
  if (store_ != nullptr && kept.kind != KeptReply::Kind::previewed) {
    store_->keep(*digest, kept);
  }
  remember(*digest, std::move(kept), now);
}

}  // namespace jevcore::schedule
