// The last resort, for spellings that no other rule knows: a value that looks like a secret even
// without a label, a few words from a secret's name.

#include "secrets/decision/shape.hpp"
#include "secrets/decision/vocabulary.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// How far after the name a value may begin.
constexpr std::size_t reach = 72;
constexpr std::size_t shortest_chosen = 8;

/// Words that announce some other long value.
constexpr WordSet other_subjects(
    "id ids request req trace commit sha hash digest checksum fingerprint uuid guid revision rev "
    "build job run ticket order file path url http https name user username account version public "
    "ref arn session correlation tenant project client etag nonce serial kid thumbprint href");

/// Letters, digits and a capital or a symbol, like `Harbour2024` and `winter#12` but not
/// `iPhone15`.
bool is_strong_password(std::string_view value, bool marked_off) {
  const bool symbol = holds_one_of(value, "!@#$%^&*");
  return std::ranges::any_of(value, is_lower) &&
         std::ranges::count_if(value, is_digit) >= (symbol ? 1 : 2) &&
         (symbol || marked_off || std::ranges::any_of(value, is_upper)) &&
         !any_word(value, [](const Word& word) { return product_words.has(word); });
}

/// `marked_off` says that quotes or the sentence show where the value ends.
bool needs_no_label(std::string_view value, const Label& label, bool marked_off) {
  constexpr std::size_t shortest_generated_password = 12;
  constexpr std::size_t shortest_generated_token = 20;
  constexpr std::size_t shortest_without_digits = 28;
  value = value.substr(0, judged_length);
  const bool wordlike = std::ranges::none_of(value, is_digit) &&
                        (value.size() < shortest_without_digits || value.contains('.'));
  const bool codelike = holds_one_of(value, " \\") || value.contains("(\"") ||
                        value.contains("('") || std::ranges::count(value, ',') > 2;
  if (value.size() < shortest_chosen || wordlike || codelike) {
    return false;
  }
  const bool password = label.secrecy == Secrecy::password;
  const bool chosen = password && is_strong_password(value, marked_off) &&
                      (marked_off || !holds_one_of(value, "./:=(,"));
  // Base64 has `=` only as its last two characters.
  const bool unbroken = !holds_one_of(value, "()[]{},;") && value.find('=') >= value.size() - 2;
  const bool generated =
      value.size() >= (password ? shortest_generated_password : shortest_generated_token) &&
      looks_random(value) && (marked_off || unbroken);
  return (chosen || generated) && is_secret_value(value, label.clues(Place::code));
}

bool ends_clause(Cursor at) {
  return at.at("。") || at.at_break() || (at.at_one_of(".;,") && at.peek(1) == ' ');
}

/// The type in `get_password(Setting8021x *setting)`.
bool is_parameter(const Label& label, Excerpt word) {
  return label.next.at('(') && word.begin == label.next + 1 &&
         (word.end.at(" *") || word.end.follows("_t*"));
}

std::optional<Excerpt> secret_after(const Label& label) {
  Cursor judged = label.closed;
  for (Cursor at = label.closed; at - label.closed < reach && !at.at_end() && !ends_clause(at);) {
    if (!is_alnum(at.peek())) {
      const auto quoted = is_quote(at.peek()) ? read_quoted(at) : std::nullopt;
      if (quoted && needs_no_label(quoted->content.text(), label, true)) {
        return quoted->content;
      }
      at = (at + 1).past(continues_character);
      continue;
    }
    const bool after_chinese = !is_ascii(at.previous());
    const Cursor end = at.past(is_name, judged_length);
    const bool short_word = end.at(' ') && end - at < shortest_chosen;
    if (!short_word && at >= judged && (after_chinese || at.follows_one_of(" \t(>"))) {
      const Excerpt word = read_head(at, Until::prose);
      // In Chinese, any product's name stands straight after the word before it.
      if ((!after_chinese || looks_random(word.text())) && !is_parameter(label, word) &&
          needs_no_label(word.text(), label, false)) {
        return read_bare(at, Until::prose);
      }
      judged = word.end;
    }
    if (any_word(at.until(end), [](const Word& word) { return other_subjects.has(word); })) {
      break;
    }
    at = end.follows(".") ? end - 1 : end;
  }
  return std::nullopt;
}

/// "... is the API key", "use ... as your password", `"..." == password`.
std::optional<Excerpt> secret_before(const Label& label) {
  static constexpr WordSet links("is as was for == === != !==");
  static constexpr WordSet determiners("the a an my your our new temporary admin current");
  constexpr std::string_view chinese_link = "作为";
  bool linked = label.begin.follows(chinese_link);
  Cursor next = linked ? label.begin - chinese_link.size() : label.begin;
  if (!next.follows(" ")) {
    return std::nullopt;
  }
  for (const Cursor line = next.line_start(); next > line + 1 && next.follows(" ");) {
    const Cursor end = next - 1;
    const Excerpt word{end.back_over([](char c) { return c != ' '; }, end - line), end};
    if (linked) {
      const auto quoted = read_quoted(word.begin.past_any({"if(", "("}));
      const Excerpt value = quoted ? quoted->content : word;
      return needs_no_label(value.text(), label, true) ? std::optional(value) : std::nullopt;
    }
    linked = links.has(word.text());
    if (!linked && !determiners.has(word.text())) {
      break;
    }
    next = word.begin;
  }
  return std::nullopt;
}

}  // namespace

Cursor find_nearby(Search& search, const Rule& rule, const Label& label) {
  if (label.secrecy < Secrecy::token || label.flag || label.begin.follows("/") ||
      label.end.at('@')) {
    return nothing_read;
  }
  search.add(rule, secret_before(label));
  // A name that has been given a value says nothing of what follows that value.
  const Cursor value = (label.next + 1).past_blanks();
  if (label.next.at_one_of(":=") &&
      (value.at_quote() || value == label.next + 1 || value.at('['))) {
    return nothing_read;
  }
  return search.add(rule, secret_after(label));
}

}  // namespace jevcore::secrets
