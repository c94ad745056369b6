#include "judge/rules.hpp"

#include "base/text.hpp"
#include "egress/request.hpp"

namespace jevcore::judge {

namespace {

/// Whether input is so far past its room that it is refused without being redacted. Redaction can
/// shrink text, but hardly by this much, and it is slow on text that is all secrets' names.
bool is_hopeless(std::size_t characters, std::size_t room) {
  return characters > room + 1'000'000;
}

/// No more than the characters of its JSON, and cheaper to find.
std::size_t least_size(const Json& value) {
  std::size_t size = value.is_string() ? text_of(value).size() / 4 : 0;
  if (value.is_structured()) {
    for (const Json& part : value) {
      size += 1 + least_size(part);
    }
  }
  return size;
}

}  // namespace

Result<void> require_request_count(std::size_t needed, const Rules& rules, std::string_view hedge) {
  if (needed > rules.limits.requests_per_call) {
    return fail(
        "this call needs {}{} requests, over the limit of {}; split it, or raise JEV_MAX_REQUESTS",
        hedge, needed, rules.limits.requests_per_call);
  }
  return {};
}

Result<void> require_total_within(std::size_t characters, egress::Caps caps, const Rules& rules) {
  if (is_hopeless(characters, rules.limits.requests_per_call * caps.state)) {
    return require_request_count(characters / caps.state + 1, rules, "at least ");
  }
  return {};
}

Result<egress::Cleared> clear_state(const Json& state, egress::Caps caps,
                                    egress::Redactor& redactor) {
  if (is_hopeless(least_size(state), caps.state)) {
    JEV_CHECK(egress::require_state_within(count_characters(dump(state)), caps));
  }
  JEV_TRY(cleared, redactor.value(state));
  JEV_CHECK(egress::require_state_within(cleared.size(), caps));
  return std::move(cleared);
}

Result<egress::Cleared> clear_subject(std::string_view name, std::string_view text,
                                      egress::Caps caps, egress::Redactor& redactor) {
  if (trim(text).empty()) {
    return fail("{} is empty; give it some text", name);
  }
  const auto too_long = [&](std::size_t size) {
    return fail(
        "{} is {} characters, over half the state cap of {}; shorten it, or raise "
        "JEV_MAX_STATE_CHARS",
        name, size, caps.state);
  };
  if (is_hopeless(count_characters(text), caps.state)) {
    return too_long(json_width(text));
  }
  JEV_TRY(cleared, redactor.string(text));
  if (const std::size_t size = cleared.size() - 2; size > caps.state / 2) {
    return too_long(size);
  }
  return std::move(cleared);
}

}  // namespace jevcore::judge
