#pragma once

#include "secrets/pattern.hpp"
#include "secrets/rule.hpp"
#include "secrets/scanner.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace jevcore::secrets {

/// One text being scanned, and what the rules have found in it.
class Search {
public:
  Search(std::string_view text, Engine engine) : text_(text), engine_(engine) {}

  std::string_view text() const { return text_; }

  /// `rule`'s pattern, exactly at `at`.
  std::optional<Match> match_at(const Rule& rule, std::size_t at);

  /// The first match of `rule`'s pattern in `part`, in offsets of that part.
  std::optional<Match> match_in(const Rule& rule, std::string_view part, std::size_t from);

  /// Records a secret, and returns its end.
  std::size_t add(const Rule& rule, Span secret);

  /// The same if there is one; otherwise 0.
  std::size_t add(const Rule& rule, std::optional<Span> secret) {
    return secret ? add(rule, *secret) : 0;
  }

  /// The secrets in order. Those that overlap are one, named after the first token among them, or
  /// else by the rule that is first in the table.
  std::optional<std::vector<Hit>> finish();

private:
  struct Found {
    Span span;
    const Rule* rule;
  };

  std::optional<Match> match(const Rule& rule, LazyPattern::Start start, std::string_view subject,
                             std::size_t at);

  std::string_view text_;
  Engine engine_;
  std::vector<Found> found_;
  bool failed_ = false;
};

/// `scan`, on a chosen engine.
std::optional<std::vector<Hit>> scan_with(std::string_view text, Engine engine);

}  // namespace jevcore::secrets
