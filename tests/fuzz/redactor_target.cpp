// The input is text that would leave; if it is JSON, it is a state as well.

#include "base/text.hpp"
#include "egress/list_redactor.hpp"
#include "egress/redactor.hpp"
#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "secrets/scanner.hpp"

#include <algorithm>

namespace jevcore::fuzz {
namespace {

/// A key may be all digits, and so arrive as a JSON number.
constexpr std::string_view digit_key = "1111122222";

const std::vector<std::string>& both_keys() {
  static const std::vector<std::string> keys{std::string(configured_key), std::string(digit_key)};
  return keys;
}

void require_no_key(std::string_view text) {
  require_fit_to_show(text);
  require(!text.contains(digit_key), "a key of digits never survives");
}

void require_no_key_within(const Json& value) {
  if (!value.is_structured()) {
    require_no_key(value.is_string() ? text_of(value) : dump(value));
    return;
  }
  for (const auto& entry : value.items()) {
    require_no_key(entry.key());
    require_no_key_within(entry.value());
  }
}

/// The text with a marker in place of each hit, as the manual describes it.
std::string with_markers(std::string_view text, const std::vector<secrets::Hit>& hits) {
  std::string marked;
  std::map<std::string_view, std::size_t> numbers;
  std::size_t done = 0;
  for (const auto& [begin, end, rule, reads_as_code] : hits) {
    require(done <= begin && begin < end && end <= text.size(), "hits are in order and disjoint");
    require(starts_character(text[begin]) && (end == text.size() || starts_character(text[end])),
            "a hit cuts no character");
    require(!rule.empty(), "a hit names its rule");
    const auto number =
        numbers.emplace(Span{begin, end}.of(text), numbers.size() + 1).first->second;
    marked += fmt::format("{}[redacted:{}#{}]", Span{done, begin}.of(text), rule, number);
    done = end;
  }
  return marked.append(text.substr(done));
}

/// Whether a configured key, or a part of a hit, stands outside the hits.
bool holds_repeat(std::string_view text, const std::vector<secrets::Hit>& hits) {
  egress::SecretFinder finder(both_keys());
  const auto all = finder.complete(text, finder.recognise_text(text).value());
  return !std::ranges::equal(all, hits, [](const secrets::Hit& a, const secrets::Hit& b) {
    return a.begin == b.begin && a.end == b.end;
  });
}

void check_text(std::string_view text) {
  const auto hits = secrets::scan(text);
  if (!hits) {
    throw std::logic_error("the matcher failed");
  }
  const std::string expected = with_markers(text, *hits);
  egress::Redactor redactor(both_keys());
  const auto cleared = redactor.text(text).value();
  require_no_key(cleared.view());
  require(cleared.view() == expected || holds_repeat(text, *hits),
          "hits become markers, numbered by value, and all else stays");
  require(redactor.counts().empty() == (cleared.view() == text), "every change is counted");
  require(redactor.label(text).has_value() == redactor.counts().empty(),
          "exactly the labels that hold a secret are refused");
}

/// The lines of a text, sent as a list, hold no key and come back one for one.
void check_list(std::string_view text) {
  egress::Redactor redactor(both_keys());
  egress::ListRedactor list(redactor);
  Dice dice(text);
  const auto lines = split(text, "\n");
  for (const std::string_view line : lines) {
    list.add(std::string(line));
    if (dice.below(4) == 0) {
      list.flush();
    }
  }
  list.flush();
  std::size_t count = 0;
  for (auto entry = list.take_text(); entry; entry = list.take_text(), ++count) {
    const std::string_view sent = entry->value().view();
    require_no_key(sent);
    require(is_utf8(sent), "no character of a line is cut");
    require(sent.contains("[redacted:") || sent == lines.at(count),
            "a line without a marker is unchanged");
  }
  require(count == lines.size(), "every line comes back");
}

/// No text around a token, however broken, hides it from the scanner.
void check_planted_token(std::string_view text) {
  constexpr std::string_view alphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  Dice dice(text);
  std::string body = "a7Q";
  while (body.size() < 36) {
    body += alphabet[dice.below(alphabet.size())];
  }
  std::size_t at = dice.below(text.size() + 1);
  while (at < text.size() && !starts_character(text[at])) {
    ++at;
  }
  const auto planted = fmt::format("{} gh{}_{} {}", text.substr(0, at), 'p', body, text.substr(at));
  const auto cleared = egress::Redactor(both_keys()).text(planted).value();
  require(!cleared.view().contains(body.substr(0, 12)) && !cleared.view().contains(body.substr(24)),
          "a planted token is removed whole");
}

/// No text before or after a config line hides the password on it.
void check_planted_password(std::string_view text) {
  const std::string password = fmt::format("I love {} dogs.", Dice(text).below(1000));
  const auto planted = fmt::format("{0}\n\npassword: {1}\n{0}", text, password);
  const auto cleared = egress::Redactor(both_keys()).text(planted).value();
  require(text.contains(" dogs.") || !cleared.view().contains(" dogs."),
          "a labelled password is removed whole");
}

void require_same_shape(const Json& cleared, const Json& original) {
  if (cleared.is_string() && text_of(cleared).contains("[redacted:")) {
    return;
  }
  require(cleared.type() == original.type() && cleared.size() == original.size() &&
              (cleared.is_structured() || cleared == original),
          "a value without a marker is unchanged");
  if (cleared.is_structured()) {
    auto counterpart = original.begin();
    for (const Json& held : cleared) {
      require_same_shape(held, *counterpart++);
    }
  }
}

void check_value(const Json& original) {
  egress::Redactor redactor(both_keys());
  const auto outcome = redactor.value(original);
  if (!outcome) {
    require(dump(original).contains("[redacted:"), "only a marker in the input can refuse a state");
    return;
  }
  const egress::Cleared& cleared = *outcome;
  require(cleared.size() == count_characters(cleared.json()), "its size is what a cap counts");
  require(!redactor.counts().empty() || cleared.json() == dump(original),
          "a state without secrets goes as it came");
  const auto sent = parse_json(cleared.json());
  require(sent.has_value(), "a redacted state is JSON, without a repeated key");
  require_no_key_within(*sent);
  require_same_shape(*sent, original);
  require_no_key(egress::ClearedText::flattened(cleared).view());
}

}  // namespace

void fuzz_redactor(std::string_view input) {
  // What is quoted, such as a header, may be any bytes. All else was checked on its way in.
  const std::string text = to_valid_utf8(input);
  if (text != input) {
    require_fit_to_quote(egress::quotable(input, both_keys()));
  }
  check_text(text);
  check_list(text);
  check_planted_token(text);
  check_planted_password(text);
  if (const auto state = parse_json(text)) {
    check_value(*state);
  }
}

}  // namespace jevcore::fuzz
