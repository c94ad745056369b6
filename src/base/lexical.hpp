#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace jevcore {

/// Scores texts by the words that they share with a query. This decides what the model reads
/// first, and never what a result says.
///
/// The query's terms are its distinct content words, whatever their case and English ending. In
/// scripts without spaces, a term is a pair of neighbouring characters.
class LexicalQuery {
public:
  /// Later terms are ignored, which bounds the size of `Counts`.
  static constexpr std::size_t most_terms = 256;

  /// All that scoring needs to know of one text.
  struct Counts {
    struct Hit {
      std::uint8_t term = 0;
      bool in_path = false;
      std::uint16_t in_text = 0;
    };

    std::size_t bytes = 0;
    /// Only the terms that occur.
    std::vector<Hit> hits;
  };

  explicit LexicalQuery(std::string_view query);

  /// `path` is that of the file which holds the text, if there is one.
  Counts count(std::string_view text, std::string_view path = {}) const;

  /// The BM25 score of each text among these texts: 0 without a term, and higher for rarer terms.
  std::vector<double> scores(std::span<const Counts> texts) const;

  /// The share of the terms that the text has, from 0 to 1. It is 1 if the query has none.
  double share_in(std::string_view text) const;

private:
  using Terms = std::vector<std::uint8_t>;

  void add_term(const std::string& spelling);
  void add_compound(const std::string& first, const std::string& second);
  void mark_openings(std::string_view spelling);
  void mark_sieve(std::string_view spelling);
  void admit(std::size_t lane, std::size_t bucket, int first, int last);
  bool opens_term(std::string_view text, std::size_t at) const;
  const Terms& terms_of(const std::string& spelling) const;
  void tally(std::string_view text, std::span<std::size_t> by_term) const;
  std::size_t tally_word(std::string_view text, std::size_t begin,
                         std::span<std::size_t> by_term) const;

  std::size_t term_count_ = 0;
  /// A spelling stands for one term, or for two that are run together, as in "filename".
  std::unordered_map<std::string, Terms> spellings_;
  /// The pairs of bytes that a spelling may start with.
  std::bitset<std::size_t{256} * 256> openings_;
  /// For a shift-or search that passes over nearly all text. Each byte has four lanes of 16 bits:
  /// as the byte before a word, and as its first three. A clear bit admits it for a bucket of
  /// terms.
  std::array<std::uint64_t, 256> sieve_{};
};

}  // namespace jevcore
