#include "secrets/scanner.hpp"

#include "secrets/label.hpp"
#include "secrets/search.hpp"
#include "secrets/shape.hpp"
#include "secrets/triggers.hpp"

#include <array>
#include <span>

namespace jevcore::secrets {
namespace {

constexpr TriggerIndex trigger_index;

/// No rule finds anything in less: `pw=abc`.
constexpr std::size_t shortest_find = 6;

/// No token without a prefix is shorter.
constexpr std::size_t long_word = 26;

constexpr std::array<bool, 256> word_bytes = [] {
  std::array<bool, 256> table{};
  for (std::size_t byte = 0; byte < 128; ++byte) {
    const auto c = static_cast<char>(byte);
    table[byte] = is_name(c) || is_one_of(c, "~:|");
  }
  return table;
}();

constexpr bool is_long_word_byte(char c) {
  return word_bytes[static_cast<unsigned char>(c)];
}

std::size_t try_label_rules(Search& search, Span trigger) {
  const Label label = read_label(search.text(), trigger);
  if (label.secrecy != Secrecy::none) {
    for (const Rule& rule : std::span(rules).subspan(first_label_rule)) {
      if (const std::size_t end = rule.find_after_label(search, rule, label); end > 0) {
        return end;
      }
    }
  }
  return label.span.end;
}

void try_triggered_rules(Search& search) {
  // Most short texts trigger nothing, and are spared clearing this.
  std::optional<std::array<std::size_t, rules.size() + 1>> read_up_to;
  trigger_index.find_all(search.text(), [&](std::size_t index, Span trigger) {
    std::size_t& resume = (read_up_to ? *read_up_to : read_up_to.emplace())[index];
    if (trigger.begin >= resume) {
      resume = index == Trigger::any_label ? try_label_rules(search, trigger)
                                           : rules[index].find(search, rules[index], trigger);
    }
  });
}

void try_word_rules(Search& search, Span word) {
  const std::string_view text = slice(search.text(), word);
  if (std::ranges::none_of(text, is_digit) && !looks_random(text)) {
    return;
  }
  for (const Rule& rule : std::span(rules).subspan(first_word_rule, word_rules.size())) {
    if (text.contains(rule.triggers)) {
      rule.find(search, rule, word);
    }
  }
}

/// Looks back from where a long word would end, and so skips most of ordinary text.
void try_long_words(Search& search) {
  const std::string_view text = search.text();
  for (std::size_t begin = 0; begin + long_word <= text.size();) {
    std::size_t first = begin + long_word;
    while (first > begin && is_long_word_byte(text[first - 1])) {
      --first;
    }
    if (first == begin) {
      first = skip_while(text, begin + long_word, is_long_word_byte);
      try_word_rules(search, {skip_escape_tail(text, begin), first});
    }
    begin = first;
  }
}

}  // namespace

std::optional<std::vector<Hit>> scan_with(std::string_view text, Engine engine) {
  Search search(text, engine);
  if (text.size() >= shortest_find) {
    try_triggered_rules(search);
    try_long_words(search);
  }
  return search.finish();
}

std::optional<std::vector<Hit>> scan(std::string_view text) {
  return scan_with(text, Engine::jit);
}

}  // namespace jevcore::secrets
