#include "schedule/kept_reply.hpp"

#include "base/text.hpp"

#include <array>
#include <utility>

namespace jevcore::schedule {
namespace {

using provider::Distribution;

constexpr std::array<std::pair<std::string_view, std::optional<double> Distribution::*>, 4>
    number_fields{{{"noul", &Distribution::noul},
                   {"score", &Distribution::score},
                   {"confidence", &Distribution::confidence},
                   {"x_label_mass", &Distribution::label_mass}}};

Json pack_answer(const Distribution& answer) {
  Json packed = Json::object();
  for (const auto& [name, field] : number_fields) {
    if (const std::optional<double> number = answer.*field) {
      append(packed, std::string(name), *number);
    }
  }
  if (answer.choice) {
    append(packed, "choice", *answer.choice);
  }
  if (!answer.probabilities.empty()) {
    Json in_order = Json::array();
    for (const std::optional<double> probability : answer.probabilities) {
      in_order.push_back(probability ? Json(*probability) : Json());
    }
    append(packed, "probabilities", std::move(in_order));
  }
  return packed;
}

Distribution unpack_answer(const Json& packed) {
  Distribution answer;
  for (const auto& [name, field] : number_fields) {
    if (const Json* number = member(packed, name); number != nullptr && number->is_number()) {
      answer.*field = number->get<double>();
    }
  }
  // A local server's confidence was kept as it came, and may be on any scale.
  if (answer.confidence && (*answer.confidence < 0 || *answer.confidence > 1)) {
    answer.confidence.reset();
  }
  if (const Json* choice = member(packed, "choice");
      choice != nullptr && choice->is_number_unsigned()) {
    answer.choice = choice->get<std::size_t>();
  }
  if (const Json* in_order = member(packed, "probabilities")) {
    for (const Json& probability : *in_order) {
      answer.probabilities.push_back(
          probability.is_number() ? std::optional(probability.get<double>()) : std::nullopt);
    }
  }
  return answer;
}

}  // namespace

KeptReply pack(const provider::Reply& reply) {
  Json answers = Json::array();
  for (const provider::Prediction& answer : reply.answers) {
    answers.push_back(answer ? pack_answer(*answer) : Json());
  }
  return {.model = reply.model, .answers = dump(answers)};
}

KeptReply pack(const provider::Failure& refusal) {
  switch (refusal.kind) {
  case provider::Failure::Kind::too_long:
    return {KeptReply::Kind::too_long};
  case provider::Failure::Kind::blocked:
    return {KeptReply::Kind::blocked};
  default:
    return {KeptReply::Kind::previewed};
  }
}

std::optional<Recollection> unpack(const KeptReply& kept,
                                   std::span<const egress::Question> questions) {
  switch (kept.kind) {
  case KeptReply::Kind::too_long:
    return std::unexpected(provider::too_long_failure());
  case KeptReply::Kind::blocked:
    return std::unexpected(provider::blocked_failure());
  case KeptReply::Kind::previewed:
    return std::unexpected(provider::previewed_failure());
  default:
    break;
  }
  const auto answers = parse_json(kept.answers);
  if (!answers || !answers->is_array() || answers->size() != questions.size()) {
    return std::nullopt;
  }
  provider::Reply reply{.model = to_valid_utf8(kept.model)};
  for (const Json& packed : *answers) {
    if (!reply.answers.emplace_back(
            provider::validated(questions[reply.answers.size()], unpack_answer(packed)))) {
      return std::nullopt;
    }
  }
  return reply;
}

}  // namespace jevcore::schedule
