#include "secrets/known_secrets.hpp"

#include "secrets/decision/clues.hpp"
#include "secrets/decision/field.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/rules/table.hpp"
#include "secrets/text/values.hpp"
#include "secrets/text/words.hpp"
#include "secrets/views/base64.hpp"
#include "secrets/views/views.hpp"

#include <cstring>

namespace jevcore::secrets {
namespace {

constexpr std::size_t longest_known = 4096;
constexpr std::size_t shortest_known = 6;
/// From this length, a secret is not part of a longer word by chance.
constexpr std::size_t unmistakable_length = 12;

/// Of the first `shortest_known` bytes.
std::size_t hash_of_beginning(std::string_view text) {
  const char* const bytes = text.data();
  constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
  std::uint32_t head = 0;
  std::uint16_t tail = 0;
  static_assert(sizeof head + sizeof tail == shortest_known);
  std::memcpy(&head, bytes, sizeof head);
  std::memcpy(&tail, bytes + sizeof head, sizeof tail);
  return ((std::uint64_t{tail} << 32U | head) * golden_ratio) >> 32U;
}

/// Long words of the dictionary have endings that a made-up `correcthorse` lacks.
bool is_common_word(std::string_view word) {
  static constexpr WordSet products(
      "postgres rabbitmq keycloak wordpress elasticsearch opensearch cockroachdb healthcheck");
  const auto ends_word = [&](std::string_view ending) { return ends_in(word, ending); };
  return products.has(word) ||
         std::ranges::any_of(
             Cursor::Choices{"ion", "ions", "ment", "ments", "ing", "ity", "ated", "ized", "ator",
                             "ally", "ness", "able", "ive", "nce", "ure", "onal"},
             ends_word);
}

/// Pieces of colour codes, HTML and manual pages, which are all over such a text. Any secret in
/// them is known from the view without decoration.
bool holds_markup(std::string_view text) {
  return std::ranges::any_of(Cursor::Choices{"\x1b[", "</", "<a ", "\">", ".html#", "&nbsp", "&gt",
                                             "&lt", "\\s-1", "\\f[", "\\fI", "\\fR", "\\*(Aq"},
                             [&](std::string_view piece) { return text.contains(piece); });
}

/// Its first string, unless that is a prompt.
std::string_view password_in_code(std::string_view code) {
  const auto quoted = read_quoted(Cursor(code).past([](char c) { return !is_quote(c); }));
  const std::string_view string = quoted ? quoted->content.text() : "";
  return string.contains(' ') && std::ranges::none_of(string, is_digit) ? "" : string;
}

/// `ilovemydog` in a record's field is what someone has chosen. On a config line, such a word is
/// more often a default or a product's name.
bool is_chosen_word(std::string_view word, std::string_view rule) {
  constexpr std::size_t shortest = 8;
  return (rule == field_rule || rule == column_rule) && word.size() >= shortest &&
         std::ranges::all_of(word, [](char c) { return is_lower(c) || c == '_'; });
}

bool is_distinctive(std::string_view secret, std::string_view rule) {
  if (secret.size() < shortest_known || secret.size() > longest_known) {
    return false;
  }
  const bool long_enough = secret.size() >= unmistakable_length;
  switch (shape_of(secret)) {
  case Shape::random:
  case Shape::number:
    return true;
  case Shape::mixed:
    // `sha256` is a term, and `MyRsaKey2024` only holds one.
    return !is_term(secret) ||
           any_word(secret, [](const Word& word) { return !is_term(word.text); });
  case Shape::words:
    return long_enough || is_chosen_word(secret, rule)
               ? !is_common_word(secret) && !is_caption(secret, {})
               : is_made_up(secret);
  case Shape::phrase:
    // `P@ss w0rd` and `June 1984`, but not `step 2` or `<service default>`.
    return !(secret.starts_with('<') && holds_one_of(secret, ">=")) &&
           (long_enough || any_run(secret, is_graphic, [](std::string_view word) {
              return word.size() > 1 && std::ranges::any_of(word, is_digit);
            }));
  case Shape::other:
    break;
  }
  return long_enough;
}

}  // namespace

void KnownSecrets::remember(std::string_view text, const Hit& hit) {
  const std::string_view secret = text.substr(hit.begin, hit.end - hit.begin);
  if (std::ranges::find(data_rules, hit.rule, &Rule::name) != data_rules.end()) {
    return;
  }
  if (!hit.reads_as_code) {
    remember(secret, hit.rule);
  } else if (!holds_markup(secret)) {
    insert(password_in_code(secret), hit.rule);
  }
}

void KnownSecrets::remember(std::string_view secret, std::string_view rule) {
  const bool one_line = !secret.contains('\n');
  if (one_line) {
    for_each_decorated_run(secret, [&](const View& plain) { insert(plain.text(), rule); });
  }
  if (one_line && (!holds_markup(secret) || is_jumble(secret))) {
    insert(secret, rule);
    // The rest of a password's line goes with it: a remark, decoration or the code around it.
    const auto insert_part = [&](std::string_view part) {
      part = trimmed(part, [](char c) { return is_one_of(c, "*_~`+{}.,;\"'"); });
      if (part.size() < secret.size() &&
          (std::ranges::any_of(part, is_digit) || looks_random(part) || is_made_up(part) ||
           !secret.contains(' '))) {
        insert(part, rule);
      }
    };
    insert_part(Cursor(secret).run(is_graphic));
    insert(secret.substr(0, std::min(secret.find(" ("), secret.find(" ;"))), rule);
    const std::string_view field = secret.substr(0, secret.find_first_of(" ;&,\\"));
    insert_part(field.contains('(') ? "" : field);
    if (!field.contains('(') && Cursor(secret, field.size()).at(", ")) {
      insert(field, rule);
    }
    insert_part(password_in_code(secret));
  }
  // The token of `Bearer ...`, a cookie's value or a line of a key may turn up alone. A block of
  // lines also holds their prefixes, whose times and names are shorter than a key's line.
  const std::size_t shortest_part = one_line ? unmistakable_length : 32;
  const auto is_part = [](char c) { return c > ' ' && !is_quote(c) && !is_one_of(c, ":;,=\\"); };
  any_run(secret, is_part, [&](std::string_view part) {
    if (part.size() >= shortest_part && looks_random(part)) {
      insert(part, rule);
    }
    return false;
  });
  // A Kubernetes Secret or a `Basic` header holds in base64 what a log may show as it is.
  if (secret.size() >= shortest_known && secret.size() <= longest_known &&
      std::ranges::all_of(secret, is_base64)) {
    if (const std::string decoded = decode_base64(secret); is_printable(decoded)) {
      remember(decoded.substr(0, decoded.find('\n')), rule);
    }
  }
}

void KnownSecrets::insert(std::string_view secret, std::string_view rule) {
  if (has_overflowed_ || !is_distinctive(secret, rule) || rules_.contains(secret)) {
    return;
  }
  bytes_ += secret.size();
  has_overflowed_ = rules_.size() == most_secrets_ || bytes_ > most_bytes;
  if (has_overflowed_) {
    return;
  }
  rules_.emplace(secret, rule);
  const auto mark = [this](std::string_view known) {
    beginnings_[hash_of_beginning(known) & (beginnings_.size() - 1)] = true;
  };
  // The filter grows with the secrets, so that it stays nearly empty.
  constexpr std::size_t bits_a_secret = 64;
  constexpr std::size_t fewest_bits = 65'536;
  if (beginnings_.size() < rules_.size() * bits_a_secret) {
    beginnings_.assign(std::max(fewest_bits, 4 * beginnings_.size()), false);
    std::ranges::for_each(rules_, mark, &RuleBySecret::value_type::first);
  }
  mark(secret);
}

KnownSecrets::RuleBySecret::const_iterator KnownSecrets::longest_at_start(
    std::string_view text) const {
  // A secret that begins the text sorts just before it, or before the part that they share.
  while (text.size() >= shortest_known) {
    auto nearest = rules_.upper_bound(text);
    if (nearest == rules_.begin()) {
      break;
    }
    --nearest;
    if (text.starts_with(nearest->first)) {
      return nearest;
    }
    text = {text.begin(), std::ranges::mismatch(text, nearest->first).in1};
  }
  return rules_.end();
}

void KnownSecrets::find(std::string_view text, std::vector<Hit>& hits) const {
  for (std::size_t begin = 0; !empty() && begin + shortest_known <= text.size(); ++begin) {
    if (!beginnings_[hash_of_beginning(text.substr(begin)) & (beginnings_.size() - 1)]) {
      continue;
    }
    const auto known = longest_at_start(text.substr(begin));
    if (known == rules_.end()) {
      continue;
    }
    const auto& [secret, rule] = *known;
    const Cursor at(text, begin);
    if (secret.size() >= unmistakable_length ||
        (at.starts_word() && !is_alnum(at.peek(secret.size())))) {
      hits.push_back({begin, begin + secret.size(), rule});
      begin += secret.size() - 1;
    }
  }
}

}  // namespace jevcore::secrets
