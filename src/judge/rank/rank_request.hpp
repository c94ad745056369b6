#pragma once

#include "base/json.hpp"
#include "egress/request.hpp"
#include "judge/rules.hpp"

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace jevcore::judge {

/// How candidates are put to the model in either wording: one noul for each text.
class RankRequests {
public:
  /// `rules` must outlive it. Fails if not even one question fits its cap.
  static Result<RankRequests> make(const Rules& rules, egress::Cleared query,
                                   const std::optional<egress::Cleared>& criterion, bool isolate);

  std::size_t most_texts() const { return questions_.size(); }
  /// The characters that a request has for its texts, and what each costs besides its own.
  std::size_t room() const;
  std::size_t overhead() const;

  Result<egress::Request> about(const std::vector<egress::Cleared>& texts) const;

private:
  RankRequests(const Rules& rules, egress::Cleared query)
      : rules_(&rules), query_(std::move(query)) {}

  bool is_plain() const { return rules_->wording == Wording::plain; }
  egress::Question question(egress::Literal key,
                            const std::optional<egress::Cleared>& criterion) const;
  egress::Cleared state_of(const std::vector<egress::Cleared>& texts) const;

  const Rules* rules_;
  egress::Cleared query_;
  /// One for each key that a request can use.
  std::vector<egress::Question> questions_;
};

}  // namespace jevcore::judge
