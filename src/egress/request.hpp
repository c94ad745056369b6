#pragma once

#include "base/result.hpp"
#include "egress/cleared.hpp"
#include "egress/features.hpp"

#include <utility>

namespace jevcore::egress {

/// Refuses a state over the cap, naming its size, the cap and the variable that raises it.
Result<void> require_state_within(std::size_t size, Caps caps);

/// The one door out: providers accept nothing else, and it is always redacted and within its caps.
class Request {
public:
  static Result<Request> make(const Limits& limits, Feature feature, Cleared state,
                              Cleared questions);

  const Cleared& state() const { return state_; }
  const Cleared& questions() const { return questions_; }

private:
  Request(Cleared state, Cleared questions)
      : state_(std::move(state)), questions_(std::move(questions)) {}

  Cleared state_;
  Cleared questions_;
};

}  // namespace jevcore::egress
