#pragma once

#include "base/result.hpp"
#include "base/sha256.hpp"
#include "egress/request.hpp"
#include "provider/provider.hpp"

#include <expected>
#include <optional>
#include <string>

namespace jevcore::schedule {

/// How a request ended, in the form that the cache and the store keep. docs/internals/store.md
/// describes it, and stores that users already have depend on it.
struct KeptReply {
  /// `previewed` is only ever in the cache.
  enum class Kind { answered = 0, too_long = 1, blocked = 2, previewed = 3 };

  Kind kind = Kind::answered;
  /// The model that answered.
  std::string model;
  /// JSON that holds only numbers. Questions and options are known by their place in the request,
  /// so that nothing that the user wrote is kept.
  std::string answers;
};

using Recollection = std::expected<provider::Reply, provider::Failure>;

KeptReply pack(const provider::Reply& reply);
/// For a refusal of the content, or a preview.
KeptReply pack(const provider::Failure& refusal);
/// Nothing if what was kept does not fit the questions, as in a damaged store.
std::optional<Recollection> unpack(const KeptReply& kept,
                                   std::span<const egress::Question> questions);

struct StoreError {
  /// Says which file failed, and why.
  std::string message;
  /// Another process holds a lock, so the same may succeed later.
  bool is_busy = false;
};

/// Somewhere that outlives the process. Neither method waits for another process.
class ReplyStore {
public:
  virtual ~ReplyStore() = default;

  virtual std::expected<std::optional<KeptReply>, StoreError> find(const Digest& digest) = 0;
  /// It replaces what was there, except that a refusal never replaces an answer.
  virtual void keep(const Digest& digest, const KeptReply& kept) = 0;
};

}  // namespace jevcore::schedule
