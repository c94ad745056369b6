#include "egress/request.hpp"

#include "base/text.hpp"

#include <algorithm>

namespace jevcore::egress {

Result<void> require_state_within(std::size_t size, Caps caps) {
  if (size > caps.state) {
    return fail(
        "the state is {} characters, over the cap of {}; send less, or raise JEV_MAX_STATE_CHARS",
        size, caps.state);
  }
  return {};
}

Result<Request> Request::make(const Limits& limits, Feature feature, Cleared state,
                              Questions questions) {
  const Caps caps = limits.caps(feature);
  JEV_CHECK(require_state_within(state.size(), caps));
  if (questions.size() > caps.questions) {
    return fail("the questions are {} characters, over the cap of {}; raise JEV_MAX_QUESTION_CHARS",
                questions.size(), caps.questions);
  }
  return Request(std::move(state), std::move(questions), feature == Feature::pack);
}

Request Request::with_only(std::span<const std::size_t> places) const {
  std::vector<Question> some;
  some.reserve(places.size());
  for (const std::size_t place : places) {
    some.push_back(questions_.list()[place]);
  }
  return {state_, std::move(some), is_pack_};
}

std::size_t rough_tokens(std::string_view json, std::size_t ascii_per_token) {
  const auto ascii = static_cast<std::size_t>(std::ranges::count_if(
      json, [](char byte) { return static_cast<unsigned char>(byte) < 0x80; }));
  return ascii / ascii_per_token + (count_characters(json) - ascii);
}

}  // namespace jevcore::egress
