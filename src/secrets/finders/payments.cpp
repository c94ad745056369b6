// Numbers that are known by their own check digits, and those that are known by their names.

#include "secrets/decision/languages.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/finders/shared.hpp"
#include "secrets/text/byte_blocks.hpp"

namespace jevcore::secrets {
namespace {

/// The cards whose first four digits are from `first` to `last`, and how many digits they have.
struct Issuer {
  std::string_view first;
  std::string_view last;
  std::size_t shortest;
  std::size_t longest;
};

constexpr std::size_t shortest_card = 13;
constexpr std::size_t longest_card = 19;
constexpr auto issuers = std::to_array<Issuer>({
    {"2200", "2204", 16, 19},  // Mir
    {"2221", "2720", 16, 16},  // Mastercard
    {"3000", "3059", 14, 14},  // Diners Club
    {"3400", "3499", 15, 15},  // American Express
    {"3528", "3589", 16, 16},  // JCB
    {"3600", "3699", 14, 16},  // Diners Club
    {"3700", "3799", 15, 15},  // American Express
    {"3800", "3999", 14, 16},  // Diners Club
    {"4000", "4999", 13, 13},  // Visa
    {"4000", "5899", 16, 16},  // Visa, Mastercard and Maestro
    {"4000", "4999", 19, 19},  // Visa
    {"6000", "6799", 16, 19},  // Discover, UnionPay, RuPay and Maestro
    {"8100", "8299", 16, 16},  // UnionPay and RuPay
    {"8600", "8600", 16, 16},  // Uzcard
    {"9704", "9704", 16, 19},  // Napas
    {"9792", "9792", 16, 16},  // Troy
    {"9860", "9860", 16, 16},  // Humo
});

bool is_card_number(std::string_view digits) {
  int luhn_sum = 0;
  for (std::size_t place = 0; place < digits.size(); ++place) {
    const int value = (digits[digits.size() - 1 - place] - '0') * (place % 2 == 0 ? 1 : 2);
    luhn_sum += value / 10 + value % 10;
  }
  return luhn_sum % 10 == 0 && std::ranges::any_of(issuers, [&](const Issuer& issuer) {
           return digits.size() >= issuer.shortest && digits.size() <= issuer.longest &&
                  digits.substr(0, 4) >= issuer.first && digits.substr(0, 4) <= issuer.last;
         });
}

Cursor past_group_gap(Cursor at) {
  return at.past_any({" - ", " – ", "ー", "  ", " ", "-", ".", "/", "\u00a0", "\u202f", "\u2009",
                      "\u3000", "–", "‑", "－", "+", "_", "%20"});
}

/// Past a line break, and the mark of a quoted mail after it.
Cursor past_wrap(Cursor at) {
  return at.past_break().past_any({"> "});
}

/// Whether several groups of one size stand on the sides of `card`, some with letters, as in a
/// dump. One alone may be a room or an invoice.
bool is_in_hex_dump(Excerpt card) {
  constexpr std::size_t most_groups = 8;
  const std::size_t step = card.begin.run(is_digit).size() + 1;
  int groups = 0;
  int lettered = 0;
  for (auto [at, backwards] : {std::pair{card.begin - step, true}, {card.end + 1, false}}) {
    for (std::size_t count = 0; count < most_groups && at != card.begin; ++count) {
      const std::string_view group = at.run(is_hex, step);
      if (group.size() != step - 1 || std::ranges::none_of(group, is_digit)) {
        break;
      }
      ++groups;
      lettered += std::ranges::any_of(group, is_letter) ? 1 : 0;
      if (at.offset() == 0) {
        break;
      }
      at = backwards ? at - step : at + step;
    }
  }
  return card.size() > step && lettered > 0 && groups + lettered > 3;
}

/// Whether `card` is only a stretch of a line of like numbers, or of a UUID. A real one may stand
/// beside a telephone number, a date and a code.
bool is_amid_numbers(Excerpt card) {
  const Cursor gap = card.begin.past(is_digit);
  if (!gap.at_one_of(" -") || gap == card.end) {
    return false;
  }
  const std::size_t second = past_group_gap(gap).run(is_digit).size();
  const bool usual = gap - card.begin == 4 && (second == 4 || second == 6);
  const auto is_gap = [&](char c) { return c == gap.peek(); };
  int room = usual ? 5 : 2;
  const auto count = [&](Excerpt group) {
    return group.size() >= 4 && group.size() <= (gap.at('-') ? 12U : 5U) &&
           std::ranges::any_of(group.text(), is_digit) && --room > 0;
  };
  for (Excerpt group = card; is_gap(group.begin.previous());) {
    group.end = group.begin.back_over(is_gap, 2);
    group.begin = group.end.back_over(is_hex, longest_card);
    if (!count(group)) {
      break;
    }
  }
  for (Excerpt group = card; is_gap(group.end.peek());) {
    group.begin = group.end.past(is_gap, 2);
    group.end = group.begin.past(is_hex, longest_card);
    if (!count(group)) {
      break;
    }
  }
  return room <= 0;
}

/// Whether a card may begin at `at`. After other letters, digits are those of an id or a hash.
bool may_begin_card(Cursor at) {
  static constexpr WordSet titles("card cc pan visa mastercard amex no nr number");
  // A magnetic stripe's first track begins with `%B`.
  return at.starts_word() || at.follows("%B") ||
         titles.has(at.back_over(is_alnum, longest_keyword).until(at));
}

/// A comma more often parts cells, so it counts only after a lone zero. A fraction has no groups.
bool begins_fraction(Cursor at) {
  const bool marked = (at.follows(".") && is_digit(at.previous(2))) ||
                      (at.follows("0,") && (at - 2).follows_one_of(" \t;\"-"));
  const bool grouped = (at + 4).at_one_of(" -") && (at + 5).run(is_digit, 5).size() == 4;
  return marked && !grouped;
}

/// The longest card number that begins at `begin`, in one piece or in groups.
std::optional<Excerpt> card_at(Cursor begin) {
  constexpr std::size_t shortest_group = 3;
  if (begin.at_one_of("017") || !may_begin_card(begin) || begins_fraction(begin)) {
    return std::nullopt;
  }
  std::optional<Excerpt> card;
  std::string digits;
  for (Cursor at = begin; digits.size() < longest_card;) {
    const std::string_view group = at.run(is_digit, longest_card + 1);
    const Cursor end = at + group.size();
    if (group.empty() || is_alnum(end.peek())) {
      break;
    }
    digits += group;
    // Spreadsheets write whole numbers with `.0`.
    const bool fraction = end.at('.') && is_digit(end.past_any({".0", "."}).peek());
    // Points and slashes part groups of four, or else they are those of decimals and fractions. Two
    // numbers side by side often have as many digits as the shortest cards.
    const std::size_t points =
        std::ranges::count_if(begin.until(end), [](char c) { return is_one_of(c, "./"); });
    const bool grouped =
        (points == 0 || points == (digits.size() - 1) / 4) &&
        (digits.size() > shortest_card + 1 || at == begin || begin.run(is_digit).size() == 4);
    // A German or Austrian mobile's number has as many digits as the oldest Visa cards.
    const std::size_t shortest = shortest_card + (begin.follows("+") ? 1 : 0);
    if (digits.size() >= shortest && grouped && !fraction && is_card_number(digits)) {
      card = {begin, end};
    }
    // A mail may be wrapped within a card's number, but a column of numbers is no card.
    const bool wrapped = end.at_break() && !begin.until(end).contains('\n') && group.size() == 4 &&
                         std::ranges::any_of(begin.line_before(), is_any_letter);
    at = wrapped ? past_wrap(end) : past_group_gap(end);
    if (group.size() < shortest_group || at == end) {
      break;
    }
  }
  return card && is_in_hex_dump(*card) ? std::nullopt : card;
}

/// Whether another card follows, with at most a date and a code between them.
bool precedes_card(Cursor at) {
  for (int number = 0; number < 3; ++number) {
    at = at.past_blanks();
    if (card_at(at)) {
      return true;
    }
    at = at.past(is_digit, 4);
  }
  return false;
}

/// The length of a country's IBANs, or 0.
std::size_t iban_length(Cursor country) {
  constexpr std::size_t shortest = 15;
  // Each entry is one character longer than the last.
  std::string_view countries =
      "NO|BE||DK FI FK FO GL NL SD|MK SI|AT BA EE KZ LT LU MN XK|CH HR LI LV|"
      "BG BH CR DE GB GE IE ME RS VA|AE GI IL IQ OM SO TL|AD CZ ES MD PK RO SA SE SK TN VG|"
      "AO LY MZ PT ST|DZ IR IS TR|BI CM DJ FR GR IT MC MR SM|"
      "AL AZ BY CI CY DO GT HN HU LB MA NI PL SN SV|BR EG PS QA UA|JO KW MU YE|MT SC|LC|RU";
  for (std::size_t length = shortest; !countries.empty(); ++length) {
    for (std::string_view codes = take_entry(countries); !codes.empty();) {
      if (equals_any_case(take_entry(codes, ' '), country.ahead(2))) {
        return length;
      }
    }
  }
  return 0;
}

std::optional<Excerpt> iban_at(Cursor begin) {
  constexpr int modulus = 97;
  const std::size_t length =
      (begin.starts_word() || begin.follows("IBAN")) && is_digit(begin.peek(3)) ? iban_length(begin)
                                                                                : 0;
  std::string characters;
  Cursor end = begin;
  while (characters.size() < length) {
    // A mail may be wrapped within it, but a list of names is no IBAN.
    const bool wraps = is_upper(begin.peek()) && !begin.until(end).contains('\n');
    const Cursor next = wraps ? past_wrap(past_group_gap(end)) : past_group_gap(end);
    // Constants in code begin like an IBAN, as `NL80211_CMD` does.
    if (!is_alnum(next.peek()) || end.at('_')) {
      break;
    }
    end = next + 1;
    characters += to_lower(end.previous());
  }
  if (length == 0 || characters.size() < length || is_alnum(end.peek())) {
    return std::nullopt;
  }
  std::ranges::rotate(characters, characters.begin() + 4);
  int remainder = 0;
  for (const char c : characters) {
    remainder = (is_digit(c) ? remainder * 10 + c - '0' : remainder * 100 + c - 'a' + 10) % modulus;
  }
  return remainder == 1 ? std::optional(Excerpt{begin, end}) : std::nullopt;
}

/// Where four digits in a row begin, in the first block of `text`.
unsigned digit_groups_in(std::string_view text) {
  const unsigned digits = bits_of(digits_in(block_at(text, 0))) |
                          unsigned{bits_of(digits_in(block_at(text, block_length)))}
                              << block_length;
  return digits & digits >> 1U & digits >> 2U & digits >> 3U;
}

/// Where two letters and two digits begin, perhaps with a space between, in the first block of
/// `text`.
unsigned iban_starts_in(std::string_view text) {
  const Block first = block_at(text, 0);
  const Block third = block_at(text, 2);
  return bits_of(letters_in(first) & letters_in(block_at(text, 1)) &
                 (digits_in(third) | ((third == ' ') & between(first, 'A', 'Z'))) &
                 digits_in(block_at(text, 3)));
}

}  // namespace

[[gnu::flatten]] void find_payment_numbers(Search& search, const Rule& card, const Rule& iban) {
  // Both have four digits in a row, and an IBAN has them this soon after its country.
  constexpr std::size_t longest_bank_code = 24;
  constexpr std::size_t longest_gap = 5;

  const Cursor end(search.text(), search.text().size());
  Cursor searched(search.text());
  std::optional<Cursor> card_end;
  const auto next_group = [&](Cursor from) {
    return first_marked(from, end, [](std::string_view rest) { return digit_groups_in(rest); });
  };
  for (Cursor at = next_group(searched); at < end;) {
    const Excerpt digits{at, at.past(is_digit)};
    for (searched = std::max(searched, at - longest_bank_code);
         (searched = first_marked(searched, at, iban_starts_in)) < at; ++searched) {
      search.add(iban, iban_at(searched));
    }
    // Most numbers are short, and stand alone.
    if (digits.size() >= shortest_card ||
        std::ranges::any_of(digits.end.ahead(longest_gap + 1), is_digit)) {
      const auto found = card_at(digits.begin.past_escape_tail());
      const bool follows_card =
          card_end && at <= *card_end + std::string_view(" 1227 1234 ").size();
      if (found && (follows_card || !is_amid_numbers(*found) || precedes_card(found->end))) {
        card_end = std::max(card_end.value_or(at), search.add(card, found));
      }
    }
    at = next_group(digits.end);
  }
}

Cursor find_named_number(Search& search, const Rule& rule, const Label& label) {
  static constexpr WordSet fillers("number no nr num code");
  constexpr std::size_t longest_link = 32;
  if (label.secrecy != Secrecy::number) {
    return nothing_read;
  }
  Cursor begin = label.closed;
  for (const Cursor limit = begin + longest_link; begin < limit && !is_digit(begin.peek());) {
    const std::string_view word = begin.run(is_letter, longest_keyword);
    if (begin.at_break() || begin.at_any({",", ";", "&#", "。", "，"}) ||
        (!word.empty() && !fillers.has(word) && !linking_words.has(word))) {
      break;
    }
    begin = begin + std::max<std::size_t>(word.size(), 1);
  }
  // Groups of digits and capitals, as in `219 09 9999` and `QQ 12 34 56 C`.
  const auto is_part = [](char c) { return is_digit(c) || is_upper(c); };
  Cursor end = begin;
  for (Cursor at = begin; at - begin < longest_link; at = end.past_any({" ", "-", ".", "/"})) {
    const Cursor group_end = at.past(is_part, longest_link);
    const bool word = at > begin && at.run(is_upper, 2).size() == 2 && at.follows(" ");
    if (group_end == at || is_alnum(group_end.peek()) || word) {
      break;
    }
    end = group_end;
  }
  // A circuit board's `Pin(150 900 "1")` has coordinates.
  const bool coordinates =
      label.closed.at_one_of("([") && end.at(' ') && begin.until(end).contains(' ');
  return !coordinates && is_personal_number(begin.until(end), label.name)
             ? search.add(rule, Excerpt{begin, end})
             : nothing_read;
}

}  // namespace jevcore::secrets
