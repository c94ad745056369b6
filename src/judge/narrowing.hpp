#pragma once

#include "base/lexical.hpp"
#include "base/windowing.hpp"
#include "egress/cleared.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace jevcore::judge {

/// The most that a narrow passage may hold.
struct PassageSize {
  std::size_t lines;
  std::size_t characters;

  bool admits(const egress::ClearedText& text, Span span) const;
};

/// Looks inside a window for the short passage that earned the window its answer, a question at a
/// time. The passage that shares most words with the query is tried first, and then the window is
/// bisected. Shared words only choose what to ask about: the model must confirm the passage itself.
class Narrowing {
public:
  Narrowing(const egress::ClearedText& text, Span window, const LexicalQuery& query,
            PassageSize size);

  static std::size_t most_steps(const egress::ClearedText& text, Span window, PassageSize size);

  /// What to ask about next; nothing once the search is over.
  std::optional<Span> next() const;
  /// Whether that is a single passage, so that a yes ends the search.
  bool asks_about_passage() const { return asked_.size() == 1; }
  void hear(bool is_confirmed);
  void abandon() { asked_ = {}; }

  std::optional<Span> found() const { return found_; }

private:
  /// The passages [begin, end).
  struct Run {
    std::size_t begin = 0;
    std::size_t end = 0;

    std::size_t size() const { return end - begin; }
  };

  std::size_t likeliest_in(Run run) const;
  void search(Run run);

  /// They cover the window, and overlap so that neighbouring lines are seen together.
  std::vector<Span> passages_;
  /// Lexical. Below zero for a passage that cannot be the one.
  std::vector<double> scores_;
  Run asked_;
  /// Where to search if the answer is no.
  Run otherwise_;
  std::optional<Span> found_;
};

}  // namespace jevcore::judge
