#pragma once

#include "base/lexical.hpp"
#include "egress/cleared.hpp"
#include "jevcore/answers.hpp"
#include "judge/check/verdict.hpp"
#include "judge/narrowing.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace jevcore::judge {

/// One piece of evidence, redacted.
struct Exhibit {
  std::string path;
  egress::ClearedText text;
};

/// A part of one exhibit.
struct Place {
  std::size_t exhibit = 0;
  Span span;

  auto operator<=>(const Place&) const = default;
};

/// All that is known about one claim: first a reading of each window, and then, for the windows
/// that decide the verdict, a search for the few lines that say so.
class ClaimCase {
public:
  /// A place that the claim is to be judged against, for the accusation or search of that number.
  struct Probe {
    std::size_t number;
    Place place;
  };

  /// `evidence` and `policy` must outlive the case.
  ClaimCase(std::string_view claim, const std::vector<Exhibit>& evidence, const Policy& policy);

  void note(Place window, Reading reading);

  /// Whether one window of several speaks against the claim.
  bool is_accused() const;
  /// For a model that calls silence a contradiction, or whose trial failed. A window's accusation
  /// then counts only once the model repeats it of a sentence that shares the claim's words.
  std::vector<Probe> suspend_accusations(const Result<bool>& model_accuses);
  void hear_accusation(const Probe& probe, const Reading& reading);
  void settle_accusations();

  void begin_searches();
  std::vector<Probe> next_probes() const;
  void hear(const Probe& probe, const Reading& reading);

  Finding finding() const;

private:
  /// For the lines that speak for `side` in a window. A conflicted window has one for each side.
  struct Search {
    Place window;
    Verdict side;
    Narrowing narrowing;
    /// Of the passage that was found.
    Verdict verdict = Verdict::unknown;
  };
  struct Accusation {
    Place window;
    bool is_repeated = false;
    /// Why one of its sentences was not judged.
    std::string error;
    std::size_t open_probes = 0;
  };
  struct Cited {
    Place place;
    Verdict verdict;
  };

  const egress::ClearedText& text_at(Place place) const { return (*evidence_)[place.exhibit].text; }
  bool is_narrow(Place place) const;
  std::vector<Span> touching(Place place) const;
  std::pair<Finding, std::vector<Cited>> conclusion() const;
  std::vector<Cited> narrowed(const Cited& window) const;
  std::vector<Cited> without_overlaps(std::vector<Cited> passages) const;
  std::string first_error() const;

  LexicalQuery words_;
  const std::vector<Exhibit>* evidence_;
  const Policy* policy_;
  std::map<Place, Reading> readings_;
  std::vector<Accusation> accusations_;
  std::vector<Search> searches_;
  bool model_accuses_ = false;
};

}  // namespace jevcore::judge
