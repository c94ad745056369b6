#include "secrets/search.hpp"

#include "secrets/rules/table.hpp"

#include <algorithm>
#include <array>

namespace jevcore::secrets {
namespace {

constinit std::array<LazyPattern, rules.size()> compiled_patterns;

constexpr bool is_continuation(char c) {
  return (static_cast<unsigned char>(c) & 0xc0) == 0x80;
}

}  // namespace

std::optional<Match> Search::match(const Rule& rule, LazyPattern::Start start,
                                   std::string_view subject, std::size_t at) {
  const MatchResult result =
      compiled_patterns[&rule - rules.data()].match(rule.pattern, start, subject, at, engine_);
  failed_ = failed_ || !result;
  return result.value_or(std::nullopt);
}

std::optional<Match> Search::match_at(const Rule& rule, std::size_t at) {
  return match(rule, LazyPattern::Start::anchored, text_, at);
}

std::optional<Match> Search::match_in(const Rule& rule, std::string_view part, std::size_t from) {
  return match(rule, LazyPattern::Start::anywhere, part, from);
}

std::size_t Search::add(const Rule& rule, Span secret) {
  constexpr std::string_view marker = "[redacted:";
  if (secret.begin < secret.end && behind(text_, secret.begin, marker.size()) != marker) {
    // Rules read bytes, and a bounded read can stop inside a character.
    while (secret.begin > 0 && is_continuation(text_[secret.begin])) {
      --secret.begin;
    }
    secret.end = skip_while(text_, secret.end, is_continuation, 3);
    found_.push_back({secret, &rule});
  }
  return secret.end;
}

std::optional<std::vector<Hit>> Search::finish() {
  if (failed_) {
    return std::nullopt;
  }
  std::ranges::sort(found_, {},
                    [](const Found& found) { return std::pair(found.span.begin, found.rule); });
  std::vector<Hit> hits;
  const Rule* naming = nullptr;
  for (const auto& [span, rule] : found_) {
    if (hits.empty() || span.begin >= hits.back().end) {
      hits.push_back({span.begin, span.end, {}});
      naming = rule;
    }
    if (naming >= &rules[first_setting_rule]) {
      naming = std::min(naming, rule);
    }
    hits.back().end = std::max(hits.back().end, span.end);
    hits.back().rule = naming->name;
  }
  return hits;
}

}  // namespace jevcore::secrets
