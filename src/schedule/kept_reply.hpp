#pragma once

#include "base/result.hpp"
#include "base/sha256.hpp"
#include "egress/request.hpp"
#include "provider/provider.hpp"

#include <expected>
#include <optional>
#include <string>

namespace jevcore::schedule {

/// How a request ended, in the form that the cache and the store keep. docs/jobs.md describes it,
/// and stores that users already have depend on it.
struct KeptReply {
  enum class Kind { answered = 0, too_long = 1, blocked = 2 };

  Kind kind = Kind::answered;
  /// The model that answered.
  std::string model;
  /// JSON that holds only numbers. Questions and options are known by their place in the request,
  /// so that nothing that the user wrote is kept.
  std::string answers;
};

using Recollection = std::expected<provider::Reply, provider::Failure>;

KeptReply pack(const provider::Reply& reply, const Json& questions);
/// For a refusal of the content: too long, or blocked.
KeptReply pack(const provider::Failure& refusal);
/// Nothing if what was kept does not fit the questions, as in a damaged store.
std::optional<Recollection> unpack(const KeptReply& kept, const Json& questions);

/// Somewhere that outlives the process. Its errors say which file failed, and why.
class ReplyStore {
public:
  virtual ~ReplyStore() = default;

  virtual Result<std::optional<KeptReply>> find(const Digest& digest) = 0;
  /// An answer replaces a refusal, and nothing replaces an answer.
  virtual Result<void> keep(const Digest& digest, const KeptReply& kept) = 0;
};

}  // namespace jevcore::schedule
