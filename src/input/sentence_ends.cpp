#include "input/sentence_ends.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

namespace jevcore::input {
namespace {

constexpr std::string_view abbreviations =
    " al approx apr art assn aug ave bros ca capt cf ch co col corp dec dept dr drs eq esp est excl"
    " feb fig figs ft gen gov hon inc incl jan jr jul jun lt ltd mar max messrs min mr mrs ms mt"
    " nov oct pp prof ref rep resp rev sec sen sep sept sgt sr st univ viz vol vs ";

bool take_any(std::string_view& text, std::initializer_list<std::string_view> marks) {
  const auto* mark = std::ranges::find_if(marks, [&](auto one) { return text.starts_with(one); });
  text.remove_prefix(mark == marks.end() ? 0 : mark->size());
  return mark != marks.end();
}

bool is_between(char byte, char first, char last) {
  return byte >= first && byte <= last;
}

/// Whether a full stop after this text belongs to its last word, as in "Dr.", "J." and "U.S.".
bool ends_in_abbreviation(std::string_view before, char next) {
  const std::string word = ascii_lower(before.substr(before.find_last_of(" ([\"") + 1));
  const std::string_view last = std::string_view(word).substr(word.rfind('.') + 1);
  return (last.size() == 1 && is_between(last.front(), 'a', 'z')) ||
         abbreviations.contains(fmt::format(" {} ", word)) ||
         ((word == "no" || word == "nos") && is_between(next, '0', '9'));
}

}  // namespace

std::size_t sentence_end_at(std::string_view text, std::size_t at) {
  std::string_view rest = text.substr(at);
  const bool is_full_width = take_any(rest, {"。", "！", "？"});
  if (!is_full_width && !take_any(rest, {".", "!", "?"})) {
    return 0;
  }
  while (take_any(rest, {"\"", "'", ")", "]", "”", "’", "»", "」", "』", "）", "！", "？"})) {
  }
  const std::size_t end = text.size() - rest.size();
  if (is_full_width || rest.empty()) {
    return end;
  }
  if (!rest.starts_with(' ') || trim(rest).empty()) {
    return 0;
  }
  const char next = trim(rest).front();
  const bool goes_on = is_between(next, 'a', 'z') ||
                       (text[at] == '.' && ends_in_abbreviation(text.substr(0, at), next));
  return goes_on ? 0 : end;
}

}  // namespace jevcore::input
