#include "judge/check/touching_sentences.hpp"

#include "judge/rules.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::judge {
namespace {

/// The length of what ends a sentence at the start of `rest`, or 0.
std::size_t sentence_ending(std::string_view rest) {
  for (const std::string_view ending : {"\n", "。", ". ", "! ", "? "}) {
    if (rest.starts_with(ending)) {
      return ending.size();
    }
  }
  return 0;
}

}  // namespace

std::vector<Span> sentences_touching(const LexicalQuery& claim, std::string_view text, Span span) {
  constexpr std::size_t most = 3;
  std::vector<std::pair<double, Span>> found;
  for (std::size_t begin = span.begin, at = begin; begin < span.end; ++at) {
    const std::size_t ending = sentence_ending(Span{at, span.end}.of(text));
    if (ending == 0 && at < span.end) {
      continue;
    }
    const Span sentence{std::exchange(begin, at + ending), at + ending};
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

}  // namespace jevcore::judge
