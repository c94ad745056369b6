#include "judge/check/claim_request.hpp"

#include "judge/answer.hpp"
#include "judge/question.hpp"
#include "judge/wording.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>
#include <vector>

namespace jevcore::judge {
namespace {

using egress::Cleared;
using egress::Literal;

/// They tell apart the ids of claims that share a request.
constexpr std::array<Literal, max_claims_per_request> id_endings{
    "_a", "_b", "_c", "_d", "_e", "_f", "_g", "_h", "_i", "_j", "_k", "_l", "_m", "_n", "_o", "_p"};

Literal id_ending(std::size_t position, std::size_t count) {
  return count == 1 ? Literal("") : id_endings.at(position);
}

egress::Question verdict_choice(Cleared id, const Cleared& claim) {
  egress::Question question{std::move(id), QuestionType::choice,
                            wording::plain::verdict.around(claim)};
  for (const Literal option : wording::plain::verdict_options) {
    question.options.push_back({option});
  }
  return question;
}

egress::Questions claim_questions(const Rules& rules, std::span<const Cleared> claims) {
  std::vector<egress::Question> questions;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const auto id = [&](Literal name) {
      return Cleared::joined({name, id_ending(i, claims.size())});
    };
    if (rules.wording == Wording::plain) {
      questions.push_back(verdict_choice(id(wording::plain::verdict_id), claims[i]));
      continue;
    }
    for (const wording::ClaimNoul& noul : wording::full::claim_nouls) {
      questions.push_back(
          claims.size() == 1
              ? egress::noul(id(noul.id), noul.instructions, noul.if_true, noul.if_false)
              : egress::noul(id(noul.id), noul.with_claim.around(claims[i])));
    }
  }
  return questions;
}

Cleared claim_state(const Rules& rules, std::span<const Cleared> claims, Cleared evidence) {
  if (rules.wording == Wording::plain) {
    return evidence;
  }
  if (claims.size() > 1) {
    return Cleared::object({{Literal("evidence"), std::move(evidence)}});
  }
  return Cleared::object(
      {{Literal("claim"), claims.front()}, {Literal("evidence"), std::move(evidence)}});
}

Reading read_nouls(std::span<const provider::Prediction> answers) {
  Reading reading;
  const std::array numbers{&reading.supports, &reading.contradicts, &reading.sufficient};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    reading.is_evasive = reading.is_evasive || avoids_labels(answers[i]);
    if (answers[i]) {
      *numbers.at(i) = answers[i]->noul;
    } else {
      reading.error = fmt::format("{}: {}", wording::full::claim_nouls.at(i).id.text(),
                                  answers[i].error().reason);
    }
  }
  return reading;
}

Reading read_verdict_choice(const provider::Prediction& answer) {
  if (!answer || answer->probabilities.empty()) {
    return {.error = answer ? "the answer has no probabilities" : answer.error().reason};
  }
  std::array<double, wording::plain::verdict_options.size()> shares{};
  std::ranges::transform(answer->probabilities, shares.begin(),
                         [](auto share) { return share.value_or(0); });
  const auto [supported, contradicted, cannot_tell, both] = shares;
  // A server's own rounding can take a sum past 1, and binary fractions add long tails.
  const auto tidy = [](double sum) { return std::round(std::min(sum, 1.0) * 10'000) / 10'000; };
  return {.supports = tidy(supported + both),
          .contradicts = tidy(contradicted + both),
          .sufficient = tidy(1 - cannot_tell),
          .both = both,
          .is_evasive = avoids_labels(answer)};
}

}  // namespace

std::size_t claims_that_fit(const Rules& rules, std::span<const Cleared> claims) {
  const std::size_t cap = rules.limits.caps(egress::Feature::check).questions;
  std::size_t count = 1;
  while (count < std::min(claims.size(), id_endings.size()) &&
         claim_questions(rules, claims.first(count + 1)).size() <= cap) {
    ++count;
  }
  return count;
}

std::size_t room_for_evidence(const Rules& rules, std::span<const Cleared> claims) {
  return rules.limits.caps(egress::Feature::check).state -
         claim_state(rules, claims, Literal("")).size();
}

Result<egress::Request> claim_request(const Rules& rules, std::span<const Cleared> claims,
                                      Cleared evidence) {
  return egress::Request::make(rules.limits, egress::Feature::check,
                               claim_state(rules, claims, std::move(evidence)),
                               claim_questions(rules, claims));
}

Reading read_claim(const Rules& rules, const provider::Reply& reply, std::size_t position) {
  constexpr std::size_t nouls = wording::full::claim_nouls.size();
  return rules.wording == Wording::plain
             ? read_verdict_choice(reply.answers[position])
             : read_nouls(std::span(reply.answers).subspan(position * nouls, nouls));
}

}  // namespace jevcore::judge
