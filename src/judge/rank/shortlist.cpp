#include "judge/rank/shortlist.hpp"

#include "base/outline.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace jevcore::judge {

void Shortlist::add_file(std::size_t candidate, const egress::ClearedText& text, double score,
                         const LexicalQuery& query) {
  for (const Span section : outline::sections_of(text.view())) {
    sections_.push_back({{candidate, &text, section}, score});
    // Headings name a section as a path names a file.
    counts_.push_back(
        query.count(section.of(text.view()), outline::headings_of(text.view(), section)));
  }
}

void Shortlist::score_sections(const LexicalQuery& query) {
  const std::vector<double> scores = query.scores(std::exchange(counts_, {}));
  for (std::size_t i = 0; i < scores.size(); ++i) {
    sections_[i].score += scores[i];
    best_score_ = std::max(best_score_, sections_[i].score);
  }
}

void Shortlist::favour_around(std::size_t candidate, Span hit) {
  // Shares of the best score, which is all the scale that BM25 has.
  constexpr double for_the_file = 0.1;
  constexpr double for_a_neighbour = 0.3;
  constexpr std::size_t neighbourhood_bytes = 3000;
  for (auto& [piece, score, favour] : sections_) {
    if (piece.candidate == candidate) {
      const bool is_near = piece.span.begin < hit.end + neighbourhood_bytes &&
                           hit.begin < piece.span.end + neighbourhood_bytes;
      favour = std::max(favour, (best_score_ + 1) * (is_near ? for_a_neighbour : for_the_file));
    }
  }
}

std::vector<Piece> Shortlist::take(std::size_t count) {
  const auto end =
      sections_.begin() + static_cast<std::ptrdiff_t>(std::min(count, sections_.size()));
  std::ranges::partial_sort(sections_, end, {}, [](const Section& section) {
    return std::tuple(-section.score - section.favour, section.piece.candidate, section.piece.span);
  });
  std::vector<Piece> taken;
  std::transform(sections_.begin(), end, std::back_inserter(taken),
                 [](const Section& section) { return section.piece; });
  sections_.erase(sections_.begin(), end);
  return taken;
}

}  // namespace jevcore::judge
