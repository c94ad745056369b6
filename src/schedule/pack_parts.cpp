#include "schedule/pack_parts.hpp"

#include <map>
#include <utility>

namespace jevcore::schedule {

std::expected<PackParts, StoreError> PackParts::recall(ReplyMemory& memory,
                                                       const egress::Request& pack,
                                                       const Test& may_reuse, Time now) {
  PackParts parts;
  std::map<Digest, std::size_t> places;
  for (const egress::Question& question : pack.questions().list()) {
    const Digest digest = memory.digest_of(question);
    JEV_TRY(found, memory.find(digest, {&question, 1}, now));
    if (found && found->recollection && may_reuse(*found)) {
      parts.model_ = found->recollection->model;
      parts.parts_.emplace_back(std::move(*found->recollection->answers.front()));
      continue;
    }
    const auto [place, is_new] = places.emplace(digest, places.size());
    if (is_new) {
      parts.missing_.push_back(parts.parts_.size());
      parts.missing_digests_.push_back(digest);
    }
    parts.parts_.emplace_back(std::unexpected(place->second));
  }
  return parts;
}

provider::Reply PackParts::complete(provider::Reply to_missing,
                                    std::span<const egress::Question> sent, ReplyMemory& memory,
                                    Time now) const {
  std::vector<provider::Prediction> fresh = std::exchange(to_missing.answers, {});
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    // Another pack in flight may have had an equal row, and equal rows must get equal answers.
    auto earlier = memory.find_recent(missing_digests_[i], sent.subspan(i, 1), now);
    if (earlier && earlier->recollection && earlier->recollection->model == to_missing.model) {
      fresh[i] = std::move(earlier->recollection->answers.front());
    } else if (fresh[i]) {
      memory.keep(missing_digests_[i], pack(provider::Reply{to_missing.model, {fresh[i]}}), now);
    }
  }
  to_missing.model = fresh.empty() ? model_ : to_missing.model;
  for (const auto& part : parts_) {
    to_missing.answers.push_back(part ? *part : fresh[part.error()]);
  }
  return to_missing;
}

}  // namespace jevcore::schedule
