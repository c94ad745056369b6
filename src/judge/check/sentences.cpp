#include "judge/check/sentences.hpp"

#include "base/text.hpp"
#include "judge/rules.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace jevcore::judge {
namespace {

/// The length of what ends a sentence at the start of `rest`, or 0.
std::size_t sentence_ending(std::string_view rest) {
  for (const std::string_view ending : {"\n", "\r", "。", ". ", "! ", "? "}) {
    if (rest.starts_with(ending)) {
      return ending.size();
    }
  }
  return 0;
}

/// A line counts as a sentence, unless it is blank.
std::vector<Span> sentences_in(std::string_view text, Span span) {
  std::vector<Span> sentences;
  for (std::size_t begin = span.begin, at = begin; begin < span.end; ++at) {
    const std::size_t ending = sentence_ending(Span{at, span.end}.of(text));
    if (ending == 0 && at < span.end) {
      continue;
    }
    const Span sentence{std::exchange(begin, at + ending), at + ending};
    if (!trim(sentence.of(text)).empty()) {
      sentences.push_back(sentence);
    }
  }
  return sentences;
}

}  // namespace

std::vector<Span> sentences_touching(const LexicalQuery& claim, std::string_view text, Span span) {
  constexpr std::size_t most = 3;
  std::vector<std::pair<double, Span>> found;
  for (const Span sentence : sentences_in(text, span)) {
    const double share = claim.share_in(sentence.of(text));
    if (reaches(share, 1) ||
        (reaches(share, 1.0 / 3) && claim.count(sentence.of(text)).hits.size() > 1)) {
      found.emplace_back(share, sentence);
    }
  }
  std::ranges::stable_sort(found, std::greater{}, [](const auto& one) { return one.first; });
  std::vector<Span> sentences(std::min(found.size(), most));
  for (std::size_t i = 0; i < sentences.size(); ++i) {
    sentences[i] = found[i].second;
  }
  return sentences;
}

std::vector<Span> split_at_likeliest(const LexicalQuery& claim, std::string_view text, Span span) {
  const std::vector<Span> sentences = sentences_in(text, span);
  if (sentences.size() < 2) {
    return halve_window(text, span);
  }
  // Among equals the middle one wins, so that repeated splitting ends soon.
  const auto merit = [&](std::size_t i) {
    return std::pair(claim.share_in(sentences[i].of(text)), std::min(i, sentences.size() - 1 - i));
  };
  const std::size_t best = std::ranges::max(std::views::iota(0UZ, sentences.size()), {}, merit);
  std::vector<Span> parts{sentences[best]};
  if (best > 0) {
    parts.push_back({sentences.front().begin, sentences[best - 1].end});
  }
  if (best + 1 < sentences.size()) {
    parts.push_back({sentences[best + 1].begin, sentences.back().end});
  }
  return parts;
}

}  // namespace jevcore::judge
