#include "base/lexical.hpp"

#include "base/text.hpp"
#include "base/words.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace jevcore {
namespace {

/// BM25's usual k1 and b: how soon repeats stop counting, and how much a long text is marked down.
constexpr double saturation = 1.2;
constexpr double length_penalty = 0.75;
/// A term in a file's path counts as this many in a text of average length.
constexpr double path_weight = 3;

std::size_t pair_index(char first, char second) {
  return std::size_t{static_cast<unsigned char>(first)} * 256 + static_cast<unsigned char>(second);
}

char ascii_capital(char letter) {
  return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
}

/// The query's content words in lower case, in runs that nothing but spaces and signs interrupt.
std::vector<std::vector<std::string>> content_runs(std::string_view query) {
  std::vector<std::vector<std::string>> runs(1);
  bool was_unspaced = false;
  std::size_t end = 0;
  for (std::size_t at = 0; at < query.size(); at = std::max(at + 1, end)) {
    if (!words::begins_at(query, at)) {
      continue;
    }
    const bool unspaced = words::is_unspaced(query.substr(at));
    const bool breaks = unspaced != was_unspaced || (unspaced && at != end);
    was_unspaced = unspaced;
    end = words::end_of(query, at);
    std::string word = words::folded(query.substr(at, end - at));
    const bool common = words::is_common(word);
    if (breaks || common) {
      runs.emplace_back();
    }
    if (!common) {
      runs.back().push_back(std::move(word));
    }
  }
  return runs;
}

}  // namespace

LexicalQuery::LexicalQuery(std::string_view query) {
  const auto runs = content_runs(query);
  for (const auto& run : runs) {
    const bool in_pairs = run.size() > 1 && words::is_unspaced(run.front());
    for (std::size_t i = in_pairs ? 1 : 0; i < run.size(); ++i) {
      add_term(in_pairs ? run[i - 1] + run[i] : words::stem(run[i]));
    }
  }
  for (const auto& run : runs) {
    for (std::size_t i = 1; i < run.size(); ++i) {
      add_compound(run[i - 1], run[i]);
    }
  }
  // Folding may change a word's first bytes altogether, as it does those of "İzmir".
  for (std::size_t at = 0; at + 1 < query.size(); ++at) {
    if (!is_ascii(query.substr(at, 2)) && words::begins_at(query, at)) {
      openings_.set(pair_index(query[at], query[at + 1]));
    }
  }
}

void LexicalQuery::add_term(const std::string& spelling) {
  if (term_count_ < most_terms && !spellings_.contains(spelling)) {
    spellings_[spelling] = {static_cast<std::uint8_t>(term_count_++)};
    mark_openings(spelling);
  }
}

void LexicalQuery::add_compound(const std::string& first, const std::string& second) {
  const Terms& left = terms_of(words::stem(first));
  const Terms& right = terms_of(words::stem(second));
  // "1" and "2" do not make "12".
  if (left.size() == 1 && right.size() == 1 && first.find_first_of("0123456789") != 0) {
    spellings_.try_emplace(words::stem(first + second), Terms{left.front(), right.front()});
  }
}

void LexicalQuery::mark_openings(std::string_view spelling) {
  const auto mark_any_after = [&](char first) {
    for (int second = 0; second < 256; ++second) {
      openings_.set(pair_index(first, static_cast<char>(second)));
    }
  };
  if (spelling.size() > 1 && (is_ascii(spelling.substr(0, 2)) || words::is_unspaced(spelling))) {
    for (const char first : {spelling[0], ascii_capital(spelling[0])}) {
      openings_.set(pair_index(first, spelling[1]));
      openings_.set(pair_index(first, ascii_capital(spelling[1])));
    }
    return;
  }
  mark_any_after(spelling[0]);
  mark_any_after(ascii_capital(spelling[0]));
  // Beyond ASCII, a capital's first byte is that of its small letter, or the one before.
  if (!is_ascii(spelling.substr(0, 1))) {
    mark_any_after(static_cast<char>(spelling[0] - 1));
  }
}

const LexicalQuery::Terms& LexicalQuery::terms_of(const std::string& spelling) const {
  static const Terms none;
  const auto found = spellings_.find(spelling);
  return found == spellings_.end() ? none : found->second;
}

void LexicalQuery::tally(std::string_view text, std::span<std::size_t> by_term) const {
  const auto is_small = [](char byte) { return static_cast<unsigned char>(byte - 'a') < 26; };
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char next = at + 1 < text.size() ? text[at + 1] : ' ';
    if (!openings_[pair_index(text[at], next)]) {
      continue;
    }
    const bool is_plainly_inside = at > 0 && is_small(text[at - 1]) && is_small(text[at]);
    if (!is_plainly_inside && words::begins_at(text, at)) {
      at = tally_word(text, at, by_term) - 1;
    }
  }
}

std::size_t LexicalQuery::tally_word(std::string_view text, std::size_t begin,
                                     std::span<std::size_t> by_term) const {
  const auto terms_up_to = [&](std::size_t end) -> const Terms& {
    return terms_of(words::stem(words::folded(text.substr(begin, end - begin))));
  };
  const std::size_t end = words::end_of(text, begin);
  for (const std::uint8_t term : terms_up_to(end)) {
    ++by_term[term];
  }
  // Two words that touch may be one term: a pair of Chinese characters, or "WebSocket".
  if (words::begins_at(text, end)) {
    if (const Terms& joined = terms_up_to(words::end_of(text, end)); joined.size() == 1) {
      ++by_term[joined.front()];
    }
  }
  return end;
}

LexicalQuery::Counts LexicalQuery::count(std::string_view text, std::string_view path) const {
  std::vector<std::size_t> in_text(term_count_);
  std::vector<std::size_t> in_path(term_count_);
  tally(text, in_text);
  tally(path, in_path);
  Counts counts{.bytes = text.size()};
  for (std::size_t term = 0; term < term_count_; ++term) {
    if (in_text[term] + in_path[term] > 0) {
      constexpr std::size_t most = std::numeric_limits<std::uint16_t>::max();
      counts.hits.push_back({.term = static_cast<std::uint8_t>(term),
                             .in_path = in_path[term] > 0,
                             .in_text = static_cast<std::uint16_t>(std::min(in_text[term], most))});
    }
  }
  return counts;
}

std::vector<double> LexicalQuery::scores(std::span<const Counts> texts) const {
  const auto total = static_cast<double>(texts.size());
  double bytes = 1;  // Never zero, even if every text is empty.
  std::vector<double> texts_with(term_count_);
  for (const Counts& text : texts) {
    bytes += static_cast<double>(text.bytes);
    for (const auto& hit : text.hits) {
      ++texts_with[hit.term];
    }
  }
  std::vector<double> rarity(term_count_);
  std::ranges::transform(texts_with, rarity.begin(), [&](double with) {
    return std::log(1 + (total - with + 0.5) / (with + 0.5));
  });

  std::vector<double> result(texts.size());
  std::ranges::transform(texts, result.begin(), [&](const Counts& text) {
    const double relative_length = static_cast<double>(text.bytes) * total / bytes;
    const double dilution = 1 - length_penalty + length_penalty * relative_length;
    double score = 0;
    for (const auto& hit : text.hits) {
      const double frequency = hit.in_text / dilution + (hit.in_path ? path_weight : 0);
      score += rarity[hit.term] * frequency * (saturation + 1) / (frequency + saturation);
    }
    return score;
  });
  return result;
}

double LexicalQuery::share_in(std::string_view text) const {
  return term_count_ == 0
             ? 1
             : static_cast<double>(count(text).hits.size()) / static_cast<double>(term_count_);
}

}  // namespace jevcore
