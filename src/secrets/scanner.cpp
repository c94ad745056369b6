#include "secrets/scanner.hpp"

#include "secrets/decision/shape.hpp"
#include "secrets/finders/label.hpp"
#include "secrets/search/search.hpp"
#include "secrets/search/triggers.hpp"
#include "secrets/text/byte_blocks.hpp"
#include "secrets/text/words.hpp"
#include "secrets/views/base64.hpp"
#include "secrets/views/views.hpp"

#include <span>

namespace jevcore::secrets {

constexpr TriggerIndex trigger_index;

namespace {

/// No rule finds anything in a text shorter than `pw=abc`.
constexpr std::size_t shortest_find = 6;
/// Nor in a view of one shorter than `*pw*=abcd`.
constexpr std::size_t shortest_with_view = 9;

/// Views of views: enough for a numbered diff of a log. The limit keeps time linear.
constexpr int deepest_view = 4;

/// No token without a prefix is shorter.
constexpr std::size_t long_word = 26;

BlockMatches word_bytes_in(Block block) {
  return letters_in(block) | between(block, '0', ':') | between(block, '-', '.') | (block == '_') |
         (block == '~') | (block == '|');
}

/// Returns where the next name may begin.
Cursor try_label_rules(Search& search, const Label& label) {
  for (const Rule& rule : std::span(rules).subspan(first_label_rule, label_rules.size())) {
    if (rule.passes_over_text && search.has_read(rule, label.begin)) {
      continue;
    }
    if (const Cursor end = rule.find_after_label(search, rule, label); end != nothing_read) {
      search.mark_read(rule, {label.begin, end});
      return rule.passes_over_text ? label.end : end;
    }
  }
  return label.end;
}

void try_triggered_rules(Search& search, Cues& cues) {
  Cursor labels_end;
  trigger_index.find_all(search.text(), [&](const Trigger& trigger, Excerpt at) {
    if (trigger.rule != Trigger::any_label) {
      if (const Rule& rule = rules[trigger.rule]; !search.has_read(rule, at.begin)) {
        search.mark_read(rule, {at.begin, rule.find(search, rule, at)});
        // A token or an address is read the same behind any prefix.
        if (trigger.rule < key_rules.size() ||
            (trigger.rule >= first_setting_rule && !at.end.follows("/"))) {
          cues.push_back(at.begin.offset());
        }
      }
    } else if (trigger.secrecy == Secrecy::none ? at.begin >= labels_end
                                                : at.end > labels_end && is_whole_word(at)) {
      const Label label = read_label(at, trigger.secrecy);
      labels_end = label.end;
      if (label.secrecy != Secrecy::none) {
        labels_end = try_label_rules(search, label);
        cues.push_back(at.begin.offset());
      }
    }
  });
}

void try_word_rules(Search& search, Excerpt word, Cues& cues) {
  const std::string_view text = word.text();
  // A token without digits has a long part between its points, unlike a path of names in code.
  constexpr std::size_t long_part = 23;
  const auto is_long = [](std::string_view part) { return part.size() >= long_part; };
  const auto is_within_part = [](char c) { return c != '.'; };
  if (std::ranges::none_of(text, is_digit) &&
      !(any_run(text, is_within_part, is_long) && looks_random(text))) {
    return;
  }
  for (const Rule& rule : std::span(rules).subspan(first_word_rule, word_rules.size())) {
    if (text.contains(rule.triggers)) {
      rule.find(search, rule, word);
    }
  }
  // A dash may be the end of a line's prefix.
  if (text.contains('-')) {
    cues.push_back(word.begin.offset());
  }
}

/// Searches the text, and then each view of it in the same way.
void search_all_views(Search& search, int depth) {
  const std::string_view text = search.text();
  if (text.size() < shortest_find) {
    return;
  }
  Cues cues;
  try_triggered_rules(search, cues);
  if (text.size() < shortest_with_view) {
    return;
  }
  for_each_long_run<long_word>(
      text, [](Block block) { return word_bytes_in(block); },
      [&](Excerpt word) {
        try_word_rules(search, word, cues);
        return word.end;
      });
  find_payment_numbers(search, rules[first_data_rule], rules[first_data_rule + 1]);
  if (depth == deepest_view) {
    return;
  }
  const auto search_view = [&](std::string_view view) {
    Search inner(view, search.mode());
    search_all_views(inner, depth + 1);
    return inner;
  };
  const auto adopt_decoded = [&](Excerpt encoded, std::string_view decoded) {
    search.adopt(search_view(decoded), encoded);
    cues.push_back(encoded.begin.offset());
  };
  const auto adopt = [&](const View& view) { search.adopt(search_view(view.text()), view); };
  for_each_encoded_text(text, std::cref(adopt_decoded),
                        [&](Excerpt binary) { search.add(rules[first_data_rule + 2], binary); });
  for_each_decorated_run(text, adopt);
  if (!cues.empty()) {
    std::ranges::sort(cues);
    if (!for_each_prefixed_run(text, cues, search.mode(), adopt)) {
      search.fail();
    }
    for_each_quoted_run(text, adopt);
  }
}

std::optional<Findings> examine_with(std::string_view text, MatchMode mode) {
  Search search(text, mode);
  search_all_views(search, 0);
  return search.finish();
}

}  // namespace

std::optional<Findings> examine(std::string_view text) {
  return examine_with(text, MatchMode::jit);
}

std::optional<std::vector<Hit>> scan_with(std::string_view text, MatchMode mode) {
  auto findings = examine_with(text, mode);
  return findings ? std::optional(std::move(findings->hits)) : std::nullopt;
}

std::optional<std::vector<Hit>> scan(std::string_view text) {
  return scan_with(text, MatchMode::jit);
}

}  // namespace jevcore::secrets
