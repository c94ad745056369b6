#include "probe/probe_plan.hpp"

#include "judge/answer.hpp"

#include <utility>

namespace jevcore::probe {

using egress::Cleared;
using egress::Literal;

ProbePlan::ProbePlan(const judge::Rules& rules, Cleared state, Literal question)
    : judge::Plan(rules),
      state_(std::move(state)),
      questions_({egress::noul(Literal("probe"), question)}) {}

ProbePlan::ProbePlan(const judge::Rules& rules, egress::Feature gate, gates::GateCase known)
    : judge::Plan(rules),
      feature_(gate),

      state_(std::move(known.state)),
      questions_(gates::gate_questions(std::span(known.question, 1))) {}

Result<egress::Request> ProbePlan::request(std::size_t /*task*/) const {
  return egress::Request::make(rules().limits, feature_, state_, questions_);
}

bool ProbePlan::accept(std::size_t /*task*/, const provider::Reply& reply) {
  outcome_.answer = judge::decide({}, reply.answers.front(), rules().policy);
  outcome_.input_tokens = reply.input_tokens;
  return false;
}

bool ProbePlan::halve(std::size_t /*task*/, provider::Failure::Kind why) {
  outcome_.is_too_long = why == provider::Failure::Kind::too_long;
  return false;
}

void ProbePlan::give_up(std::size_t /*task*/, const std::string& reason) {
  outcome_.answer.reason = reason;
}

}  // namespace jevcore::probe
