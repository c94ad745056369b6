#pragma once

#include "secrets/scanner.hpp"
#include "secrets/search/pattern.hpp"
#include "secrets/search/rule.hpp"
#include "secrets/views/views.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace jevcore::secrets {

/// One text being scanned, and what the rules have found in it.
class Search {
public:
  struct Matched {
    Excerpt whole;
    /// The last group that took part. It is empty if none did.
    Excerpt group;
  };

  Search(std::string_view text, MatchMode mode) : text_(text), mode_(mode) {}

  std::string_view text() const { return text_; }
  MatchMode mode() const { return mode_; }

  /// `rule`'s pattern, exactly at `at`.
  std::optional<Matched> match_at(const Rule& rule, Cursor at);
  /// The first match of `rule`'s pattern from `from` on. The pattern sees nothing outside `part`.
  std::optional<Matched> match_in(const Rule& rule, Excerpt part, Cursor from);

  /// Records a secret, if there is one, and returns its end or else `nothing_read`.
  Cursor add(const Rule& rule, std::optional<Excerpt> secret, bool reads_as_code = false);

  void fail() { failed_ = true; }

  /// Whether `rule` has already read past `at`, and so is not to be tried there.
  bool has_read(const Rule& rule, Cursor at) const;
  /// Notes that `rule` has read `part` as one thing.
  void mark_read(const Rule& rule, Excerpt part);

  /// Takes over what was found in a view of this text.
  void adopt(const Search& inner, const View& view);
  /// Records `encoded` as a secret if one was found in the text that it decodes to.
  void adopt(const Search& inner, Excerpt encoded);

  /// The secrets in order. Those that overlap are one, named after the first token among them, or
  /// else by the rule that is first in the table.
  std::optional<Findings> finish();

private:
  struct Found {
    Stretch place;
    const Rule* rule;
    bool reads_as_code;
  };

  std::optional<Matched> match(const Rule& rule, LazyPattern::Start start, Excerpt subject,
                               Cursor from);

  std::string_view text_;
  MatchMode mode_;
  std::vector<Found> found_;
  std::vector<Stretch> blocks_;
  /// For each rule. Most short texts trigger nothing, and leave this empty.
  std::vector<std::size_t> read_up_to_;
  bool failed_ = false;
};

/// `scan`, with patterns matched in a chosen way.
std::optional<std::vector<Hit>> scan_with(std::string_view text, MatchMode mode);

}  // namespace jevcore::secrets
