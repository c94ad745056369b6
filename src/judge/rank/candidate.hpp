#pragma once

#include "base/result.hpp"
#include "egress/cleared.hpp"
#include "jevcore/answers.hpp"
#include "jevcore/questions.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jevcore::judge {

/// A span that the model saw whole.
struct Judged {
  Span span;
  double relevance = 0;
};

/// A text to rank, and what the model has said of it. The order of the notes changes nothing.
class Candidate {
public:
  static constexpr std::size_t most_passages = 5;

  egress::ClearedText text;

  void note(Span span, const Result<double>& relevance);
  /// For a part of a span that was noted. It can change what is cited, but not the relevance.
  void note_part(Judged part);

  /// Why some of it could not be judged. Empty if nothing failed.
  const std::string& error() const { return error_; }
  bool is_judged_whole() const;
  /// Nothing until a span is judged.
  std::optional<Judged> best() const;
  /// The spans and parts that reach `least`, best first.
  std::vector<Judged> hits(double least) const;
  /// The best few of them. None overlap, and a hit gives way to a hit inside it.
  std::vector<Judged> passages(double least) const;

private:
  std::vector<Judged> judged_;
  std::vector<Judged> parts_;
  std::string error_;
};

/// Those that have been judged, by their best span. `unread` is left at zero.
Ranking ranking_of(std::span<const Candidate> candidates, const RankOptions& options);

/// What a call meant to judge, and did not.
std::size_t count_incomplete(const Ranking& ranking);

}  // namespace jevcore::judge
