// A name and its value with only words between them.

#include "secrets/decision/closed_list.hpp"
#include "secrets/decision/harmless.hpp"
#include "secrets/decision/languages.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/decision/vocabulary.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// Where the value begins in "for the staging database is now ...".
std::optional<Cursor> spaced_value(Cursor at) {
  static constexpr WordSet fillers("now still just currently set changed reset to simply actually");
  // Go describes a field with `json:"password"`.
  static constexpr WordSet tags("json yaml toml xml bson protobuf mapstructure");
  constexpr int most_words = 8;
  constexpr std::size_t longest_word = 40;
  const auto is_spelling = [](char c) {
    return is_name(c) || !is_ascii(c) || is_one_of(c, "'@()/");
  };
  for (int count = 0; count < most_words; ++count) {
    // French puts a space before a colon.
    const Cursor end = at.past(is_spelling, longest_word);
    if ((end == at && (count == 0 || !at.at(':'))) || end.follows(".") || !end.at_one_of(" :")) {
      break;
    }
    if (tags.has(at.until(end)) && end.at(":\"")) {
      break;
    }
    const bool linked = end.at(':') || linking_words.has(at.until(end));
    at = (end + 1).past_blanks();
    if (linked && !fillers.has(at.run(is_word, longest_keyword))) {
      return end.at(':') ? at.past_space() : at;
    }
  }
  return std::nullopt;
}

/// Where the value begins in "已经改成了 ...".
std::optional<Cursor> unspaced_value(Cursor begin) {
  constexpr std::size_t longest_link = 12 * chinese_character_bytes;
  Cursor at = begin;
  while (at - begin < longest_link && starts_wide_character(at.peek()) && !at.at_quote()) {
    if (at.at_one_of("\xe3\xef") && at.at_any({"。", "！", "？", "；"})) {
      return std::nullopt;
    }
    at = at + chinese_character_bytes;
  }
  // Without a word such as "is" or "to", what follows is only the rest of the sentence.
  const bool linked = at == begin || at.at_one_of(":=") ||
                      at.follows_any({"是", "为",   "為", "成", "成了", "为了", "：",   "＝", "）",
                                      "，", "如下", "用", "改", "设置", "填",   "输入", "就", "叫",
                                      "は", "は、", "는", "은", "คือ",   "—",    "–"});
  return linked ? std::optional(at.past_any({":", "="}).past_space()) : std::nullopt;
}

/// In quotes after "is", after "for ann:" or "VPN:", or straight after 是, even a plain word is a
/// value. Straight after "is", so are words that are run together.
bool states_value(const Label& label, Excerpt link, bool chinese) {
  if (chinese) {
    return (link.begin.at_any({"是", "为", "為"}) &&
            link.size() <= 2 * chinese_character_bytes + 1) ||
           (link.end.at_quote() && link.end.follows_any({"为", "為", "成", "は"})) ||
           link.end.follows("】");
  }
  if (link.end.follows(": ") && (link.begin.at_any({"for ", "is: "}) ||
                                 secrecy_of(label.begin.until(link.end)) == Secrecy::password)) {
    return read_head(link.end, Until::line).end.ends_line();
  }
  const std::string_view word = read_head(link.end, Until::prose).text();
  if (link.size() <= std::string_view("was ").size() && is_made_up(word) &&
      !has_file_extension(word)) {
    return true;
  }
  return link.end.at_quote() && !link.end.at('`') && !link.end.follows_any({"as ", "be "});
}

/// Whether a Chinese sentence has gone on to a date, a length, or in a new clause to a product.
bool is_other_subject(Excerpt link, Excerpt value) {
  if (std::ranges::all_of(value.text(), is_digit)) {
    return value.size() <= 4 && value.end.at_any({"年", "月", "天", "位", "次"});
  }
  return link.text().contains("，") && std::ranges::all_of(value.text(), is_name) &&
         any_word(value.text(), [](const Word& word) { return product_words.has(word); });
}

}  // namespace

std::optional<Excerpt> generated_password(Cursor at, const Clues& clues) {
  if (clues.secrecy != Secrecy::password) {
    return std::nullopt;
  }
  const Cursor end = at.past(is_graphic, judged_length);
  const Excerpt word{at, end.follows_one_of(".,;") ? end - 1 : end};
  const std::string_view text = word.text();
  const bool written = holds_one_of(text, "\"'`\\") || text.contains("</") || text.contains("://");
  return !written && std::ranges::any_of(text, is_lower) && looks_random(text) &&
                 !is_on_closed_list(text, clues.name)
             ? std::optional(word)
             : std::nullopt;
}

std::optional<Excerpt> spoken_secret(Cursor at, const Clues& clues) {
  const auto secret = secret_at(at, clues, Until::prose);
  // `name=value` is a field of its own.
  const bool field = secret && secret->end > at + 2 &&
                     at.past([](char c) { return is_lower(c) || c == '_'; }).at('=');
  return secret && !field ? secret : generated_password(at, clues);
}

Cursor find_sentence(Search& search, const Rule& rule, const Label& label) {
  const bool chinese =
      label.unspaced || starts_wide_character(label.next.peek()) || label.closed.follows("】");
  // The last title of a table's header says nothing of the first cell below it, and a
  // certificate's "Key Identifier" is no key.
  if ((!chinese && label.next == label.closed) || label.next.at("Identifier") ||
      (label.next.at_break() && label.begin.follows_one_of(",;\t"))) {
    return nothing_read;
  }
  // In `go.sum`, a package such as `golang.org/x/oauth2` has a checksum.
  if (label.secrecy != Secrecy::password && label.next.at('v') && is_digit(label.next.peek(1)) &&
      label.begin.follows("/")) {
    return nothing_read;
  }
  const auto at = chinese ? unspaced_value(label.next) : spaced_value(label.next);
  const bool password = label.secrecy == Secrecy::password;
  if (!at) {
    const Cursor value = label.next.past_any({"是", "为", "為", "は"});
    return password && value > label.next
               ? search.add(rule, secret_at(value, label.clues(Place::prose), Until::prose))
               : nothing_read;
  }
  // In "pass the flag to ..." the name is a verb.
  if (equals_any_case(label.name, "pass") && at->follows(" to ") &&
      !label.begin.follows_any({"the ", "my ", "your "}) &&
      !label.next.at_any({"changed ", "set ", "reset "})) {
    return nothing_read;
  }
  const bool stated = password && states_value(label, {label.next, *at}, chinese);
  if (const auto secret = spoken_secret(*at, label.clues(stated ? Place::setting : Place::prose))) {
    return chinese && is_other_subject({label.next, *at}, *secret) ? nothing_read
                                                                   : search.add(rule, secret);
  }
  // "A password is generated for root: ..."
  const auto later = password && !chinese ? spaced_value(*at) : std::nullopt;
  return later && at->until(*later).contains(':')
             ? search.add(rule, spoken_secret(*later, label.clues(Place::prose)))
             : nothing_read;
}

}  // namespace jevcore::secrets
