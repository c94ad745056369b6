#include "egress/request.hpp"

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
  return Request(std::move(state), std::move(questions));
}

}  // namespace jevcore::egress
