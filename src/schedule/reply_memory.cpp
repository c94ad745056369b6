#include "schedule/reply_memory.hpp"

#include <utility>

namespace jevcore::schedule {
namespace {

Json questions_in(const ReplyMemory::Key& key) {
  return parse_json(key.questions).value_or(Json::object());
}

std::optional<ReplyMemory::Found> found_in(const KeptReply& kept, const ReplyMemory::Key& key,
                                           bool is_recent) {
  auto recollection = unpack(kept, questions_in(key));
  if (!recollection) {
    return std::nullopt;
  }
  return ReplyMemory::Found{std::move(*recollection), is_recent};
}

}  // namespace

ReplyMemory::ReplyMemory(std::string_view endpoint, std::string_view model, Millis cache_lifetime)
    : route_(fmt::format("{}\n{}\n", endpoint, model)), cache_(cache_lifetime) {}

void ReplyMemory::use_store(ReplyStore* store, std::function<void(const Error&)> on_write_error) {
  store_ = store;
  on_write_error_ = std::move(on_write_error);
}

ReplyMemory::Key ReplyMemory::key_of(const egress::Request& request) const {
  if (!is_on()) {
    return {};
  }
  // No part can hold a line break, so different requests never run together into the same text.
  const std::string& questions = request.questions().json();
  return {sha256({route_, request.state().json(), "\n", questions}), questions};
}

Result<std::optional<ReplyMemory::Found>> ReplyMemory::find(const Key& key, Time now) {
  if (const KeptReply* kept = cache_.find(key.digest, now)) {
    return found_in(*kept, key, true);
  }
  if (store_ == nullptr) {
    return std::nullopt;
  }
  JEV_TRY(stored, store_->find(key.digest));
  return stored ? found_in(*stored, key, false) : std::nullopt;
}

void ReplyMemory::keep(const Key& key, const provider::Reply& reply, Time now) {
  if (!key.questions.empty()) {
    keep_packed(key, pack(reply, questions_in(key)), now);
  }
}

void ReplyMemory::keep(const Key& key, const provider::Failure& refusal, Time now) {
  if (!key.questions.empty()) {
    keep_packed(key, pack(refusal), now);
  }
}

void ReplyMemory::keep_packed(const Key& key, KeptReply kept, Time now) {
  const Result<void> stored = store_ == nullptr ? Result<void>() : store_->keep(key.digest, kept);
  if (!stored && on_write_error_) {
    std::exchange(on_write_error_, nullptr)(stored.error());
  }
  cache_.keep(key.digest, std::move(kept), now);
}

}  // namespace jevcore::schedule
