#pragma once

#include "base/lexical.hpp"
#include "judge/rank/rank_request.hpp"

#include <cstddef>
#include <span>
#include <vector>

namespace jevcore::judge {

/// The sections of a search's likeliest files that have yet to be shown to the model.
class Shortlist {
public:
  /// `score` is the file's among all files. The text must outlive the list.
  void add_file(std::size_t candidate, const egress::ClearedText& text, double score,
                const LexicalQuery& query);
  /// Once, after the last file. A section's score is its own among the sections, and its file's.
  void score_sections(const LexicalQuery& query);

  /// Answers tend to lie together, so this brings forward the other sections of a file that has
  /// one, and most of all its neighbours.
  void favour_around(std::size_t candidate, Span hit);

  /// Removes the likeliest, and gives them best first.
  std::vector<Piece> take(std::size_t count);

private:
  struct Section {
    Piece piece;
    double score = 0;
    double favour = 0;
  };

  std::vector<Section> sections_;
  std::vector<LexicalQuery::Counts> counts_;
  double best_score_ = 0;
};

}  // namespace jevcore::judge
