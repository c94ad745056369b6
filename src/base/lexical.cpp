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

constexpr std::size_t lane_bits = 16;
/// Each has two buckets, for a small and a capital first letter. The last bucket is for words that
/// open beyond ASCII.
constexpr std::size_t term_groups = 7;
constexpr std::size_t foreign_bucket = lane_bits - 1;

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
  sieve_.fill(~std::uint64_t{0});
  for (std::size_t lane = 0; lane < 4; ++lane) {
    admit(lane, foreign_bucket, lane == 1 ? 0xC0 : 0, 0xFF);
  }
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
    mark_sieve(spelling);
  }
}

void LexicalQuery::add_compound(const std::string& first, const std::string& second) {
  const Terms& left = terms_of(words::stem(first));
  const Terms& right = terms_of(words::stem(second));
  // "1" and "2" do not make "12".
  if (left.size() == 1 && right.size() == 1 && first.find_first_of("0123456789") != 0) {
    const std::string spelling = words::stem(first + second);
    spellings_.try_emplace(spelling, Terms{left.front(), right.front()});
    mark_sieve(spelling);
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

void LexicalQuery::admit(std::size_t lane, std::size_t bucket, int first, int last) {
  for (int byte = first; byte <= last; ++byte) {
    sieve_.at(byte) &= ~(std::uint64_t{1} << (lane * lane_bits + bucket));
  }
}

void LexicalQuery::mark_sieve(std::string_view spelling) {
  // The stem of "retry" ends in a letter that the word does not have.
  spelling.remove_suffix(spelling.size() > 2 && spelling.ends_with('i') ? 1 : 0);
  if (!is_ascii(spelling.substr(0, 1))) {
    return;
  }
  const std::size_t small = static_cast<std::size_t>(spelling[0]) % term_groups * 2;
  const std::size_t capital = small + 1;
  // After a letter, only a capital or a digit can begin a word.
  for (const auto& [first, last] : {std::pair{0, 'A' - 1}, {'Z' + 1, 'a' - 1}, {'z' + 1, 0xFF}}) {
    admit(0, small, first, last);
  }
  admit(0, capital, 0, 0xFF);
  admit(1, small, spelling[0], spelling[0]);
  admit(1, capital, ascii_capital(spelling[0]), ascii_capital(spelling[0]));
  for (const std::size_t bucket : {small, capital}) {
    for (std::size_t at = 1; at < 3; ++at) {
      const bool is_known = at < spelling.size() && is_ascii(spelling.substr(0, at + 1));
      admit(at + 1, bucket, is_known ? 0x80 : 0, 0xFF);
      if (is_known) {
        admit(at + 1, bucket, spelling[at], spelling[at]);
        admit(at + 1, bucket, ascii_capital(spelling[at]), ascii_capital(spelling[at]));
      }
    }
  }
}

bool LexicalQuery::opens_term(std::string_view text, std::size_t at) const {
  const char next = at + 1 < text.size() ? text[at + 1] : ' ';
  return openings_[pair_index(text[at], next)] && words::begins_at(text, at);
}

void LexicalQuery::tally(std::string_view text, std::span<std::size_t> by_term) const {
  // A bit is clear in the last lane once all four bytes have been admitted.
  constexpr std::uint64_t no_match = std::uint64_t{0xFFFF} << (3 * lane_bits);
  const auto bits_of = [this](char byte) { return sieve_[static_cast<unsigned char>(byte)]; };
  std::uint64_t state = ~std::uint64_t{0} << lane_bits | bits_of(' ');
  std::size_t counted_to = 0;
  const auto look_at = [&](std::size_t at) {
    if (at >= counted_to && at < text.size() && opens_term(text, at)) {
      counted_to = tally_word(text, at, by_term);
    }
  };
  for (std::size_t at = 0; at < text.size(); ++at) {
    state = state << lane_bits | bits_of(text[at]);
    if (state < no_match) [[unlikely]] {
      look_at(at - 2);
    }
  }
  look_at(text.size() - 2);
  look_at(text.size() - 1);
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
