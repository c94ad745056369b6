#pragma once

#include "judge/rank/batch_plan.hpp"
#include "judge/rank/shortlist.hpp"

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace jevcore::judge {

struct SearchedFile {
  std::string path;
  std::string text;
  /// Lexical, among all the files of the tree.
  double score = 0;
};

/// Ranks files, and says where in them the hits are. Its rounds are planned only when every task
/// has ended, so the order of replies changes nothing.
///
/// A small tree is read whole, in windows. A search of a large one for its `top` few files has
/// rounds that each take the next sections of the `Shortlist`: the likeliest whole, and many more
/// as *sketches* of a few lines. A sketch that the model finds promising is a *lead*, whose section
/// is read whole in the next round; no sketch is ever scored or cited. The search stops once it has
/// a hit and a round finds nothing more. If the shortlist gives none, it reads windows after all.
///
/// Last, hits that are too wide to cite are narrowed.
class SearchPlan final : public BatchPlan {
public:
  /// `is_partial` says that the tree has more files than these.
  static Result<std::shared_ptr<SearchPlan>> make(const Rules& rules, std::string_view query,
                                                  std::vector<SearchedFile> files,
                                                  const RankOptions& options,
                                                  bool is_partial = false);

  SearchPlan(const Rules& rules, std::string_view query, RankOptions options);

  void leave_unsent(std::size_t task, const std::string& reason) override;
  void extend() override;
  bool only_refines() const override { return is_narrowing_; }
  std::size_t most_added_tasks() const override { return most_added_; }
  std::size_t reserved_requests() const override;

  Ranking result() const;

private:
  using Place = std::pair<std::size_t, Span>;

  /// What the round that is under way has asked and met.
  struct Round {
    /// The leads that it reads.
    std::vector<Piece> leads;
    bool reads_on = false;
    bool has_failure = false;
    /// It found a hit that no sketch had led to.
    bool has_surprise = false;
  };
  struct Lead {
    Piece section;
    double promise = 0;
  };

  void note(const Piece& piece, const Result<double>& relevance) override;
  double least_cited() const;

  Result<void> begin();
  void learn_from_files(std::size_t bytes);
  Result<void> clear_files(std::size_t bytes);

  void plan_round();
  double worth_of_hits() const;
  void follow_leads();
  void read_on();
  void read_shortlist();
  void read_windows(std::size_t count);
  void queue_windows();
  std::vector<Piece> passages_of(std::span<const Piece> sections) const;

  void narrow();
  std::vector<Piece> parts_of(const Piece& hit) const;
  std::vector<Piece> leading_hits() const;

  LexicalQuery words_;
  RankOptions options_;
  bool may_stop_ = false;

  /// These four are by file. A file's original goes once it is redacted.
  std::vector<std::string> paths_;
  std::vector<std::string> originals_;
  std::vector<double> scores_;
  std::vector<Candidate> files_;
  /// The files, likeliest first; those of them that have been scanned for secrets; and how many are
  /// redacted.
  std::vector<std::size_t> order_;
  std::vector<egress::LearntText> learnt_;
  std::size_t cleared_ = 0;

  Shortlist shortlist_;
  std::vector<Lead> leads_;
  /// Of the redacted files, those windows that have not been asked about, likeliest first.
  std::deque<Piece> windows_;
  /// How many files of `order_` have had their windows queued.
  std::size_t windowed_ = 0;
  Round round_;
  std::size_t shortlist_rounds_ = 0;
  std::size_t windows_read_ = 0;
  double worth_ = 0;
  bool is_cut_short_ = false;
  bool has_stopped_ = false;
  bool may_exceed_limit_ = false;
  std::size_t most_added_ = 0;

  /// Once set, every open task asks about parts of hits.
  bool is_narrowing_ = false;
  std::set<Place> narrowed_;
  std::size_t narrowing_requests_ = 0;
};

}  // namespace jevcore::judge
