#pragma once

#include "base/lexical.hpp"
#include "egress/cleared.hpp"
#include "jevcore/answers.hpp"
#include "judge/check/verdict.hpp"
#include "judge/narrowing.hpp"

#include <map>
#include <set>
#include <string>
#include <vector>

namespace jevcore::judge {

struct ClearedDocument {
  std::string path;
  egress::ClearedText text;
};

/// A stretch of one document.
struct Excerpt {
  std::size_t document = 0;
  Span span;

  auto operator<=>(const Excerpt&) const = default;
};

/// All that is known about one claim: the model's reading of each window and of some of their
/// parts, and a search for the few lines that decide.
class ClaimCase {
public:
  /// What the search of that number asks about next.
  struct SearchStep {
    std::size_t search;
    Excerpt excerpt;
  };

  /// `evidence` and `policy` must outlive the case.
  ClaimCase(std::string_view claim, const std::vector<ClearedDocument>& evidence,
            const Policy& policy);

  void note(Excerpt window, Reading reading);

  /// A small model lets support drown a contradiction beside it. So while the claim stands as
  /// supported, whatever supports it is split, down to single sentences. Gives the new parts, which
  /// are read like windows.
  std::set<Excerpt> split_support();

  /// Whether one reading of several speaks against the claim.
  bool has_contradiction() const;
  /// Doubts each of those if the model calls silence a contradiction. Gives the sentences that
  /// could confirm them.
  std::set<Excerpt> doubt_contradictions(const Result<bool>& mistakes_silence);
  void note_confirmation(Excerpt sentence, Reading reading);

  void begin_searches();
  /// What searching one window can take, for both sides.
  static std::size_t most_steps_in(const egress::ClearedText& text, Span window);
  std::vector<SearchStep> next_steps() const;
  void note_step(std::size_t number, const Reading& reading);

  Finding finding() const;

private:
  /// For the lines that speak for `side` in a window. A conflicted window has one for each side.
  struct Search {
    Excerpt window;
    Verdict side;
    Narrowing narrowing;
    /// Of the passage that was found.
    Verdict verdict = Verdict::unknown;
  };
  struct Cited {
    Excerpt excerpt;
    Verdict verdict;
  };

  const egress::ClearedText& text_at(Excerpt excerpt) const {
    return (*evidence_)[excerpt.document].text;
  }
  bool is_narrow(Excerpt excerpt) const;
  bool has_supporting_part(Excerpt window) const;
  std::pair<Finding, std::vector<Cited>> conclusion() const;
  std::vector<Cited> narrowed(const Cited& window) const;
  std::vector<Cited> without_overlaps(std::vector<Cited> passages) const;
  std::string name_lines(const std::vector<Excerpt>& excerpts) const;
  std::string unread_lines() const;

  LexicalQuery words_;
  const std::vector<ClearedDocument>* evidence_;
  const Policy* policy_;
  std::map<Excerpt, Reading> readings_;
  /// What each window or part was split into.
  std::map<Excerpt, std::vector<Span>> parts_;
  std::vector<Search> searches_;
};

}  // namespace jevcore::judge
