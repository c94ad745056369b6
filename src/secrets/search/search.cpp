#include "secrets/search/search.hpp"

#include "secrets/rules/table.hpp"
#include "secrets/text/marker.hpp"

#include <algorithm>
#include <array>

namespace jevcore::secrets {
namespace {

constinit std::array<LazyPattern, rules.size()> compiled_patterns;

std::size_t index_of(const Rule& rule) {
  return static_cast<std::size_t>(&rule - rules.data());
}

/// Rules read bytes, and a bounded read can stop inside a character.
Stretch in_whole_characters(Excerpt part) {
  constexpr std::size_t most_continuations = 3;
  const Cursor begin = (part.begin + 1).back_over(continues_character, most_continuations) - 1;
  return {begin.offset(), part.end.past(continues_character, most_continuations).offset()};
}

/// Takes in a mark that the view has read as emphasis, if it touches only one end of the secret or
/// is within its quotes. It may be the secret's own, as in `+Ab3+x`.
Stretch with_own_marks(Excerpt secret, Excerpt in_view) {
  const auto lost = [](char c, char shown) { return is_one_of(c, "*+_~") && c != shown; };
  const char before = secret.begin.previous();
  const char after = secret.end.peek();
  const bool own = before != after || is_quote(in_view.begin.previous());
  if (own && lost(before, in_view.begin.previous())) {
    secret.begin = secret.begin.back_over([&](char c) { return c == before; }, 3);
  }
  if (own && lost(after, in_view.end.peek())) {
    secret.end = secret.end.past([&](char c) { return c == after; }, 3);
  }
  return secret.stretch();
}

Excerpt excerpt_of(std::string_view text, Stretch part) {
  return {Cursor(text, part.begin), Cursor(text, part.end)};
}

}  // namespace

std::optional<Search::Matched> Search::match(const Rule& rule, LazyPattern::Start start,
                                             Excerpt subject, Cursor from) {
  const MatchResult result = compiled_patterns[index_of(rule)].match(
      rule.pattern, start, subject.text(), from - subject.begin, mode_);
  failed_ = failed_ || !result;
  const auto found = result.value_or(std::nullopt);
  if (!found) {
    return std::nullopt;
  }
  const auto within = [&](Stretch part) {
    return Excerpt{subject.begin + part.begin, subject.begin + part.end};
  };
  return Matched{within(found->whole), within(found->group)};
}

std::optional<Search::Matched> Search::match_at(const Rule& rule, Cursor at) {
  return match(rule, LazyPattern::Start::anchored, {Cursor(text_), Cursor(text_, text_.size())},
               at);
}

std::optional<Search::Matched> Search::match_in(const Rule& rule, Excerpt part, Cursor from) {
  return match(rule, LazyPattern::Start::anywhere, part, from);
}

Cursor Search::add(const Rule& rule, std::optional<Excerpt> secret, bool reads_as_code) {
  if (!secret) {
    return nothing_read;
  }
  const bool names_marker =
      secret->begin.follows(marker_opening) && is_marker(secret->begin - marker_opening.size());
  if (!secret->empty() && !names_marker) {
    found_.push_back({in_whole_characters(*secret), &rule, reads_as_code});
  }
  return secret->end;
}

bool Search::has_read(const Rule& rule, Cursor at) const {
  return !read_up_to_.empty() && at.offset() < read_up_to_[index_of(rule)];
}

void Search::mark_read(const Rule& rule, Excerpt part) {
  if (part.empty()) {
    return;
  }
  read_up_to_.resize(rules.size());
  read_up_to_[index_of(rule)] = part.end.offset();
  if (part.text().contains('\n')) {
    blocks_.push_back({part.begin.offset(), part.end.offset()});
  }
}

void Search::adopt(const Search& inner, const View& view) {
  const auto origin_of = [&](Stretch part) {
    return view.origin_of({part.begin, std::min(part.end, view.text().size())});
  };
  failed_ = failed_ || inner.failed_;
  for (const auto& [place, rule, reads_as_code] : inner.found_) {
    const Stretch origin =
        with_own_marks(excerpt_of(text_, origin_of(place)), excerpt_of(view.text(), place));
    found_.push_back({origin, rule, reads_as_code});
  }
  std::ranges::transform(inner.blocks_, std::back_inserter(blocks_), origin_of);
}

void Search::adopt(const Search& inner, Excerpt encoded) {
  failed_ = failed_ || inner.failed_;
  if (!inner.found_.empty()) {
    add(rules.back(), encoded);
  }
}

std::optional<Findings> Search::finish() {
  if (failed_) {
    return std::nullopt;
  }
  std::ranges::sort(found_, {},
                    [](const Found& found) { return std::pair(found.place.begin, found.rule); });
  std::vector<Hit> hits;
  const Rule* naming = nullptr;
  for (const auto& [place, rule, reads_as_code] : found_) {
    if (hits.empty() || place.begin >= hits.back().end) {
      hits.push_back({place.begin, place.end, {}, reads_as_code});
      naming = rule;
    }
    if (naming >= &rules[first_setting_rule]) {
      naming = std::min(naming, rule);
    }
    hits.back().end = std::max(hits.back().end, place.end);
    hits.back().rule = naming->name;
    hits.back().reads_as_code &= reads_as_code;
  }
  return Findings{std::move(hits), std::move(blocks_)};
}

}  // namespace jevcore::secrets
