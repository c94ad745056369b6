#pragma once

#include "base/result.hpp"
#include "egress/features.hpp"
#include "egress/question.hpp"

#include <utility>

namespace jevcore::egress {

/// Refuses a state over the cap, naming its size, the cap and the variable that raises it.
Result<void> require_state_within(std::size_t size, Caps caps);

/// There is no public tokenizer. English takes a token for about four characters, the JSON of
/// questions one for three, and most other scripts one for each.
std::size_t rough_tokens(std::string_view json, std::size_t ascii_per_token = 3);

/// The one door out: providers accept nothing else, and it is always redacted and within its caps.
class Request {
public:
  static Result<Request> make(const Limits& limits, Feature feature, Cleared state,
                              Questions questions);

  const Cleared& state() const { return state_; }
  const Questions& questions() const { return questions_; }

  /// Its questions are about different rows, so each is kept, and can fail, by itself.
  bool is_pack() const { return is_pack_; }
  /// The same, with only the questions at those places.
  Request with_only(std::span<const std::size_t> places) const;

private:
  Request(Cleared state, Questions questions, bool is_pack)
      : state_(std::move(state)), questions_(std::move(questions)), is_pack_(is_pack) {}

  Cleared state_;
  Questions questions_;
  bool is_pack_;
};

}  // namespace jevcore::egress
