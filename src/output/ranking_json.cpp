#include "output/ranking_json.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace jevcore::output {
namespace {

constexpr std::size_t most_echoed_characters = 16'000;
constexpr std::size_t most_named_failures = 10;
constexpr std::size_t most_failure_groups = 8;

/// Causes that differ only in a number, such as a count of tokens, could be thousands.
std::vector<Ranking::Failed> in_few_groups(std::vector<Ranking::Failed> groups) {
  if (groups.size() > most_failure_groups) {
    Ranking::Failed& last = groups[most_failure_groups - 1];
    last.error = "other causes, such as: " + last.error;
    for (const Ranking::Failed& group : std::span(groups).subspan(most_failure_groups)) {
      last.indexes.insert(last.indexes.end(), group.indexes.begin(), group.indexes.end());
    }
    groups.resize(most_failure_groups);
  }
  return groups;
}

Json encode_failed(const run::RankResult& result) {
  Json failed = Json::array();
  for (Ranking::Failed& group : in_few_groups(result.ranking.failed)) {
    const std::size_t count = group.indexes.size();
    group.indexes.resize(std::min(count, most_named_failures));
    Json object{{"error", group.error}, {"count", count}, {"indexes", group.indexes}};
    for (std::size_t i = 0; i < group.indexes.size() && result.skipped; ++i) {
      object["paths"].push_back(result.paths[group.indexes[i]]);
    }
    failed.push_back(std::move(object));
  }
  return failed;
}

Json encode_entries(const run::RankResult& result, Reader reader) {
  Json entries = Json::array();
  std::size_t characters = 0;
  for (const Ranking::Entry& entry : result.ranking.entries) {
    Json object;
    append(object, "index", entry.index);
    if (result.skipped) {
      append(object, "path", result.paths[entry.index]);
      append_if_set(object, "page", result.page_of(entry));
      append(object, "lines", encode_lines(entry.lines));
    } else {
      const input::Item& candidate = result.candidates[entry.index];
      append_origin(object, candidate.origin);
      const auto fits = [&] {
        return reader == Reader::shell || characters <= most_echoed_characters;
      };
      if (fits()) {
        std::string text = result.text_of_candidate(entry.index);
        characters += count_characters(text);
        if (fits()) {
          append(object, "candidate", std::move(text));
        }
      }
    }
    append(object, "relevance", entry.relevance);
    for (const auto& [lines, relevance] : entry.passages) {
      Json passage{{"lines", encode_lines(lines)}, {"relevance", relevance}};
      append_if_set(passage, "page", result.page_of({.index = entry.index, .lines = lines}));
      object["passages"].push_back(std::move(passage));
    }
    entries.push_back(std::move(object));
  }
  return entries;
}

}  // namespace

Json encode_ranked(const run::RankResult& result, const Receipt& receipt, Reader reader) {
  Json failed = encode_failed(result);
  Json fields;
  append(fields, "total", result.ranking.total);
  if (result.ranking.unread > 0) {
    append(fields, "unread", result.ranking.unread);
  }
  append_if_any(fields, "note", result.note());
  append(fields, "ranking", encode_entries(result, reader));
  if (!failed.empty()) {
    append(fields, "failed", std::move(failed));
  }
  if (result.skipped) {
    append_skipped(fields, *result.skipped);
  }
  return encode_result(std::move(fields), result.incomplete(), receipt);
}

}  // namespace jevcore::output
