#pragma once

#include "base/lexical.hpp"
#include "egress/redactor.hpp"
#include "egress/request.hpp"
#include "jevcore/questions.hpp"
#include "judge/rules.hpp"
#include "provider/failure.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace jevcore::judge {

/// A candidate is a hit from this relevance.
inline constexpr double least_hit = 0.5;

/// The part of a candidate that one question is about.
struct Piece {
  std::size_t candidate = 0;
  /// All of the candidate, which must outlive the piece.
  const egress::ClearedText* text = nullptr;
  Span span;
  /// If any, these lines of the span are shown in its place.
  std::vector<Span> sketch = {};
};
/// What one request asks about: sketches or whole spans, never both.
using Batch = std::vector<Piece>;

/// How candidates are put to the model in either wording: one noul for each piece.
class RankRequests {
public:
  /// `rules` must outlive it. Fails if not even one question fits its cap.
  static Result<RankRequests> make(const Rules& rules, egress::Redactor& redactor,
                                   std::string_view query, const RankOptions& options);

  std::size_t most_texts() const { return questions_.size(); }
  /// The characters that a request has for a single text.
  std::size_t room() const;

  /// Covers a candidate with pieces that each fit a request.
  std::vector<Piece> windows(std::size_t candidate, const egress::ClearedText& text) const;
  /// Keeps their order.
  std::vector<Batch> packed(std::span<const Piece> pieces) const;
  Result<egress::Request> about(const Batch& batch) const;

private:
  RankRequests(const Rules& rules, egress::Cleared query)
      : rules_(&rules), query_(std::move(query)) {}

  bool is_plain() const { return rules_->wording == Wording::plain; }
  egress::Question question(egress::Literal key, const std::optional<egress::Cleared>& criterion,
                            bool is_for_sketch) const;
  Result<std::vector<egress::Question>> questions(const std::optional<egress::Cleared>& criterion,
                                                  std::size_t most, bool are_for_sketches) const;
  const std::vector<egress::Question>& questions_for(const Piece& piece) const;
  std::size_t overhead() const;
  egress::Cleared state_of(const std::vector<egress::Cleared>& texts) const;

  const Rules* rules_;
  egress::Cleared query_;
  /// One for each key that a request can use.
  std::vector<egress::Question> questions_;
  std::vector<egress::Question> sketch_questions_;
};

/// Smaller batches for one that was refused for its content. None if there can be none.
std::vector<Batch> halves_of(const Batch& batch, provider::Failure::Kind why);

/// By the words that they share with the query. `paths`, if any, are by candidate.
std::vector<Piece> likeliest_first(const std::vector<Piece>& pieces, const LexicalQuery& query,
                                   std::span<const std::string> paths = {});

}  // namespace jevcore::judge
