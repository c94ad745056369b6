// A value in a field of its own beside its name: XML elements, and name and value pairs.

#include "secrets/decision/vocabulary.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

constexpr std::size_t longest_element = 8192;
constexpr std::size_t longest_cdata = 512;
constexpr std::size_t longest_tag = 200;
/// How far apart a name and its value may be within one entry.
constexpr std::size_t longest_entry = 160;
constexpr std::string_view value_field = "value";

/// Whether the tag at `at` closes the one that ends before `opened`. In a sentence, `<password>` is
/// only a placeholder.
bool closes_element(Cursor at, Cursor opened) {
  const auto opening = opened.back_over(is_space, longest_tag).last_behind("<", 2 * longest_tag);
  return at.at("</") && (!opening || equals_any_case((at + 2).run(is_name, longest_tag),
                                                     (*opening + 1).run(is_name, longest_tag)));
}

/// People leave a password's `<` unescaped. A tag within the element would end in `>`.
Cursor past_stray_brackets(Cursor at) {
  const Cursor close = at.first_ahead("</", judged_length).value_or(at);
  return close.follows(">") || holds_one_of(at.until(close), " \n") ? at : close;
}

/// The text of the element whose opening tag ends before `at`, if it is a secret.
std::optional<Excerpt> element_secret(Cursor at, const Clues& clues) {
  const Cursor opened = at;
  at = at.past_space();
  const bool cdata = at.take({"<![CDATA["});
  Cursor end = at.past([](char c) { return c != '<'; }, longest_element);
  if (cdata) {
    end = at.first_ahead("]]>", longest_cdata).value_or(end);
  } else if (end = past_stray_brackets(end); !closes_element(end, opened)) {
    return std::nullopt;
  }
  return if_secret({at, end.back_over(is_space, end - at)}, clues);
}

/// Whether the name is itself the value of a `name` or `key`, or a Terraform variable's title.
bool is_named_entry(const Label& label) {
  static constexpr WordSet introducers("name key variable id type");
  constexpr std::size_t longest_punctuation = 8;
  const Cursor end =
      label.begin.back_over([](char c) { return is_one_of(c, " \"'\\:=>"); }, longest_punctuation);
  // Outside a record, a `title` or a `label` is only a caption.
  const std::string_view key = end.back_over(is_letter, longest_keyword).until(end);
  const auto ends_key = [&](std::string_view word) { return ends_in(key, word); };
  return any_word(key, [](const Word& word) { return introducers.has(word); }) ||
         (end.at_quote() && label.quoted && std::ranges::any_of(entry_names, ends_key));
}

/// The sign after the `value` that follows within the same entry.
std::optional<Cursor> value_field_sign(Cursor at) {
  static constexpr WordSet fields(
      "value default string parametervalue content defaultvalue answer");
  static constexpr WordSet next_entry("name key variable valuefrom parameterkey");
  for (const Cursor limit = at + longest_entry;
       at < limit && !at.at_end() && !at.at_any({"}", "/>"});) {
    const Cursor end = at.past(is_letter, 2 * longest_keyword);
    const Word word(at.until(end));
    const bool is_value = fields.has(word);
    if ((is_value || next_entry.has(word)) && !at.follows("/")) {
      // An element's attributes are no part of its value.
      const Cursor sign = at.follows("<") ? end.past([](char c) { return c != '>'; }, longest_tag)
                                          : end.past_quote().past_blanks();
      // A flag is `-Value`, and `return-value` is only the end of another word.
      const bool marked = at.follows_any({"<", " -", "--"});
      if (sign.at_one_of(":=") || (marked && !(is_value && sign.follows("/")))) {
        return is_value ? std::optional(sign) : std::nullopt;
      }
    }
    at = std::max({end, at.past_break(), at + 1});
  }
  return std::nullopt;
}

/// The secret of an entry that gives its value first: `value="..." key="`.
std::optional<Excerpt> earlier_secret(const Label& label) {
  constexpr std::size_t longest_between = 48;
  const auto field = label.begin.last_behind(value_field, longest_tag);
  if (!field) {
    return std::nullopt;
  }
  const Cursor sign = (*field + value_field.size()).past_quote().past_blanks();
  const Cursor value = (sign + 1).past_blanks();
  const Cursor within = value.stopping_at(label.begin);
  const auto quoted = read_quoted(within);
  const std::string_view between =
      (quoted ? quoted->end : read_bare(within, Until::line).end).ahead();
  const bool same_entry = between.size() < longest_between && !holds_one_of(between, "{}<-");
  return sign.at_one_of(":=") && same_entry
             ? secret_at(value, label.clues(Place::literal), Until::line)
             : std::nullopt;
}

/// `<entry key="db.password">...</entry>`.
std::optional<Excerpt> attributed_element_secret(const Label& label) {
  constexpr std::size_t longest_attributes = 80;
  const Cursor close =
      label.closed.past([](char c) { return !is_one_of(c, "<>\n"); }, longest_attributes);
  if (!label.quoted || !close.at('>') || close.follows_one_of("=-")) {
    return std::nullopt;
  }
  // Android's string resources are captions, in any language.
  const bool caption = (label.begin - 1).follows("<string name=");
  return element_secret(close + 1, label.clues(caption ? Place::prose : Place::setting));
}

}  // namespace

Cursor find_element(Search& search, const Rule& rule, const Label& label) {
  const Cursor tag = label.begin.follows(":")
                         ? (label.begin - 1).back_over(is_alnum, longest_keyword)
                         : label.begin;
  if (!label.end.at_one_of("> ") || !tag.follows("<")) {
    return nothing_read;
  }
  Cursor at = label.end.past([](char c) { return c != '>' && c != '<'; }, longest_tag);
  if (!at.take({">"})) {
    return nothing_read;
  }
  at = at.past_space().past_any({"<value>", "<Value>"});
  return search.add(rule, element_secret(at, label.clues(Place::literal)));
}

Cursor find_pair(Search& search, const Rule& rule, const Label& label) {
  if (label.next.at_one_of(":=(") || !is_named_entry(label)) {
    return nothing_read;
  }
  const Clues clues = label.clues(Place::literal);
  if (const auto secret = attributed_element_secret(label)) {
    return search.add(rule, secret);
  }
  if (label.begin.last_behind("form-data; ", std::string_view(R"(form-data; name=\\\")").size())) {
    return search.add(rule, secret_at(label.next.past_space(), clues, Until::line));
  }
  const auto sign = value_field_sign(label.closed);
  if (!sign) {
    const auto secret = earlier_secret(label);
    return secret ? std::max(search.add(rule, secret), label.end) : nothing_read;
  }
  if (sign->at('>')) {
    return search.add(rule, element_secret(*sign + 1, clues));
  }
  const Cursor at = sign->past_any({":", "="}).past_blanks();
  if (const auto block = block_secret(at, sign->line_before().size() - value_field.size(), clues)) {
    return search.add(rule, block);
  }
  const bool own_line = sign->line_start() > label.closed;
  const Until line =
      label.secrecy == Secrecy::password && sign->at(':') ? Until::line_end : Until::line;
  return search.add(rule, secret_at(at, clues, own_line ? line : Until::field));
}

Cursor find_described(Search& search, const Rule& rule, const Label& label) {
  const Cursor at = (label.next + 1).past_blanks();
  if (label.secrecy < Secrecy::credential || !label.next.at_one_of(":=") ||
      (!at.at('{') && !at.at_break())) {
    return nothing_read;
  }
  const auto sign = value_field_sign(at);
  if (!sign || !sign->at_one_of(":=")) {
    return nothing_read;
  }
  // The next entry's value is indented no deeper than this entry's own fields.
  const std::size_t indent = label.begin.line_before().size();
  if (at.at('{') || indented_lines(at.stopping_at(*sign), indent).end == *sign) {
    search.add(rule,
               secret_at((*sign + 1).past_blanks(), label.clues(Place::setting), Until::field));
  }
  return nothing_read;
}

}  // namespace jevcore::secrets
