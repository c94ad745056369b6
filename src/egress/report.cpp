#include "egress/report.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jevcore::egress {
namespace {

std::vector<std::string> sending_lines(const Destination& destination, const Limits& limits,
                                       std::span<const Feature> running) {
  std::vector<std::string> lines{fmt::format("provider={}  endpoint={}  egress={}",
                                             destination.provider, destination.endpoint,
                                             destination.reach == Reach::local ? "LOCAL" : "ON")};
  for (const FeatureRow& row : features) {
    const Caps caps = limits.caps(row.feature);
    lines.push_back(std::ranges::find(running, row.feature) == running.end()
                        ? fmt::format("  off    {}", row.name)
                        : fmt::format("  SENDS  {}  {{ state<={}c questions<={}c }}", row.name,
                                      caps.state, caps.questions));
    if (row.feature == Feature::pack && std::ranges::find(running, row.feature) != running.end()) {
      lines.back() += fmt::format("  up to {} questions of a row each, and about {} tokens",
                                  most_packed_questions, most_packed_tokens);
    }
  }
  lines.push_back(fmt::format("  caps are per request; a call may make up to {}, and retry them",
                              counted(limits.requests_per_call, "request")));
  if (destination.takes_list) {
    lines.emplace_back("  a list has no such limit: it makes as many requests as its items need");
  }
  if (destination.is_chat) {
    lines.emplace_back(
        "  each question goes in a message of its own, and a choice or score in two");
  }
  lines.push_back("  model=" + destination.model +
                  (destination.is_chat ? " (a chat model's probabilities are not calibrated; "
                                         "measure them with jevcore-mcp evaluate)"
                                       : ""));
  if (!destination.proxy_host.empty()) {
    lines.push_back("  proxy=" + destination.proxy_host);
  }
  lines.emplace_back(
      "  redaction is best-effort: it cannot recognise an unknown secret in free text");
  return lines;
}

}  // namespace

std::vector<std::string> report(const Destination& destination, const Limits& limits,
                                std::span<const Feature> running,
                                std::span<const std::string> file_roots) {
  std::vector<std::string> lines;
  if (destination.provider == "mock") {
    lines.emplace_back(
        "provider=mock  endpoint=none  egress=OFF  "
        "(no network calls will be made; every answer is synthetic)");
  } else if (destination.reach == Reach::off) {
    lines.push_back(
        fmt::format("provider={}  endpoint={}  egress=OFF  (no network calls will be made)",
                    destination.provider, destination.endpoint));
    lines.push_back("  model=" + destination.model);
  } else {
    lines = sending_lines(destination, limits, running);
  }
  if (!destination.store.empty()) {
    lines.push_back("  store=" + destination.store);
  }
  for (const std::string& root : file_roots) {
    lines.push_back("  reads files under " + root);
  }
  return lines;
}

}  // namespace jevcore::egress
