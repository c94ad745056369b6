#include "egress/redactor.hpp"

#include "base/text.hpp"
#include "secrets/text/marker.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

namespace jevcore::egress {
namespace {

using secrets::Hit;

Hits hits_at(const HitsByAddress& found, const void* address) {
  const auto hits = found.find(address);
  return hits == found.end() ? Hits{} : hits->second;
}

}  // namespace

std::size_t MarkerNumbers::number_of(std::string_view secret) {
  constexpr std::size_t most_remembered = 16'384;
  if (by_hash_.size() == most_remembered) {
    by_hash_.clear();
  }
  const auto [entry, is_new] = by_hash_.emplace(std::hash<std::string_view>()(secret), last_ + 1);
  last_ += is_new ? 1 : 0;
  return entry->second;
}

// A search that fails while learning fails again when that part is redacted, and is reported then.

void Redactor::learn(const Json& value) {
  const secrets::OpenKey before = finder_.open_key();
  std::ignore = finder_.recognise(value);
  finder_.open_key() = before;
}

LearntText Redactor::learn_text(std::string_view text) {
  return {text, finder_.recognise_alone(text)};
}

void Redactor::learn_line(std::string_view line) {
  unread_lines_.add(line);
  if (unread_lines_.waiting_bytes() + unread_lines_.waiting() * entry_overhead < batch_bytes) {
    return;
  }
  std::ignore = finder_.recognise_lines(unread_lines_);
  // The last quarter is read again with the lines that follow it.
  unread_lines_.release(unread_lines_.waiting() - unread_lines_.waiting() / 4);
}

void Redactor::finish_learning() {
  if (unread_lines_.waiting() > 0) {
    std::ignore = finder_.recognise_lines(unread_lines_);
    unread_lines_ = {};
  }
}

std::string Redactor::marker(std::string_view rule, std::string_view secret) {
  ++counts_[std::string(rule)];
  return fmt::format("{}{}#{}]", secrets::marker_opening, rule, numbers_.number_of(secret));
}

Result<ClearedText> Redactor::text(LearntText learnt) {
  finish_learning();
  // The text may repeat a later secret, for which there was no room.
  JEV_CHECK(finder_.require_room());
  JEV_TRY(recognised, std::move(learnt.recognised_));
  const std::string_view original = learnt.original_;
  std::ranges::copy(finder_.follow_open_key(original), std::back_inserter(recognised));
  ClearedText cleared;
  std::size_t done = 0;
  for (const Hit& hit : finder_.complete(original, std::move(recognised))) {
    const auto secret = Span{hit.begin, hit.end}.of(original);
    cleared.add(Span{done, hit.begin}.of(original));
    cleared.add(marker(hit.rule, secret));
    cleared.skip_lines(std::ranges::count(secret, '\n'));
    done = hit.end;
  }
  cleared.add(original.substr(done));
  return cleared;
}

Result<Cleared> Redactor::string(std::string_view original) {
  finish_learning();
  JEV_TRY(recognised, finder_.recognise_text(original));
  return clear_string(original, std::move(recognised));
}

Result<Cleared> Redactor::value(const Json& original) {
  finish_learning();
  JEV_TRY(found, finder_.recognise(original));
  return clear(original, found);
}

Result<Cleared> Redactor::label(std::string_view original) {
  finish_learning();
  JEV_TRY(recognised, finder_.recognise_alone(original));
  if (const Hits hits = finder_.complete(original, std::move(recognised)); !hits.empty()) {
    return fail("a question id or option label holds a secret ({}); give it a plain name",
                hits.front().rule);
  }
  return Cleared::string(original);
}

Result<Cleared> Redactor::clear(const Json& original, const HitsByAddress& found) {
  // An entry that waited may repeat a later secret, for which there was no room.
  JEV_CHECK(finder_.require_room());
  if (original.is_string()) {
    return clear_string(text_of(original), hits_at(found, &original));
  }
  std::string json;
  JEV_CHECK(write_value(original, found, json));
  return Cleared(std::move(json));
}

Cleared Redactor::clear_string(std::string_view original, Hits recognised) {
  std::string json;
  auto hidden = write_string(original, finder_.complete(original, std::move(recognised)), json);
  Cleared cleared(std::move(json));
  cleared.hidden_lines_ = std::move(hidden);
  return cleared;
}

std::vector<HiddenLines> Redactor::write_string(std::string_view original, const Hits& hits,
                                                std::string& json) {
  std::vector<HiddenLines> hidden;
  std::size_t done = 0;
  std::size_t written = 0;
  json += '"';
  for (const Hit& hit : hits) {
    const auto secret = Span{hit.begin, hit.end}.of(original);
    const std::string replacement = marker(hit.rule, secret);
    write_escaped(Span{done, hit.begin}.of(original), json);
    json += replacement;
    written += hit.begin - done + replacement.size();
    if (const std::size_t count = std::ranges::count(secret, '\n'); count > 0) {
      hidden.push_back({written, count});
    }
    done = hit.end;
  }
  write_escaped(original.substr(done), json);
  json += '"';
  return hidden;
}

Result<void> Redactor::write_value(const Json& original, const HitsByAddress& found,
                                   std::string& json) {
  if (original.is_object()) {
    return write_object(original, found, json);
  }
  if (original.is_array()) {
    json += '[';
    for (const Json& element : original) {
      json += json.back() == '[' ? "" : ",";
      JEV_CHECK(write_value(element, found, json));
    }
    json += ']';
  } else if (original.is_string()) {
    const std::string& text = text_of(original);
    write_string(text, finder_.complete(text, hits_at(found, &original)), json);
  } else {
    // A secret may be all digits.
    const std::string written = dump(original);
    if (const Hits hits = finder_.complete(written, hits_at(found, &original)); !hits.empty()) {
      write_string(written, hits, json);
    } else {
      json += written;
    }
  }
  return {};
}

Result<void> Redactor::write_object(const Json& original, const HitsByAddress& found,
                                    std::string& json) {
  std::set<std::string> marked_keys;
  json += '{';
  for (const auto& [key, held] : members_of(original)) {
    json += json.back() == '{' ? "" : ",";
    const std::size_t key_start = json.size();
    write_string(key, finder_.complete(key, hits_at(found, &key)), json);
    // A key may already hold the very marker that another one gets.
    if (const auto written = std::string_view(json).substr(key_start);
        written.contains(secrets::marker_opening) && !marked_keys.emplace(written).second) {
      return fail("two keys of an object are the same once redacted; rename one");
    }
    json += ':';
    JEV_CHECK(write_value(held, found, json));
  }
  json += '}';
  return {};
}

std::string quotable(std::string_view text, std::span<const std::string> keys, std::size_t limit) {
  // A header may hold any bytes, while the scanner and the count of characters need UTF-8.
  const auto cleared = Redactor(keys).text(to_valid_utf8(text));
  return cleared ? printable(shorten(cleared->view(), limit))
                 : "[withheld: it could not be redacted]";
}

}  // namespace jevcore::egress
