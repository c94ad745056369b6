#include "judge/narrowing.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <bit>

namespace jevcore::judge {
namespace {

constexpr double ruled_out = -1;

/// The end of the line that `rest` begins with or, in a line of over `most` bytes, of a sentence
/// or a word.
std::size_t unit_length(std::string_view rest, std::size_t most) {
  const std::string_view head = rest.substr(0, most);
  if (const auto newline = head.find('\n'); newline != std::string_view::npos) {
    return newline + 1;
  }
  if (head.size() == rest.size()) {
    return rest.size();
  }
  for (const std::string_view ending : {". ", "。", " "}) {
    if (const auto at = head.rfind(ending); at != std::string_view::npos) {
      return at + ending.size();
    }
  }
  return std::ranges::find_if(rest.substr(most), starts_character) - rest.begin();
}

std::vector<Span> passages_in(const egress::ClearedText& text, Span window, PassageSize size) {
  std::vector<std::size_t> bounds{window.begin};
  while (bounds.back() < window.end) {
    const auto rest = Span{bounds.back(), window.end}.of(text.view());
    bounds.push_back(bounds.back() + unit_length(rest, size.characters / 3));
  }
  std::vector<Span> passages;
  for (std::size_t first = 0, last = 0; last + 1 < bounds.size();) {
    last = std::max(last, first) + 1;
    while (first + 1 < last && !size.admits(text, {bounds[first], bounds[last]})) {
      ++first;
    }
    while (last + 1 < bounds.size() && size.admits(text, {bounds[first], bounds[last + 1]})) {
      ++last;
    }
    passages.push_back({bounds[first], bounds[last]});
    first = last - (last - first + 1) / 3;
  }
  return passages;
}

}  // namespace

bool PassageSize::admits(const egress::ClearedText& text, Span span) const {
  const Lines held = text.lines(span);
  // A quote is cited by its page, so it does not run over a page break.
  return held.last < held.first + lines && !span.of(text.view()).contains(page_break) &&
         count_characters(span.of(text.view())) <= characters;
}

Narrowing::Narrowing(const egress::ClearedText& text, Span window, const LexicalQuery& query,
                     PassageSize size)
    : passages_(passages_in(text, window, size)) {
  std::vector<LexicalQuery::Counts> counts;
  counts.reserve(passages_.size());
  for (const Span passage : passages_) {
    counts.push_back(query.count(passage.of(text.view())));
  }
  scores_ = query.scores(counts);
  for (std::size_t i = 0; i < passages_.size(); ++i) {
    // One marker may stand for more lines than a passage can have.
    if (!size.admits(text, passages_[i]) || trim(passages_[i].of(text.view())).empty()) {
      scores_[i] = ruled_out;
    }
  }
  const Run all{0, passages_.size()};
  if (const std::size_t guess = likeliest_in(all); all.size() > 0 && scores_[guess] > 0) {
    asked_ = {guess, guess + 1};
    otherwise_ = all;
  } else {
    search(all);
  }
}

std::size_t Narrowing::most_steps(const egress::ClearedText& text, Span window, PassageSize size) {
  // The guess, the halvings, and the one passage that they leave.
  return 1 + std::bit_width(passages_in(text, window, size).size()) + 1;
}

std::optional<Span> Narrowing::next() const {
  if (asked_.size() == 0) {
    return std::nullopt;
  }
  return Span{passages_[asked_.begin].begin, passages_[asked_.end - 1].end};
}

void Narrowing::hear(bool is_confirmed) {
  if (!asks_about_passage()) {
    // The other half is not asked about as a whole, which halves the cost.
    search(is_confirmed ? asked_ : otherwise_);
  } else if (is_confirmed) {
    found_ = passages_[asked_.begin];
    abandon();
  } else {
    scores_[asked_.begin] = ruled_out;
    search(otherwise_);
  }
}

std::size_t Narrowing::likeliest_in(Run run) const {
  const auto scores = std::span(scores_).subspan(run.begin, run.size());
  return run.begin + (std::ranges::max_element(scores) - scores.begin());
}

void Narrowing::search(Run run) {
  const std::size_t likeliest = likeliest_in(run);
  if (run.size() == 0 || scores_[likeliest] == ruled_out) {
    abandon();
    return;
  }
  const std::size_t middle = run.begin + (run.size() + 1) / 2;
  asked_ = {run.begin, middle};
  otherwise_ = {middle, run.end};
  if (likeliest >= middle) {
    std::swap(asked_, otherwise_);
  }
}

}  // namespace jevcore::judge
