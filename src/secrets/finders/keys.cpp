// Private keys that span lines.

#include "secrets/decision/shape.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

constexpr std::size_t longest_key = 32'768;
constexpr std::size_t longest_key_gap = 160;
constexpr std::size_t longest_logged_line = 256;
constexpr std::size_t armour_dashes = 5;
/// With its armour before it, this much base64 is a line of a key.
constexpr std::size_t shortest_key_line = 16;
/// Among other text, it takes this much.
constexpr std::size_t unmistakable_key_line = 40;

constexpr bool is_dash(char c) {
  return c == '-';
}

/// Past what parts two lines of a key: breaks, indentation, quotes, `+`, comment marks.
Cursor past_key_gap(Cursor at) {
  for (const Cursor limit = at + longest_key_gap; at < limit;) {
    const Cursor next = std::max(at.past_break(), at.past_any({"+ ", "+\n", "+\r", "// "}));
    if (next == at && !at.at_one_of(" \t\"'`\\,#>*.|")) {
      break;
    }
    at = std::max(next, at + 1);
  }
  return at;
}

/// JSON may write each `/` as `\/`.
Cursor past_key_line(Cursor at) {
  do {
    at = at.past(is_base64);
  } while (at.take({"\\/"}));
  return at;
}

/// The end of the base64 lines from `at`, or `at` if there are none.
Cursor key_body_end(Cursor at) {
  static constexpr WordSet headers("proc-type dek-info version comment");
  constexpr std::size_t longest_key_header = 100;
  constexpr std::size_t group = 4;
  for (bool has_body = false;;) {
    const Cursor begin = past_key_gap(at);
    const Cursor colon = begin.past(is_name, longest_keyword);
    if (!has_body && colon.at(':') && headers.has(begin.until(colon))) {
      at = read_line(colon, longest_key_header).end;
      continue;
    }
    const Cursor end = past_key_line(begin);
    const std::string_view line = begin.until(end);
    // After the key may come prose, whose first word is base64 too.
    const bool last_line =
        has_body && !line.empty() &&
        (line.contains('=') || looks_random(line) || (line.size() % group == 0 && end.ends_line()));
    if (line.size() < shortest_key_line && !last_line) {
      return at;
    }
    at = end;
    has_body = true;
  }
}

/// The end of the base64 lines from `at` where a log has put any text before each, or `at`.
Cursor logged_body_end(Cursor at) {
  for (bool after_full_line = false; at.at_break();) {
    const Excerpt line = read_line(at.past_break(), longest_logged_line);
    const std::string_view tail = line.end.back_over(is_base64, line.size()).until(line.end);
    const bool full = tail.size() >= unmistakable_key_line;
    if (!full && !(after_full_line && (tail.ends_with('=') || looks_random(tail)))) {
      break;
    }
    after_full_line = full;
    at = line.end;
  }
  return at;
}

/// The end of the END line that closes a block from `at`. It looks no further than the next armour.
std::optional<Cursor> closing_armour_end(Cursor at) {
  constexpr std::size_t longest_opening = 8;
  const auto dashes = at.first_ahead("----", longest_key);
  if (!dashes) {
    return std::nullopt;
  }
  const Cursor title = dashes->past([](char c) { return c == '-' || c == ' '; }, longest_opening);
  return title.at("END") ? private_armour_end(title) : std::nullopt;
}

bool holds_key_line(std::string_view text) {
  return any_run(text, is_base64,
                 [](std::string_view run) { return run.size() >= 2 * shortest_key_line; });
}

}  // namespace

std::optional<Cursor> private_armour_end(Cursor at) {
  constexpr std::size_t longest_title = 56;
  // Algorithms have names such as ML-DSA-65, X9.62 and SPHINCS+.
  const auto is_title = [](char c) { return is_name(c) || is_one_of(c, " +/()"); };
  std::string_view title = at.run(is_title, longest_title);
  title = title.substr(0, title.find("--"));
  const bool secret =
      title.contains("PRIVATE KEY") || title.contains("SECRET KEY") || title.contains("Static key");
  return secret ? std::optional((at + title.size()).past(is_dash, armour_dashes)) : std::nullopt;
}

Cursor find_private_key(Search& search, const Rule& rule, Excerpt trigger) {
  const auto armour = private_armour_end(trigger.end);
  if (!armour) {
    return nothing_read;
  }
  // The trigger holds the last two dashes.
  const Cursor begin = trigger.begin.back_over(is_dash, armour_dashes - 2);
  const Cursor body = std::max(key_body_end(*armour), logged_body_end(*armour));
  // Up to an END line goes everything, since a log may put its own prefix before each line.
  if (const auto closed = closing_armour_end(body);
      closed && (body > *armour || holds_key_line(armour->until(*closed)))) {
    return search.add(rule, Excerpt{begin, *closed});
  }
  return body > *armour ? search.add(rule, Excerpt{begin, body}) : nothing_read;
}

Cursor find_key_tail(Search& search, const Rule& rule, Excerpt trigger) {
  const auto end = private_armour_end(trigger.end);
  if (!end) {
    return nothing_read;
  }
  // Back over lines of base64 alone. The dashes of an earlier armour line stop it.
  Cursor begin = trigger.begin;
  Cursor line_end = begin.back_over([](char c) { return is_space(c) || is_dash(c); });
  for (bool last_line = true;; last_line = false) {
    const Cursor line = line_end.back_over(is_base64);
    if (line_end - line >= unmistakable_key_line) {
      begin = line.past_escape_tail();
    } else if (line == line_end || !last_line) {
      break;
    }
    line_end = line.back_over(is_space);
  }
  return begin < trigger.begin ? search.add(rule, Excerpt{begin, *end}) : nothing_read;
}

Cursor find_putty_key(Search& search, const Rule& rule, Excerpt trigger) {
  constexpr std::size_t longest_count = 4;
  const Cursor count_end = trigger.end.past_blanks().past(is_digit, longest_count);
  const Cursor end = key_body_end(count_end);
  return end > count_end ? search.add(rule, Excerpt{past_key_gap(count_end), end}) : nothing_read;
}

}  // namespace jevcore::secrets
