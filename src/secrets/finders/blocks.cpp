// Several lines or items under one name: YAML blocks, lists and Kubernetes Secrets.

#include "secrets/finders/shared.hpp"

namespace jevcore::secrets {
namespace {

bool is_kubernetes_secret(Cursor data, Cursor block_end) {
  constexpr std::string_view secret_kind = "kind: Secret";
  const auto kind = data.last_behind("kind: ", longest_secret_metadata);
  if (kind && !kind->until(data).contains("---") && kind->at(secret_kind) &&
      !is_letter(kind->peek(secret_kind.size()))) {
    return true;
  }
  // kubectl prints the fields in alphabetical order.
  return block_end.past_space().at(secret_kind);
}

/// `NAME=value` or several words, which a list under a secret's name may hold as well.
bool is_other_item(std::string_view item) {
  constexpr std::size_t padding = 2;
  return item.substr(0, item.size() - padding).contains('=') || item.contains(' ');
}

/// The lines after `at`, up to the next section. A heading's also end at an empty line.
Excerpt section_lines(Cursor at, bool bracketed) {
  const Cursor begin = at.past_space();
  for (at = begin; !at.at_end() && !at.at('[') && (bracketed || !at.at_break());) {
    at = at.past_line().past_blanks();
  }
  return {begin, at};
}

/// The entry at `at`, if it is a password. Below the singular, most entries only describe one, and
/// its `default` has a rule of its own.
std::optional<Excerpt> mapped_password(const Label& label, Cursor at, bool several) {
  constexpr std::size_t longest_key = 64;
  const auto is_key = [&](char c) {
    return is_any_letter(c) || is_name(c) || c == '@' || (several && is_one_of(c, " \"'*"));
  };
  const std::string_view key = at.run(is_key, longest_key);
  const Cursor sign = at + key.size();
  const Cursor value = (sign + 1).past_blanks();
  if (!sign.at(": ") && !(several && sign.at('='))) {
    return std::nullopt;
  }
  const bool is_one_word = value.past(is_not_space).ends_line();
  if (several) {
    // A site's translations keep sentences there, and `email` may be a fact or an account.
    const Place place = is_one_word && !names_a_fact(key) ? Place::setting : Place::prose;
    return secret_at(value, {label.name, Secrecy::password, place}, Until::line_end);
  }
  const bool described = names_a_fact(key) || ends_in(key, "default") || ends_in(key, "value");
  return !described && is_one_word
             ? secret_at(value, {label.name, Secrecy::password, Place::prose}, Until::line)
             : std::nullopt;
}

/// `ann: ...` below `passwords:`, `secrets:` or `[passwords]`.
void add_mapped_passwords(Search& search, const Rule& rule, const Label& label, Cursor at) {
  const bool several = names_several_passwords(label.name);
  const bool bracketed = several && Cursor(label.begin.line_before()).past_blanks().ahead() == "[";
  if ((!several && label.secrecy != Secrecy::password && label.name != "secrets") ||
      !(bracketed || label.starts_line()) || search.has_read(rule, label.begin)) {
    return;
  }
  Excerpt block = indented_lines(at, label.begin.line_before().size());
  if (block.empty() && several && (bracketed || is_upper(label.name.front()))) {
    block = section_lines(at, bracketed);
  }
  for (at = block.begin; at < block.end; at = std::max(at + 1, read_line(at).end.past_space())) {
    search.add(rule, mapped_password(label, at, several));
  }
  search.mark_read(rule, {label.begin, block.end});
}

}  // namespace

Excerpt indented_lines(Cursor at, std::size_t indent) {
  std::optional<Cursor> begin;
  Cursor end = at;
  while (at.at_break()) {
    const Cursor line = at.past_break();
    const Cursor first = line.past(is_blank);
    const bool empty = first.at_break();
    if (first.at_end() || (!empty && first - line <= indent)) {
      break;
    }
    at = first;
    while (!at.at_end() && !breaks_line(first, at)) {
      ++at;
    }
    if (!empty) {
      begin = begin.value_or(first);
      end = at;
    }
  }
  return {begin.value_or(end), end};
}

std::optional<Excerpt> block_secret(Cursor at, std::size_t indent, const Clues& clues) {
  constexpr std::size_t most_indicators = 4;
  const Cursor end = (at + 1).past([](char c) { return is_one_of(c, "+-24 "); }, most_indicators);
  if (!at.at_one_of("|>") || !end.at_break() ||
      !is_secret_value(read_head(end.past_space(), Until::line_end).text(), clues)) {
    return std::nullopt;
  }
  return indented_lines(end, indent);
}

Cursor find_block(Search& search, const Rule& rule, const Label& label) {
  const Cursor at = (label.next + 1).past_blanks();
  if (label.next.at(':') && at.at_break()) {
    add_mapped_passwords(search, rule, label, at);
  } else if (label.next.follows("]") && label.next.at_break()) {
    add_mapped_passwords(search, rule, label, label.next);
  }
  if (!label.next.at(':') || !at.at_one_of("|>")) {
    return nothing_read;
  }
  return search.add(
      rule, block_secret(at, label.begin.line_before().size(), label.clues(Place::literal)));
}

Cursor find_list(Search& search, const Rule& rule, const Label& label) {
  if (!label.next.at_one_of(":=")) {
    return nothing_read;
  }
  Cursor at = (label.next + 1).past_space();
  const bool bracketed = at.at('[');
  const bool password = label.secrecy == Secrecy::password || names_several_passwords(label.name);
  const Clues clues =
      password ? Clues{label.name, Secrecy::password, Place::setting} : label.clues(Place::prose);
  Cursor read = nothing_read;
  while (bracketed ? at.at_one_of("[,") : at.at("- ")) {
    at = (at + 1).past_space();
    // In YAML a string needs no quotes.
    const bool string =
        password ? read_quoted(at) || (names_several_passwords(label.name) && label.next.at(": ["))
                 : at.at_quote();
    const auto secret =
        bracketed && !string
            ? std::nullopt
            : secret_at(at, clues, password && !bracketed ? Until::line_end : Until::field);
    if (!secret || is_other_item(secret->text())) {
      break;
    }
    read = search.add(rule, secret);
    at = read.past_quote().past_space();
  }
  return read;
}

Cursor find_secret_data(Search& search, const Rule& rule, Excerpt trigger) {
  if (trigger.begin.at('"')) {
    return add_secret_data_in_json(search, rule, trigger.end);
  }
  if (!trigger.end.at_break() || !trigger.begin.starts_word()) {
    return nothing_read;
  }
  const Excerpt block = indented_lines(trigger.end, trigger.begin.line_before().size());
  if (!is_kubernetes_secret(trigger.begin, block.end)) {
    return block.end;
  }
  // `stringData` is plain text, and holds host names and user names too, which stay.
  const bool encoded = equals_any_case(trigger.text(), "data:");
  const Clues clues{{}, Secrecy::token, encoded ? Place::env : Place::prose};
  for (Cursor at = block.begin; at < block.end;) {
    Cursor end = at.past(is_name);
    if (end.at(": ")) {
      const Cursor value = (end + 1).past_blanks();
      const auto lines = block_secret(value, at.line_before().size(), clues);
      end = std::max(end, search.add(rule, lines ? lines : secret_at(value, clues, Until::line)));
    }
    at = std::max(at + 1, read_line(end).end.past_space());
  }
  return block.end;
}

}  // namespace jevcore::secrets
