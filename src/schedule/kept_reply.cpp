#include "schedule/kept_reply.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace jevcore::schedule {
namespace {

/// An answer's fields that are plain numbers, and are kept under the same names.
constexpr std::array number_fields{"noul", "score", "confidence", "x_label_mass"};

/// A choice's labels, or a score's levels as "0", "1" and so on.
std::vector<std::string> options_of(const Json& question) {
  std::vector<std::string> options;
  if (const Json* criteria = member(question, "criteria")) {
    options.reserve(criteria->size());
    for (const auto& criterion : criteria->items()) {
      options.push_back(criterion.key());
    }
  }
  return options;
}

Json number_or_null(const Json* value) {
  return value != nullptr && value->is_number() ? *value : Json();
}

void copy_numbers(const Json& from, Json& to) {
  for (const char* const field : number_fields) {
    if (Json number = number_or_null(member(from, field)); !number.is_null()) {
      append(to, field, std::move(number));
    }
  }
}

Json pack_answer(const Json& answer, const Json& question) {
  Json packed = Json::object();
  copy_numbers(answer, packed);
  const auto options = options_of(question);
  const Json* choice = member(answer, "choice");
  const auto chosen = choice != nullptr && choice->is_string()
                          ? std::ranges::find(options, text_of(*choice))
                          : options.end();
  if (chosen != options.end()) {
    append(packed, "choice", chosen - options.begin());
  }
  if (const Json* probabilities = member(answer, "probabilities")) {
    Json in_order = Json::array();
    for (const std::string& option : options) {
      in_order.push_back(number_or_null(member(*probabilities, option)));
    }
    append(packed, "probabilities", std::move(in_order));
  }
  return packed;
}

Json unpack_answer(const Json& packed, const Json& question) {
  Json answer{{"type", text_member(question, "type")}};
  copy_numbers(packed, answer);
  const auto options = options_of(question);
  if (const Json* choice = member(packed, "choice"); choice != nullptr &&
                                                     choice->is_number_unsigned() &&
                                                     choice->get<std::size_t>() < options.size()) {
    append(answer, "choice", options[choice->get<std::size_t>()]);
  }
  if (const Json* in_order = member(packed, "probabilities");
      in_order != nullptr && in_order->is_array() && in_order->size() == options.size()) {
    Json probabilities = Json::object();
    for (std::size_t i = 0; i < options.size(); ++i) {
      if (in_order->at(i).is_number()) {
        append(probabilities, options[i], in_order->at(i));
      }
    }
    append(answer, "probabilities", std::move(probabilities));
  }
  return answer;
}

}  // namespace

KeptReply pack(const provider::Reply& reply, const Json& questions) {
  Json answers = Json::array();
  for (const auto& [id, question] : members_of(questions)) {
    const Json* answer = member(reply.answers, id);
    answers.push_back(answer == nullptr ? Json() : pack_answer(*answer, question));
  }
  return {.model = reply.model, .answers = dump(answers)};
}

KeptReply pack(const provider::Failure& refusal) {
  return {.kind = refusal.kind == provider::Failure::Kind::too_long ? KeptReply::Kind::too_long
                                                                    : KeptReply::Kind::blocked};
}

std::optional<Recollection> unpack(const KeptReply& kept, const Json& questions) {
  if (kept.kind != KeptReply::Kind::answered) {
    return std::unexpected(kept.kind == KeptReply::Kind::too_long ? provider::too_long_failure()
                                                                  : provider::blocked_failure());
  }
  const auto answers = parse_json(kept.answers);
  if (!answers || !answers->is_array() || answers->size() != questions.size()) {
    return std::nullopt;
  }
  provider::Reply reply{.model = to_valid_utf8(kept.model), .answers = Json::object()};
  auto packed = answers->begin();
  for (const auto& [id, question] : members_of(questions)) {
    if (packed->is_object()) {
      append(reply.answers, id, unpack_answer(*packed, question));
    }
    ++packed;
  }
  return reply;
}

}  // namespace jevcore::schedule
