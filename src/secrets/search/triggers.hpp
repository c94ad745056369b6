#pragma once

#include "secrets/decision/languages.hpp"
#include "secrets/decision/secrecy.hpp"
#include "secrets/rules/table.hpp"

#include <array>
#include <cstdint>
#include <string_view>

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

template <class Visit>
constexpr void for_each_trigger(Visit visit) {
  const auto visit_one = [&](std::string_view text, Trigger trigger, char space) {
    for (const char c : text) {
      if (c != ' ' || space != 0) {
        trigger.bytes[trigger.length++] = c == ' ' ? space : c;
      }
    }
    visit(trigger);
  };
  const auto visit_list = [&](std::string_view list, const Trigger& kind, char separator = '|') {
    while (!list.empty()) {
      const std::string_view text = take_entry(list, separator);
      visit_one(text, kind, ' ');
      if (kind.secrecy != Secrecy::none && text.contains(' ')) {
        for (const char space : {'_', '-', '\0'}) {
          visit_one(text, kind, space);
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

/// Finds all triggers in one pass. A table lookup on four bytes rules out nearly every position.
class TriggerIndex {
public:
  consteval TriggerIndex() {
    std::uint16_t count = 0;
    for_each_trigger([&](const Trigger& trigger) {
      const std::uint32_t window = window_at(trigger.text(), 0);
      const std::uint32_t hash = hash_of(window);
      filter_[hash] |= trigger.length == 3 ? std::uint16_t{0xffff} : bit_of(window);
      triggers_[++count] = trigger;
      triggers_[count].next = bucket_of(hash);
      buckets_[hash % buckets_.size()] = count;
    });
  }

  /// Calls `visit(trigger, excerpt)` for each trigger in `text`, from left to right.
  template <class Visit>
  void find_all(std::string_view text, Visit visit) const {
    for (std::size_t at = next_candidate(text, 0); at + 3 <= text.size();
         at = next_candidate(text, at + 1)) {
      for (std::uint16_t index = bucket_of(hash_of(window_at(text, at))); index != 0;) {
        const Trigger& trigger = triggers_[index];
        const std::string_view wanted = trigger.text();
        const Cursor begin(text, at);
        if (trigger.exact_case ? begin.at(wanted)
                               : equals_any_case(begin.ahead(wanted.size()), wanted)) {
          visit(trigger, Excerpt{begin, begin + wanted.size()});
        }
        index = trigger.next;
      }
    }
  }

private:
  static constexpr int hash_bits = 13;

  static constexpr std::uint32_t byte_at(const char* bytes, int index) {
    return static_cast<std::uint32_t>(static_cast<unsigned char>(bytes[index])) << (8 * index);
  }
  /// Compilers make one load of this.
  static constexpr std::uint32_t window_of(const char* bytes) {
    return byte_at(bytes, 0) | byte_at(bytes, 1) | byte_at(bytes, 2) | byte_at(bytes, 3);
  }
  static constexpr std::uint32_t window_at(std::string_view text, std::size_t at) {
    const std::array bytes{text[at], text[at + 1], text[at + 2], char_at(text, at + 3)};
    return window_of(bytes.data());
  }
  /// Of the first three bytes, in either case: the factor's low byte is 0, which drops the fourth.
  static constexpr std::uint32_t hash_of(std::uint32_t window) {
    return ((window | 0x202020U) * 0x9e377900U) >> (32 - hash_bits);
  }
  /// Of the fourth byte, in either case.
  static constexpr std::uint16_t bit_of(std::uint32_t window) {
    return static_cast<std::uint16_t>(1U << (window >> 24 & 15));
  }
  constexpr std::uint16_t bucket_of(std::uint32_t hash) const {
    return buckets_[hash % buckets_.size()];
  }

  /// The next position that passes the filter, or one of the last three.
  std::size_t next_candidate(std::string_view text, std::size_t at) const {
    const std::size_t end = text.size() - std::min<std::size_t>(text.size(), 3);
#pragma GCC unroll 8
    for (; at < end; ++at) {
      const std::uint32_t window = window_of(text.data() + at);
      if ((filter_[hash_of(window)] >> (window >> 24 & 15) & 1U) != 0) {
        break;
      }
    }
    return at;
  }

  std::array<std::uint16_t, 1U << hash_bits> filter_{};
  std::array<std::uint16_t, 2048> buckets_{};
  std::array<Trigger, trigger_count + 1> triggers_{};
};

extern const TriggerIndex trigger_index;

}  // namespace jevcore::secrets
