#pragma once

#include "base/json.hpp"
#include "egress/request.hpp"
#include "judge/check/verdict.hpp"
#include "judge/rules.hpp"
#include "provider/reply.hpp"

#include <cstddef>
#include <span>

/// How claims are put to the model in either wording, and how its answers are read.
namespace jevcore::judge {

inline constexpr std::size_t max_claims_per_request = 16;

/// How many of the leading claims can share a request; at least one.
std::size_t claims_that_fit(const Rules& rules, std::span<const egress::Cleared> claims);

/// The characters that a request about these claims has for its evidence.
std::size_t room_for_evidence(const Rules& rules, std::span<const egress::Cleared> claims);

Result<egress::Request> claim_request(const Rules& rules, std::span<const egress::Cleared> claims,
                                      egress::Cleared evidence);

/// What a reply says of the claim at `position` in its request.
Reading read_claim(const Rules& rules, const provider::Reply& reply, std::size_t position);

}  // namespace jevcore::judge
