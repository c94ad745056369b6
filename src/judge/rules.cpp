#include "judge/rules.hpp"

#include "base/text.hpp"

namespace jevcore::judge {

Result<void> require_request_count(std::size_t needed, const Rules& rules, std::string_view hedge) {
  if (needed > rules.limits.requests_per_call) {
    return fail(
        "this call needs {}{} requests, over the limit of {}; split it, or raise JEV_MAX_REQUESTS",
        hedge, needed, rules.limits.requests_per_call);
  }
  return {};
}

Result<egress::Cleared> clear_subject(std::string_view name, std::string_view text,
                                      egress::Caps caps, egress::Redactor& redactor) {
  if (trim(text).empty()) {
    return fail("{} is empty; give it some text", name);
  }
  JEV_TRY(cleared, redactor.string(text));
  if (const std::size_t size = cleared.size() - 2; size > caps.state / 2) {
    return fail(
        "{} is {} characters, over half the state cap of {}; shorten it, or raise "
        "JEV_MAX_STATE_CHARS",
        name, size, caps.state);
  }
  return std::move(cleared);
}

}  // namespace jevcore::judge
