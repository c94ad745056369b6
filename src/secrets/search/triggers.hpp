#pragma once

#include "secrets/decision/languages.hpp"
#include "secrets/decision/secrecy.hpp"
#include "secrets/rules/table.hpp"
#include "secrets/text/byte_blocks.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <utility>

namespace jevcore::secrets {

/// Text at which a rule is worth trying. It holds no pointer, so loading it needs no relocation.
struct Trigger {
  /// Stands for all the rules that follow a secret's name.
  static constexpr std::uint16_t any_label = rules.size();

  std::array<char, 43> bytes{};
  std::uint8_t length = 0;
  std::uint16_t rule = 0;
  /// The next trigger of the same bucket, or 0.
  std::uint16_t next = 0;
  bool exact_case = false;
  /// For a whole name from the table of languages.
  Secrecy secrecy = Secrecy::none;

  constexpr std::string_view text() const { return {bytes.data(), length}; }
};

/// `kind` with `text`, in which `space` stands for each space. NUL leaves them out.
constexpr Trigger spelt(Trigger kind, std::string_view text, char space = ' ') {
  for (const char c : text) {
    if (c != ' ' || space != 0) {
      kind.bytes[kind.length++] = c == ' ' ? space : c;
    }
  }
  return kind;
}

template <class Visit>
constexpr void for_each_trigger(Visit visit) {
  const auto visit_list = [&](std::string_view list, const Trigger& kind, char separator = '|') {
    while (!list.empty()) {
      const std::string_view text = take_entry(list, separator);
      visit(spelt(kind, text));
      if (kind.secrecy != Secrecy::none && text.contains(' ')) {
        for (const char space : {'_', '-', '\0'}) {
          visit(spelt(kind, text, space));
        }
      }
    }
  };
  for (std::uint16_t index = 0; index < Trigger::any_label; ++index) {
    if (index < first_word_rule || index >= first_setting_rule) {
      visit_list(rules[index].triggers, {.rule = index, .exact_case = index < first_word_rule});
    }
  }
  visit_list(name_triggers, {.rule = Trigger::any_label});
  for (const char sign : signs_after_pw) {
    visit(spelt({.rule = Trigger::any_label}, std::string_view(std::array{'p', 'w', sign})));
  }
  visit_list(vendor_names, {.rule = Trigger::any_label}, ' ');
  for (const Language& language : languages) {
    visit_list(language.passwords, {.rule = Trigger::any_label, .secrecy = Secrecy::password});
    visit_list(language.tokens, {.rule = Trigger::any_label, .secrecy = Secrecy::credential});
    visit_list(language.keys, {.rule = Trigger::any_label, .secrecy = Secrecy::possible});
    visit_list(language.numbers, {.rule = Trigger::any_label, .secrecy = Secrecy::number});
  }
}

inline constexpr std::size_t trigger_count = [] {
  std::size_t count = 0;
  for_each_trigger([&](const Trigger&) { ++count; });
  return count;
}();

/// Finds all triggers in one pass. A filter on their first six bytes rules out nearly every
/// position.
class TriggerIndex {
public:
  consteval TriggerIndex() {
    std::uint16_t mismatches = 0;
    for (std::size_t length = gram_length; length <= filtered_length; ++length) {
      for (std::size_t place = 0; place + gram_length <= length; ++place) {
        mismatches |= bit_of(length, place);
      }
    }
    filter_.fill(mismatches);
    std::uint16_t count = 0;
    for_each_trigger([&](const Trigger& trigger) {
      const std::size_t length = std::min<std::size_t>(trigger.length, filtered_length);
      for (std::size_t place = 0; place + gram_length <= length; ++place) {
        filter_[hash_of(trigger.bytes.data() + place)] &=
            static_cast<std::uint16_t>(~bit_of(length, place));
      }
      triggers_[++count] = trigger;
      triggers_[count].next =
          std::exchange(buckets_[hash_of(trigger.bytes.data()) % buckets_.size()], count);
    });
  }

  /// Calls `visit(trigger, excerpt)` for each trigger in `text`, from left to right.
  template <class Visit>
  void find_all(std::string_view text, Visit visit) const {
    constexpr std::size_t step = 12;
    constexpr std::uint64_t one_position = (1U << places) - 1;
    std::uint64_t state = ~std::uint64_t{0};
    // A hash is always within the filter, and checking that would slow every byte.
    const std::uint16_t* const filter = filter_.data();
    for (std::size_t at = 0; at <= text.size(); at += step) {
      const auto pairs = std::bit_cast<BytePairs>(block_at(text, at));
      const BytePairs next = __builtin_shufflevector(pairs, BytePairs{}, 1, 2, 3, 4, 5, 6, 7, 8);
      const BytePairs even = hash_of(pairs, next);
      const BytePairs odd = hash_of(pairs >> 8 | next << 8, next >> 8);
      std::uint64_t verdicts = 0;
#pragma GCC unroll 6
      for (std::size_t pair = 0; pair < step / 2; ++pair) {
        verdicts |= (std::uint64_t{filter[even[pair]]} << places | filter[odd[pair]])
                    << places * (step - 2 - 2 * pair);
      }
      state = state << places * step | verdicts;
      // Past the last place, the state keeps its verdicts on this step's positions, earliest first.
      for (std::uint64_t passed = ~state >> places * (places - 1) << (64 - places * step);
           passed != 0;) {
        const std::size_t index = std::countl_zero(passed) / places;
        passed &= ~(one_position << (64 - places * (index + 1)));
        visit_triggers_at(Cursor(text, at + index - (places - 1)), visit);
      }
    }
  }

private:
  // The filter is a shift-or automaton over hashed trigrams. It has a bit for each length of
  // trigger and each place in it, which a trigram sets if no such trigger has it there.
  static constexpr std::size_t gram_length = 3;
  static constexpr std::size_t places = 4;
  static constexpr std::size_t filtered_length = gram_length + places - 1;
  static constexpr int hash_bits = 14;

  static constexpr std::uint16_t bit_of(std::size_t length, std::size_t place) {
    return static_cast<std::uint16_t>(1U << (place * places + length - gram_length));
  }

  using BytePairs [[gnu::vector_size(block_length)]] = std::uint16_t;

  /// Of two bytes and the low byte of `next`, in either case. `Pairs` is one pair or eight.
  template <class Pairs>
  static constexpr Pairs hash_of(Pairs first, Pairs next) {
    return static_cast<Pairs>((first | 0x2020) * 0x4e37 + ((next & 0xff) | 0x20) * 0x79b9) >>
           (16 - hash_bits);
  }

  static constexpr std::uint16_t hash_of(const char* bytes) {
    const auto byte = [bytes](unsigned index) {
      return std::uint16_t{static_cast<unsigned char>(bytes[index])};
    };
    return hash_of(static_cast<std::uint16_t>(byte(0) | byte(1) << 8U), byte(2));
  }

  template <class Visit>
  void visit_triggers_at(Cursor begin, Visit& visit) const {
    const std::array first{begin.peek(), begin.peek(1), begin.peek(2)};
    for (std::uint16_t index = buckets_[hash_of(first.data()) % buckets_.size()]; index != 0;) {
      const Trigger& trigger = triggers_[index];
      const std::string_view wanted = trigger.text();
      // Triggers of one bucket begin alike, and mostly differ at their ends.
      if (to_lower(begin.peek(wanted.size() - 1)) == to_lower(wanted.back()) &&
          (trigger.exact_case ? begin.at(wanted)
                              : equals_any_case(begin.ahead(wanted.size()), wanted))) {
        visit(trigger, Excerpt{begin, begin + wanted.size()});
      }
      index = trigger.next;
    }
  }

  std::array<std::uint16_t, 1U << hash_bits> filter_{};
  std::array<std::uint16_t, 2048> buckets_{};
  std::array<Trigger, trigger_count + 1> triggers_{};
};

extern const TriggerIndex trigger_index;

}  // namespace jevcore::secrets
