#include "gates/hook_reply.hpp"

#include "gates/hook_event.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::gates {
namespace {

/// Claude Code takes a replacement only in the shape of the tool's own output. So the note goes
/// where most of the text was, other long parts are emptied, and short ones such as paths stay.
void replace_bulk(Json& value, const std::string& note) {
  constexpr std::size_t longest_kept = 500;
  if (!value.is_structured()) {
    value = note;
    return;
  }
  const auto bulk = std::ranges::max_element(value, {}, text_length);
  replace_bulk(*bulk, note);
  if (value.is_array()) {
    value = Json::array({std::move(*bulk)});
    return;
  }
  for (Json& other : value) {
    if (&other != &*bulk && text_length(other) > longest_kept) {
      replace_bulk(other, "");
    }
  }
}

}  // namespace

Json safety_reply(const GateDecision& decision, const hosts::Host& host) {
  using Kind = GateDecision::Kind;
  if (decision.kind == Kind::pass && decision.is_outage) {
    // Otherwise a revoked key would switch the gate off in silence.
    return {{"systemMessage",
             "jevcore safety gate: JEV_ON_UNDECIDED=allow passed this call unjudged. It is " +
                 decision.reason}};
  }
  if (decision.kind == Kind::pass) {
    return Json::object();
  }
  const char* const verdict = decision.kind == Kind::ask ? "ask" : "deny";
  const std::string reason = "jevcore safety gate: " + decision.reason;
  if (host.hooks == hosts::Host::Hooks::gemini) {
    return {{"decision", verdict}, {"reason", reason}, {"systemMessage", reason}};
  }
  return {{"hookSpecificOutput",
           {{"hookEventName", "PreToolUse"},
            {"permissionDecision", verdict},
            {"permissionDecisionReason", reason}}}};
}

Json context_reply(const GateDecision& decision, Json result, const hosts::Host& host) {
  if (decision.kind != GateDecision::Kind::withhold) {
    return Json::object();
  }
  const std::string& note = decision.reason;
  if (host.hooks == hosts::Host::Hooks::claude) {
    replace_bulk(result, note);
    return {{"hookSpecificOutput",
             {{"hookEventName", "PostToolUse"}, {"updatedToolOutput", std::move(result)}}}};
  }
  return {{"decision", host.hooks == hosts::Host::Hooks::gemini ? "deny" : "block"},
          {"reason", note}};
}

}  // namespace jevcore::gates
