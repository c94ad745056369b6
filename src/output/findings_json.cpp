#include "output/findings_json.hpp"

#include <utility>

namespace jevcore::output {
namespace {

Json encode_passages(const std::vector<Finding::Passage>& passages) {
  Json shown = Json::array();
  for (const Finding::Passage& passage : passages) {
    Json one;
    append_if_any(one, "path", passage.path);
    append_if_set(one, "page", passage.page);
    append_if_set(one, "lastPage",
                  passage.last_page == passage.page ? std::nullopt : passage.last_page);
    append(one, "lines", encode_lines(passage.lines));
    append(one, "verdict", name_of(passage.verdict));
    append_if_any(one, "quote", passage.quote);
    shown.push_back(std::move(one));
  }
  return shown;
}

void append_finding(const Finding& finding, Json& object) {
  append(object, "verdict", name_of(finding.verdict));
  Json probabilities = Json::object();
  append_if_set(probabilities, "supports", finding.supports);
  append_if_set(probabilities, "contradicts", finding.contradicts);
  append_if_set(probabilities, "sufficient", finding.sufficient);
  append(object, "probabilities", std::move(probabilities));
  if (finding.passages) {
    append(object, "passages", encode_passages(*finding.passages));
  }
  append_if_any(object, "reason", finding.reason);
  append_if_any(object, "error", finding.error);
}

}  // namespace

Json encode_checked(const run::CheckResult& result, bool is_list, const Receipt& receipt) {
  Json fields;
  if (is_list) {
    Json rows = Json::array();
    for (const Finding& finding : result.findings) {
      Json row;
      append(row, "index", rows.size());
      if (result.is_document) {
        append(row, "line", result.claims[rows.size()].line);
        append(row, "claim", result.claims[rows.size()].text);
      }
      append_finding(finding, row);
      rows.push_back(std::move(row));
    }
    append(fields, "results", std::move(rows));
  } else {
    append_finding(result.findings.front(), fields);
  }
  if (result.skipped.count > 0) {
    append_skipped(fields, result.skipped);
  }
  return encode_result(std::move(fields), result.incomplete(), receipt);
}

}  // namespace jevcore::output
