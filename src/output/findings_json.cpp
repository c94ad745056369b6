#include "output/findings_json.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <utility>

namespace jevcore::output {
namespace {

/// How much of a result is spelled out. The counts are for each verdict among a claim's passages,
/// so that a conflict keeps both of its sides.
struct Detail {
  std::size_t passages;
  std::size_t quotes;
  /// The leading claims that get any quotes.
  std::size_t quoted_claims;
  /// An error names all that went unread, for every claim.
  std::size_t error_length;
};

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();
constexpr auto details = std::to_array<Detail>({{unlimited, unlimited, unlimited, unlimited},
                                                {unlimited, 4, unlimited, unlimited},
                                                {unlimited, 1, unlimited, unlimited},
                                                {4, 1, unlimited, 8000},
                                                {4, 1, 20, 1500},
                                                {1, 1, 8, 500},
                                                {1, 0, 0, 300},
                                                {0, 0, 0, 300}});

void append_passages(const std::vector<Finding::Passage>& passages, std::size_t most,
                     std::size_t most_quoted, Json& object) {
  Json shown = Json::array();
  std::map<Verdict, std::size_t> seen;
  for (const Finding::Passage& passage : passages) {
    const std::size_t place = seen[passage.verdict]++;
    if (place >= most) {
      continue;
    }
    Json one;
    append_if_any(one, "path", passage.path);
    append(one, "lines", encode_lines(passage.lines));
    append(one, "verdict", name_of(passage.verdict));
    append_if_any(one, "quote", place < most_quoted ? passage.quote : "");
    shown.push_back(std::move(one));
  }
  const std::size_t left_out = passages.size() - shown.size();
  if (most > 0) {
    append(object, "passages", std::move(shown));
  }
  if (left_out > 0) {
    append(object, "morePassages", left_out);
  }
}

void append_finding(const Finding& finding, std::size_t index, Detail detail, Json& object) {
  append(object, "verdict", name_of(finding.verdict));
  Json probabilities = Json::object();
  append_if_set(probabilities, "supports", finding.supports);
  append_if_set(probabilities, "contradicts", finding.contradicts);
  append_if_set(probabilities, "sufficient", finding.sufficient);
  append(object, "probabilities", std::move(probabilities));
  if (finding.passages) {
    append_passages(*finding.passages, detail.passages,
                    index < detail.quoted_claims ? detail.quotes : 0, object);
  }
  append_if_any(object, "reason", finding.reason);
  append_if_any(object, "error", shorten(finding.error, detail.error_length));
}

Json check_fields(const run::CheckResult& result, bool is_list, Detail detail) {
  Json fields;
  if (is_list) {
    Json rows = Json::array();
    for (const Finding& finding : result.findings) {
      Json row;
      append(row, "index", rows.size());
      append_finding(finding, rows.size(), detail, row);
      rows.push_back(std::move(row));
    }
    append(fields, "results", std::move(rows));
  } else {
    append_finding(result.findings.front(), 0, detail, fields);
  }
  if (result.skipped.count > 0) {
    append_skipped(fields, result.skipped);
  }
  return fields;
}

}  // namespace

Json encode_checked(const run::CheckResult& result, bool is_list, const Receipt& receipt,
                    Reader reader) {
  Json fields;
  for (const Detail detail : details) {
    fields = check_fields(result, is_list, detail);
    if (reader == Reader::shell || dump(fields).size() <= most_result_bytes) {
      break;
    }
  }
  return encode_result(std::move(fields), result.incomplete(), receipt);
}

}  // namespace jevcore::output
