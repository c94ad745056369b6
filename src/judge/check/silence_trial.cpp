#include "judge/check/silence_trial.hpp"

#include "judge/check/claim_request.hpp"

#include <algorithm>

namespace jevcore::judge {

SilenceTrial::SilenceTrial(const Rules& rules) : Plan(rules) {
  readings_.fill({.error = "the call ended first"});
}

Result<egress::Request> SilenceTrial::request(std::size_t task) const {
  const wording::SilentCase& known = wording::silent_cases.at(task);
  const egress::Cleared claim(known.claim);
  return claim_request(rules(), {&claim, 1}, known.text);
}

bool SilenceTrial::accept(std::size_t task, const provider::Reply& reply) {
  readings_.at(task) = read_claim(rules(), reply, 0);
  return readings_.at(task).error.empty();
}

void SilenceTrial::give_up(std::size_t task, const std::string& reason) {
  readings_.at(task) = {.error = reason};
}

Result<bool> SilenceTrial::mistakes_silence() const {
  if (std::ranges::any_of(
          readings_, [&](const Reading& one) { return speaks_against(one, rules().policy); })) {
    return true;
  }
  const Reading& failed = *std::ranges::max_element(readings_, {}, &Reading::error);
  return failed.error.empty()
             ? Result<bool>(false)
             : fail("the test of the model on unrelated text got no answer: {}", failed.error);
}

}  // namespace jevcore::judge
