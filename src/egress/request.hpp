#pragma once

#include "base/result.hpp"
#include "egress/features.hpp"
#include "egress/question.hpp"

#include <utility>

namespace jevcore::egress {

/// Refuses a state over the cap, naming its size, the cap and the variable that raises it.
Result<void> require_state_within(std::size_t size, Caps caps);

/// The one door out: providers accept nothing else, and it is always redacted and within its caps.
class Request {
public:
  static Result<Request> make(const Limits& limits, Feature feature, Cleared state,
                              Questions questions);

  const Cleared& state() const { return state_; }
  const Questions& questions() const { return questions_; }

private:
  Request(Cleared state, Questions questions)
      : state_(std::move(state)), questions_(std::move(questions)) {}

  Cleared state_;
  Questions questions_;
};

}  // namespace jevcore::egress
