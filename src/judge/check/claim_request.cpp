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

Cleared verdict_choice(const Cleared& claim) {
  std::vector<std::pair<Cleared, Cleared>> options;
  options.reserve(wording::plain::verdict_options.size());
  for (const Literal option : wording::plain::verdict_options) {
    options.emplace_back(option, Cleared::null());
  }
  return Cleared::object({{Literal("type"), Literal("choice")},
                          {Literal("instructions"), wording::plain::verdict.around(claim)},
                          {Literal("criteria"), Cleared::object(options)}});
}

Cleared claim_questions(const Rules& rules, std::span<const Cleared> claims) {
  std::vector<std::pair<Cleared, Cleared>> questions;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    const auto add = [&](Literal id, Cleared body) {
      questions.emplace_back(Cleared::joined({id, id_ending(i, claims.size())}), std::move(body));
    };
    if (rules.wording == Wording::plain) {
      add(wording::plain::verdict_id, verdict_choice(claims[i]));
      continue;
    }
    for (const wording::ClaimNoul& noul : wording::full::claim_nouls) {
      add(noul.id, claims.size() == 1 ? noul_body(noul.instructions, noul.if_true, noul.if_false)
                                      : noul_body(noul.with_claim.around(claims[i])));
    }
  }
  return Cleared::object(questions);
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

Reading read_nouls(const Json& answers, Literal ending) {
  Reading reading;
  const std::array numbers{&reading.supports, &reading.contradicts, &reading.sufficient};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const auto name = wording::full::claim_nouls.at(i).id.text();
    const std::string id = fmt::format("{}{}", name, ending.text());
    const Answer answer = read_answer({.id = id}, answers, {});
    *numbers.at(i) = answer.noul;
    reading.is_evasive = reading.is_evasive || avoids_labels(id, answers);
    if (!answer.is_sound()) {
      reading.error = fmt::format("{}: {}", name, answer.reason);
    }
  }
  return reading;
}

Reading read_verdict_choice(const Json& answers, Literal ending) {
  AnswerShape shape{.id = fmt::format("{}{}", wording::plain::verdict_id.text(), ending.text()),
                    .type = QuestionType::choice};
  for (const Literal option : wording::plain::verdict_options) {
    shape.labels.emplace_back(option.text());
  }
  const Answer answer = read_answer(shape, answers, {.trusts_confidence = false});
  if (answer.probabilities.empty()) {
    return {.error = answer.is_sound() ? "the answer has no probabilities" : answer.reason};
  }
  std::array<double, wording::plain::verdict_options.size()> shares{};
  for (const auto& [label, probability] : answer.probabilities) {
    shares.at(std::ranges::find(shape.labels, label) - shape.labels.begin()) = probability;
  }
  const auto [supported, contradicted, cannot_tell, both] = shares;
  // A server's own rounding can take a sum past 1, and binary fractions add long tails.
  const auto tidy = [](double sum) { return std::round(std::min(sum, 1.0) * 10'000) / 10'000; };
  return {.supports = tidy(supported + both),
          .contradicts = tidy(contradicted + both),
          .sufficient = tidy(1 - cannot_tell),
          .both = both,
          .is_evasive = avoids_labels(shape.id, answers)};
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

Reading read_claim(const Rules& rules, const Json& answers, std::size_t position,
                   std::size_t count) {
  const Literal ending = id_ending(position, count);
  return rules.wording == Wording::plain ? read_verdict_choice(answers, ending)
                                         : read_nouls(answers, ending);
}

}  // namespace jevcore::judge
