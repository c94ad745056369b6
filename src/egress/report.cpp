#include "egress/report.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace jevcore::egress {
namespace {

std::string feature_line(const FeatureRow& row, const Limits& limits) {
  const Caps caps = limits.caps(row.feature);
  std::string line = fmt::format("  SENDS  {}  {{ state<={}c questions<={}c }}", row.name,
                                 caps.state, caps.questions);
  if (row.feature == Feature::pack) {
    line += fmt::format("  up to {} of a row each, and about {} tokens",
                        counted(limits.most_packed, "question"), most_packed_tokens);
  }
  return line;
}

std::string model_line(const Destination& destination) {
  return "  model=" + destination.model +
         (destination.is_chat ? " (a chat model's probabilities are not calibrated; measure them "
                                "with jevcore-mcp evaluate)"
                              : "");
}

std::string route_line(const Destination& destination) {
  return fmt::format("provider={}  endpoint={}  egress={}", destination.provider,
                     destination.endpoint, destination.reach == Reach::local ? "LOCAL" : "ON");
}

/// No command both asks and checks.
bool is_server(std::span<const Feature> running) {
  return std::ranges::count(running, Feature::ask) > 0 &&
         std::ranges::count(running, Feature::check) > 0;
}

/// A command or a gate prints this on every run.
std::vector<std::string> brief_report(const Destination& destination, const Limits& limits,
                                      std::span<const Feature> running) {
  std::string sends;
  for (const Feature feature : running) {
    sends += feature_line(features.at(static_cast<std::size_t>(feature)), limits);
  }
  const auto if_any = [](std::string_view name, const std::string& value) {
    return value.empty() ? "" : fmt::format("  {}={}", name, value);
  };
  return {route_line(destination),
          fmt::format("{}  in up to {}{}, and retries; redaction is best-effort", sends,
                      counted(limits.requests_per_call, "request"),
                      destination.takes_list ? " for each item" : ""),
          model_line(destination) + if_any("proxy", destination.proxy_host) +
              if_any("store", destination.store)};
}

std::vector<std::string> sending_lines(const Destination& destination, const Limits& limits,
                                       std::span<const Feature> running) {
  std::vector<std::string> lines{route_line(destination)};
  for (const FeatureRow& row : features) {
    lines.push_back(std::ranges::find(running, row.feature) == running.end()
                        ? fmt::format("  off    {}", row.name)
                        : feature_line(row, limits));
  }
  lines.push_back(fmt::format("  caps are per request; a call may make up to {}, and retry them",
                              counted(limits.requests_per_call, "request")));
  if (destination.is_chat) {
    lines.emplace_back(
        "  each question goes in a message of its own, and a choice or score in two");
  }
  lines.push_back(model_line(destination));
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
  } else if (!is_server(running) && file_roots.empty()) {
    return brief_report(destination, limits, running);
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
