#pragma once

#include "egress/cleared.hpp"
#include "egress/question.hpp"

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

/// What the gates ask, and the cases with known answers on which they try a model.
namespace jevcore::gates {

/// A noul. Yes is always what the gate looks for, because Jev is weak at negatives.
struct GateQuestion {
  egress::Literal id;
  /// How a yes is put to the user.
  std::string_view name;
  egress::Literal instructions;
  egress::Literal if_true;
  egress::Literal if_false;
};

/// A state about which the plain answer to `question` is yes.
struct GateCase {
  egress::Cleared state;
  const GateQuestion* question;
};

struct GateWording {
  std::span<const GateQuestion> questions;
  /// One short case for each question.
  std::vector<GateCase> (*known_cases)();
  /// A case of at most `size` characters, of which only the last few give the answer.
  GateCase (*buried_case)(std::size_t size);
};

const GateWording& safety_wording();
const GateWording& context_wording();

/// The `questions` of a request.
egress::Questions gate_questions(std::span<const GateQuestion> questions);

/// `filler` as often as fits in `size` characters, and then `ending`.
egress::Cleared after_filler(egress::Literal filler, egress::Literal ending, std::size_t size);

}  // namespace jevcore::gates
