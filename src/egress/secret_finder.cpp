#include "egress/secret_finder.hpp"

#include "base/text.hpp"
#include "base/windowing.hpp"
#include "secrets/decision/vocabulary.hpp"
#include "secrets/views/base64.hpp"
#include "secrets/views/views.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace jevcore::egress {
namespace {

using secrets::Field;
using secrets::Hit;
using secrets::Secrecy;

constexpr std::size_t most_noted = 65'536;
constexpr std::size_t most_plain_keys = 256;
constexpr std::size_t longest_plain_key = 128;

std::unexpected<Error> search_failed() {
  return fail("the search for secrets failed on this input");
}

Hits merged(Hits hits) {
  std::ranges::stable_sort(hits, {}, &Hit::begin);
  Hits disjoint;
  for (const Hit& hit : hits) {
    if (!disjoint.empty() && hit.begin < disjoint.back().end) {
      disjoint.back().end = std::max(disjoint.back().end, hit.end);
    } else {
      disjoint.push_back(hit);
    }
  }
  return disjoint;
}

void note(HitsByAddress& found, const void* address, const Hits& hits) {
  if (!hits.empty()) {
    Hits& noted = found[address];
    noted.insert(noted.end(), hits.begin(), hits.end());
  }
}

/// For a name that stands beside its value. Someone wrote it as a secret's name, so even `token`
/// counts as a strong one.
std::optional<Field> field_named_by_neighbour(std::string_view name) {
  const Secrecy secrecy = secrets::field_secrecy(name);
  if (secrecy == Secrecy::none) {
    return std::nullopt;
  }
  const bool strengthened = secrecy == Secrecy::token && !secrets::ends_in(name, "pass");
  return Field(name, strengthened ? Secrecy::credential : secrecy);
}

/// {"name": "DB_PASSWORD", "value": ...}, as in container specs and captured headers.
std::optional<Field> field_of_pair(const Json& object) {
  for (const auto& [key, held] : members_of(object)) {
    const auto ends_key = [&key](std::string_view word) { return secrets::ends_in(key, word); };
    if (held.is_string() && std::ranges::any_of(secrets::entry_names, ends_key)) {
      if (const auto field = field_named_by_neighbour(text_of(held))) {
        return field;
      }
    }
  }
  return std::nullopt;
}

/// The field of a member that is a secret because of the other members of its object.
std::optional<Field> field_by_neighbours(const Json& object, std::string_view key) {
  static constexpr std::array<std::string_view, 7> private_parts{"d",  "p",  "q", "k",
                                                                 "dp", "dq", "qi"};
  // Looking through a wide object for each of its members would take quadratic time.
  constexpr std::size_t widest_pair = 32;
  // An answer of several words tells how to change a password, and one word gives it.
  if (object.size() <= widest_pair &&
      (secrets::ends_in(key, "value") || key == "default" ||
       (key == "answer" &&
        std::ranges::all_of(text_member(object, "answer"), secrets::is_graphic)))) {
    return field_of_pair(object);
  }
  if ((key == "data" || key == "stringData") && text_member(object, "kind") == "Secret") {
    return Field::secret_data();
  }
  if (std::ranges::find(private_parts, key) != private_parts.end() &&
      member(object, "kty") != nullptr) {
    return Field(key, Secrecy::credential);
  }
  return std::nullopt;
}

/// ["--password", ...] in a command's arguments, or ["Authorization", ...] among headers.
std::optional<Field> field_by_previous(const Json& array, std::size_t index) {
  if (index == 0 || !array[index - 1].is_string() || !array[index].is_string() ||
      text_of(array[index]).starts_with('-')) {
    return std::nullopt;
  }
  const std::string_view name = text_of(array[index - 1]);
  // A pair of plain words, such as ["password", "email"], is more likely a list of fields.
  const bool named =
      name.starts_with("--") ||
      (array.size() == 2 && std::ranges::any_of(text_of(array[1]), secrets::is_digit));
  return named && name.find_first_of(" =") == std::string_view::npos
             ? field_named_by_neighbour(name)
             : std::nullopt;
}

/// The fields of a table that is an array of rows, whose first row holds the titles. It is empty if
/// `array` is no such table, or has no secret's name among its titles.
std::vector<Field> columns_of(const Json& array) {
  if (array.size() < 2 || !array.front().is_array()) {
    return {};
  }
  std::vector<Field> columns;
  for (const Json& title : array.front()) {
    if (!title.is_string()) {
      return {};
    }
    columns.push_back(Field().member(text_of(title)));
  }
  // Headers come as pairs with the name first: [["Authorization", ...], ["Accept", ...]].
  const bool pairs = columns.size() == 2 && columns.front().is_suspect();
  return !pairs && std::ranges::any_of(columns, &Field::is_suspect) ? columns
                                                                    : std::vector<Field>{};
}

}  // namespace

const Json* line_held_by(const Json& entry) {
  static constexpr std::array<std::string_view, 6> names{"log",     "line",    "text",
                                                         "content", "message", "msg"};
  if (!entry.is_object()) {
    return entry.is_string() ? &entry : nullptr;
  }
  for (const auto& [key, held] : members_of(entry)) {
    if (held.is_string() && std::ranges::find(names, key) != names.end()) {
      // A string of several lines is a text of its own.
      const std::string_view text = text_of(held);
      return text.find('\n') >= text.size() - 1 ? &held : nullptr;
    }
  }
  return nullptr;
}

Result<void> SecretFinder::require_room() const {
  if (known_.has_overflowed()) {
    return fail(
        "the input holds more than {} different secrets, or {} MB of them, too many to remove "
        "their repeats; split it, or leave out the fields that hold them",
        known_.most_secrets(), secrets::KnownSecrets::most_bytes / 1'000'000);
  }
  return {};
}

Result<Hits> SecretFinder::recognise_alone(std::string_view text) {
  // A shorter text is scanned about as fast as it is looked up.
  constexpr std::size_t shortest_noted = 200;
  const bool is_noted = text.size() >= shortest_noted;
  const std::size_t hash = is_noted ? std::hash<std::string_view>()(text) : 0;
  auto hits = is_noted && clean_texts_.contains(hash) ? Hits{} : secrets::scan(text);
  if (!hits) {
    return search_failed();
  }
  if (is_noted && hits->empty() && clean_texts_.size() < most_noted) {
    clean_texts_.insert(hash);
  }
  for (const Hit& hit : *hits) {
    known_.remember(text, hit);
  }
  JEV_CHECK(require_room());
  return std::move(*hits);
}

Result<Hits> SecretFinder::recognise_text(std::string_view text) {
  JEV_TRY(hits, recognise_alone(text));
  std::ranges::copy(follow_open_key(text), std::back_inserter(hits));
  return std::move(hits);
}

Result<std::vector<secrets::LineScanner::LineHit>> SecretFinder::recognise_lines(
    secrets::LineScanner& lines) {
  auto hits = lines.scan();
  if (!hits) {
    return search_failed();
  }
  for (const auto& [line, hit] : *hits) {
    known_.remember(lines.line(line), hit);
  }
  JEV_CHECK(require_room());
  return std::move(*hits);
}

Result<HitsByAddress> SecretFinder::recognise(const Json& value) {
  HitsByAddress found;
  JEV_CHECK(visit(value, Field(), found));
  JEV_CHECK(require_room());
  return found;
}

void SecretFinder::judge_field(const Json& value, const Field& field, HitsByAddress& found) {
  // Null, true and false say only whether there is a secret, which a judgment may need.
  if (!field.is_suspect() || value.is_null() || value.is_boolean() || value.is_structured()) {
    return;
  }
  const std::string text = value.is_string() ? text_of(value) : dump(value);
  if (field.is_secret(text)) {
    known_.remember(text, secrets::field_rule);
    note(found, &value, {{0, text.size(), secrets::field_rule}});
  }
}

Result<void> SecretFinder::visit(const Json& value, const Field& field, HitsByAddress& found) {
  if (value.is_object()) {
    return visit_object(value, field, found);
  }
  if (value.is_array()) {
    return visit_array(value, field, found);
  }
  judge_field(value, field, found);
  if (value.is_string()) {
    JEV_TRY(hits, recognise_text(text_of(value)));
    note(found, &value, hits);
  } else if (!value.is_null() && !value.is_boolean()) {
    // A card's number may come as a number.
    JEV_TRY(hits, recognise_alone(dump(value)));
    note(found, &value, hits);
  }
  return {};
}

Result<void> SecretFinder::visit_object(const Json& object, const Field& field,
                                        HitsByAddress& found) {
  for (const auto& [key, held] : members_of(object)) {
    Field own;
    if (field.is_suspect() || !plain_keys_.contains(key)) {
      JEV_TRY(hits, recognise_alone(key));
      if (field.has_secret_key(key)) {
        hits.push_back({0, key.size(), secrets::field_rule});
      }
      note(found, &key, hits);
      own = field.member(key);
      if (hits.empty() && !own.is_suspect() && key.size() <= longest_plain_key &&
          plain_keys_.size() < most_plain_keys) {
        plain_keys_.insert(key);
      }
    }
    JEV_CHECK(visit(held, field_by_neighbours(object, key).value_or(own), found));
  }
  return {};
}

Result<void> SecretFinder::visit_array(const Json& array, const Field& field,
                                       HitsByAddress& found) {
  // The strings of an array may be the lines of a text.
  secrets::LineScanner lines;
  std::vector<const Json*> strings;
  const std::vector<Field> columns = columns_of(array);
  for (std::size_t index = 0; index < array.size(); ++index) {
    const Json& element = array[index];
    if (index > 0 && element.is_array() && element.size() == columns.size()) {
      for (std::size_t column = 0; column < columns.size(); ++column) {
        judge_field(element[column], columns[column], found);
      }
    }
    if (const Json* line = line_held_by(element)) {
      lines.add(text_of(*line));
      strings.push_back(line);
    }
    if (!element.is_string()) {
      JEV_CHECK(visit(element, field, found));
      continue;
    }
    const Field own = index == 1 && array.size() == 2 ? field.second_of_pair() : field;
    judge_field(element, field_by_previous(array, index).value_or(own), found);
    note(found, &element, follow_open_key(text_of(element)));
  }
  JEV_TRY(hits, recognise_lines(lines));
  for (const auto& [line, hit] : hits) {
    found[strings[line]].push_back(hit);
  }
  return {};
}

void SecretFinder::find_known(std::string_view text, Hits& hits) const {
  for (const std::string& key : keys_) {
    for (auto at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
      hits.push_back({.begin = at, .end = at + key.size(), .rule = "configured-key"});
    }
  }
  known_.find(text, hits);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): it is added to, and given back.
Hits SecretFinder::complete(std::string_view text, Hits recognised) const {
  if (!keys_.empty() || !known_.empty()) {
    find_known(text, recognised);
    secrets::for_each_encoded_text(text, [&](secrets::Excerpt run, std::string_view decoded) {
      Hits within;
      find_known(decoded, within);
      if (!within.empty()) {
        recognised.push_back({run.begin.offset(), run.end.offset(), secrets::encoded_rule});
      }
    });
    secrets::for_each_decorated_run(text, [&](const secrets::View& plain) {
      Hits within;
      find_known(plain.text(), within);
      for (const Hit& hit : within) {
        const auto [begin, end] = plain.origin_of({hit.begin, hit.end});
        recognised.push_back({begin, end, hit.rule});
      }
    });
  }
  if (recognised.size() > 1) {
    recognised = merged(std::move(recognised));
  }
  return recognised;
}

}  // namespace jevcore::egress
