#include "base/words.hpp"

#include "base/text.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>
#include <utility>

namespace jevcore::words {
namespace {

/// Letters without case count as `lower`.
enum class Kind { separator, digit, lower, upper, unspaced };

struct Range {
  char32_t first;
  char32_t last;

  bool has(char32_t code) const { return first <= code && code <= last; }
};

/// Thai, Lao, Burmese, Khmer, kana and Han. Korean has spaces, but joins particles to its words.
/// utf8proc does not know scripts.
constexpr auto unspaced_scripts = std::to_array<Range>({{0x3040, 0x9FFF},
                                                        {0xAC00, 0xD7AF},
                                                        {0x0E00, 0x0EFF},
                                                        {0x1000, 0x109F},
                                                        {0x1780, 0x17FF},
                                                        {0xF900, 0xFAFF},
                                                        {0x20000, 0x3FFFF}});

constexpr auto ascii_kinds = [] {
  std::array<Kind, 0x80> kinds{};
  std::fill(&kinds['0'], &kinds['9'] + 1, Kind::digit);
  std::fill(&kinds['a'], &kinds['z'] + 1, Kind::lower);
  std::fill(&kinds['A'], &kinds['Z'] + 1, Kind::upper);
  return kinds;
}();

struct Character {
  Kind kind = Kind::separator;
  char32_t code = 0;
  std::size_t size = 1;
};

Character beyond_ascii(std::string_view text) {
  const CodePoint point = first_code_point(text);
  if (point.size == 0) {
    return {};
  }
  const auto& property = *utf8proc_get_property(static_cast<utf8proc_int32_t>(point.value));
  // The categories begin with the letters, the marks and the digits.
  const bool is_in_words = property.category >= UTF8PROC_CATEGORY_LU &&
                           property.category <= UTF8PROC_CATEGORY_NL && property.ignorable == 0;
  const auto has_it = [&](const Range& range) { return range.has(point.value); };
  Kind kind = property.category == UTF8PROC_CATEGORY_LU ? Kind::upper : Kind::lower;
  kind = std::ranges::any_of(unspaced_scripts, has_it) ? Kind::unspaced : kind;
  return {is_in_words ? kind : Kind::separator, point.value, point.size};
}

/// A separator stands in for what lies past the end.
inline Character character_at(std::string_view text, std::size_t at) {
  if (at >= text.size()) {
    return {};
  }
  const auto byte = static_cast<unsigned char>(text[at]);
  return byte < 0x80 ? Character{ascii_kinds[byte], byte} : beyond_ascii(text.substr(at));
}

/// Whether `current`, which stands at `at`, belongs to the same word as the character before it.
inline bool continues(Kind before, Character current, std::string_view text, std::size_t at) {
  switch (current.kind) {
  case Kind::digit:
    return before == Kind::digit;
  case Kind::lower:
    return before == Kind::lower || before == Kind::upper;
  case Kind::upper: {
    // "HTTPServer" is two words, but "URLs" is one.
    const Character next = character_at(text, at + current.size);
    return before == Kind::upper &&
           (next.kind != Kind::lower ||
            (next.code == 's' && character_at(text, at + current.size + 1).kind != Kind::lower));
  }
  default:
    return false;
  }
}

/// Removes the ending if at least `kept` bytes stay.
bool drop(std::string& word, std::string_view ending, std::size_t kept) {
  const bool dropped = word.size() >= ending.size() + kept && word.ends_with(ending);
  word.resize(word.size() - (dropped ? ending.size() : 0));
  return dropped;
}

/// `options` include case folding.
std::string mapped(std::string_view text, int options) {
  if (is_ascii(text)) {
    return ascii_lower(text);
  }
  utf8proc_uint8_t* bytes = nullptr;
  const auto size = utf8proc_map(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
      // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): its values are flags.
      static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(bytes, &std::free);
  return size < 0 ? std::string(text) : std::string(bytes, bytes + size);
}

}  // namespace

bool begins_at(std::string_view text, std::size_t at) {
  const Character current = character_at(text, at);
  if (current.kind == Kind::separator || at == 0) {
    return current.kind != Kind::separator;
  }
  std::size_t before = at - 1;
  while (before > 0 && !starts_character(text[before])) {
    --before;
  }
  return !continues(character_at(text, before).kind, current, text, at);
}

std::size_t end_of(std::string_view text, std::size_t begin) {
  Character current = character_at(text, begin);
  for (std::size_t at = begin + current.size;; at += current.size) {
    const Kind before = std::exchange(current, character_at(text, at)).kind;
    if (!continues(before, current, text, at)) {
      return at;
    }
  }
}

bool is_unspaced(std::string_view text) {
  return character_at(text, 0).kind == Kind::unspaced;
}

std::string folded(std::string_view word) {
  return mapped(word, UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE);
}

std::string spelling(std::string_view text) {
  const std::string plain = mapped(text, UTF8PROC_CASEFOLD | UTF8PROC_COMPOSE | UTF8PROC_COMPAT);
  std::string letters;
  for (std::size_t at = 0; at < plain.size();) {
    const Character character = character_at(plain, at);
    if (character.kind != Kind::separator) {
      letters.append(plain, at, character.size);
    }
    at += character.size;
  }
  return letters;
}

std::string stem(std::string word) {
  if (!word.ends_with("ss") && !word.ends_with("us")) {
    drop(word, "s", 2);
  }
  // A vowel must stay, or "string" and "shed" would lose their ends.
  const std::size_t first_vowel = std::min(word.find_first_of("aeiouy"), word.size());
  const std::size_t kept = std::max<std::size_t>(first_vowel + 1, 2);
  if (!drop(word, "ing", kept) && !word.ends_with("eed")) {
    drop(word, "ed", kept);
  }
  if (!drop(word, "ion", 5) && !drop(word, "er", 4)) {
    drop(word, "e", 2);
  }
  if (drop(word, "y", 2)) {
    word += 'i';
  }
  // "stopped" doubles the last letter of "stop".
  if (word.size() > 3 && word.back() >= 'a' && word.back() <= 'z' &&
      word.back() == word[word.size() - 2]) {
    word.pop_back();
  }
  return word;
}

bool is_common(std::string_view word) {
  constexpr std::string_view common =
      " about also am an and any are as at be because been being but by can could did do does "
      "doesn don each for from had has have he her here him his how if in into is isn it its ll "
      "may me might must my no nor not of on or our re shall she should so some such than that "
      "the their them then there these they this those to too us ve very was we were what when "
      "where whether which while who whom whose why will with would you your "
      "的 了 是 在 和 吗 呢 哪 这 那 被 把 の を は が に ";
  const bool is_one_letter = word.size() == 1 && character_at(word, 0).kind != Kind::digit;
  return is_one_letter || common.contains(' ' + std::string(word) + ' ');
}

}  // namespace jevcore::words
