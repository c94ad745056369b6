#include "gates/gate_log.hpp"

#include "base/text.hpp"
#include "egress/redactor.hpp"

#include <fmt/chrono.h>

#include <chrono>
#include <utility>

namespace jevcore::gates {
namespace {

std::string_view logged_name(GateDecision::Kind kind) {
  switch (kind) {
  case GateDecision::Kind::pass:
    return "pass";
  case GateDecision::Kind::ask:
    return "ask";
  case GateDecision::Kind::withhold:
    return "withhold";
  default:
    return "deny";
  }
}

/// Null for what could not be searched for secrets.
Json logged(const Result<egress::Cleared>& cleared) {
  return cleared ? written_as(cleared->json()) : Json();
}

}  // namespace

std::string log_line(const HookEvent& event, const GateDecision& decision, bool is_observed,
                     std::span<const std::string> keys) {
  const auto now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
  Json line;
  append(line, "time", fmt::format("{:%FT%TZ}", fmt::gmtime(now)));
  append(line, "decision", logged_name(decision.kind));
  if (is_observed) {
    append(line, "observed", true);
  }
  egress::Redactor redactor(keys);
  redactor.learn(event.call.arguments);
  redactor.learn(event.result);
  append(line, "cause", logged(redactor.string(decision.reason)));
  if (!event.call.name.empty()) {
    append(line, "tool", logged(redactor.string(event.call.name)));
    append(line, "arguments", logged(redactor.value(event.call.arguments)));
    append(line, "cwd", logged(redactor.string(event.call.cwd)));
  }
  append(line, "probabilities", decision.probabilities);
  return printable(dump(line)) + "\n";
}

}  // namespace jevcore::gates
