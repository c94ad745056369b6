#include "egress/redactor.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace jevcore::egress {
namespace {

using secrets::Hit;

std::vector<Hit> merged(std::vector<Hit> hits) {
  std::ranges::stable_sort(hits, {}, &Hit::begin);
  std::vector<Hit> disjoint;
  for (const Hit& hit : hits) {
    if (!disjoint.empty() && hit.begin < disjoint.back().end) {
      disjoint.back().end = std::max(disjoint.back().end, hit.end);
    } else {
      disjoint.push_back(hit);
    }
  }
  return disjoint;
}

/// Null, true, false and "" say only whether there is a secret, which a judgment may need.
bool can_be_secret(const Json& value) {
  return value.is_string() ? !text_of(value).empty() : !value.is_boolean() && !value.empty();
}

/// {"name": "DB_PASSWORD", "value": ...}, as in container specs and captured headers.
bool names_a_secret_value(const Json& object) {
  return std::ranges::any_of(members_of(object), [](const auto& entry) {
    const std::string key = ascii_lower(entry.first);
    return (key.ends_with("name") || key.ends_with("key")) && entry.second.is_string() &&
           secrets::is_secret_name(text_of(entry.second));
  });
}

/// ["--password", ...] in a command's arguments, or ["Authorization", ...] among headers.
bool names_next_element(const Json& array, std::size_t index) {
  if (!array[index].is_string() || !array[index + 1].is_string() ||
      text_of(array[index + 1]).starts_with('-')) {
    return false;
  }
  const std::string_view name = text_of(array[index]);
  if (name.contains(' ')) {
    return false;
  }
  if (name.starts_with("--")) {
    return name.find('=') == std::string_view::npos && secrets::is_secret_name(name.substr(2));
  }
  // A pair of plain words, such as ["password", "email"], is more likely a list of fields.
  return array.size() == 2 && secrets::is_secret_name(name) &&
         text_of(array[1]).find_first_of("0123456789") != std::string::npos;
}

}  // namespace

Result<std::vector<Hit>> Redactor::find(std::string_view original,
                                        const std::vector<Hit>& known) const {
  auto hits = secrets::scan(original);
  if (!hits) {
    return fail("the search for secrets failed on this input");
  }
  const std::size_t by_shape = hits->size();
  hits->insert(hits->end(), known.begin(), known.end());
  for (const std::string& key : keys_) {
    for (auto at = original.find(key); at != std::string_view::npos;
         at = original.find(key, at + 1)) {
      hits->push_back({.begin = at, .end = at + key.size(), .rule = "configured-key"});
    }
  }
  return hits->size() == by_shape ? std::move(*hits) : merged(std::move(*hits));
}

std::string Redactor::marker(std::string_view rule, std::string_view secret) {
  ++counts_[std::string(rule)];
  hid_syntax_ = hid_syntax_ || secret.find_first_of(" \t\r\n;&|<>()$`\\'\"") != std::string::npos;
  const auto number = numbers_.emplace(secret, numbers_.size() + 1).first->second;
  return fmt::format("[redacted:{}#{}]", rule, number);
}

Result<ClearedText> Redactor::text(std::string_view original) {
  JEV_TRY(hits, find(original, open_key_.follow(original)));
  ClearedText cleared;
  std::size_t done = 0;
  for (const Hit& hit : hits) {
    const auto secret = Span{hit.begin, hit.end}.of(original);
    cleared.add(Span{done, hit.begin}.of(original));
    cleared.add_in_place_of(marker(hit.rule, secret), secret);
    done = hit.end;
  }
  cleared.add(original.substr(done));
  return cleared;
}

Result<ClearedText> Redactor::json_text(const Json& original) {
  JEV_TRY(redacted, value(original));
  ClearedText cleared;
  cleared.add(redacted.json());
  return cleared;
}

Result<Cleared> Redactor::string(std::string_view original) {
  std::string json;
  JEV_CHECK(write_string(original, json));
  return Cleared(std::move(json));
}

Result<Cleared> Redactor::value(const Json& original) {
  std::string json;
  JEV_CHECK(write_value(original, false, json));
  return Cleared(std::move(json));
}

Result<Cleared> Redactor::label(std::string_view original) const {
  JEV_TRY(hits, find(original));
  if (!hits.empty()) {
    return fail("a question id or option label holds a secret ({}); give it a plain name",
                hits.front().rule);
  }
  return Cleared::string(original);
}

Result<void> Redactor::write_string(std::string_view original, std::string& json) {
  JEV_TRY(hits, find(original, open_key_.follow(original)));
  write_replaced(original, hits, json);
  return {};
}

void Redactor::write_replaced(std::string_view original, const std::vector<Hit>& hits,
                              std::string& json) {
  json += '"';
  std::size_t done = 0;
  for (const Hit& hit : hits) {
    write_escaped(Span{done, hit.begin}.of(original), json);
    json += marker(hit.rule, Span{hit.begin, hit.end}.of(original));
    done = hit.end;
  }
  write_escaped(original.substr(done), json);
  json += '"';
}

Result<void> Redactor::write_value(const Json& original, bool is_secret, std::string& json) {
  if (is_secret && can_be_secret(original)) {
    json += json_string(
        marker("secret-field", original.is_string() ? text_of(original) : dump(original)));
    return {};
  }
  if (original.is_string()) {
    return write_string(text_of(original), json);
  }
  if (original.is_object()) {
    return write_object(original, json);
  }
  if (original.is_array()) {
    return write_array(original, json);
  }
  // A configured key may be all digits.
  const std::string written = dump(original);
  if (std::ranges::any_of(keys_, [&](const auto& key) { return written.contains(key); })) {
    return write_string(written, json);
  }
  json += written;
  return {};
}

Result<void> Redactor::write_object(const Json& original, std::string& json) {
  std::set<std::string> marked_keys;
  json += '{';
  for (const auto& [key, held] : members_of(original)) {
    json += json.back() == '{' ? "" : ",";
    const std::size_t key_start = json.size();
    JEV_TRY(hits, find(key));
    write_replaced(key, hits, json);
    // A key may already hold the very marker that another one gets.
    if (const auto written = std::string_view(json).substr(key_start);
        written.contains("[redacted:") && !marked_keys.emplace(written).second) {
      return fail("two keys of an object are the same once redacted; rename one");
    }
    json += ':';
    const bool is_paired = (key == "value" || key.ends_with("Value")) && original.size() <= 8 &&
                           names_a_secret_value(original);
    JEV_CHECK(write_value(held, is_paired || secrets::is_secret_name(key), json));
  }
  json += '}';
  return {};
}

Result<void> Redactor::write_array(const Json& original, std::string& json) {
  json += '[';
  for (std::size_t i = 0; i < original.size(); ++i) {
    json += i == 0 ? "" : ",";
    JEV_CHECK(write_value(original[i], i > 0 && names_next_element(original, i - 1), json));
  }
  json += ']';
  return {};
}

std::string quotable(std::string_view text, std::span<const std::string> keys, std::size_t limit) {
  // A header may hold any bytes, while the scanner and the count of characters need UTF-8.
  const auto cleared = Redactor(keys).text(to_valid_utf8(text));
  return cleared ? printable(shorten(cleared->view(), limit))
                 : "[withheld: it could not be redacted]";
}

}  // namespace jevcore::egress
