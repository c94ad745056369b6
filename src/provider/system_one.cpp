#include "provider/codec.hpp"
#include "provider/route.hpp"

#include <algorithm>
#include <array>

namespace jevcore::provider {
namespace {

std::string system_one_url(const Endpoint& endpoint) {
  return endpoint.base_url + "/v1/systemone";
}

std::vector<Message> encode_system_one(const Endpoint& endpoint, const egress::Request& request) {
  std::vector<Message> messages;
  messages.push_back(
      {fmt::format(R"({{"model":{},"state":{},"questions":{}}})", json_string(endpoint.model),
                   request.state().json(), request.questions().json()),
       request.questions().list()});
  return messages;
}

/// Whether the server says that it read only a part of the state.
bool was_cut(const Json& body) {
  const Json* usage = member(body, "usage");
  return usage != nullptr &&
         std::ranges::any_of(std::array{"truncated", "truncated_questions"}, [&](const char* key) {
           const Json* flag = member(*usage, key);
           return flag != nullptr && !flag->empty() && *flag != false && *flag != 0;
         });
}

/// SGLang puts it in each answer, and vLLM beside them.
std::optional<double> label_mass_of(const Json& body, const Json& answer, std::string_view id) {
  const Json* diagnostics = member(body, "diagnostics");
  const Json* about = diagnostics == nullptr ? nullptr : member(*diagnostics, id);
  auto mass = about == nullptr ? fail("none") : number_in(*about, "label_mass");
  mass = mass ? mass : number_in(answer, "x_label_mass");
  return mass ? std::optional(*mass) : std::nullopt;
}

Result<void> read_keyed_probabilities(const egress::Question& question, const Json& given,
                                      Distribution& read) {
  if (!given.is_object()) {
    return fail("probabilities is not an object");
  }
  read.probabilities.resize(question.options.size());
  for (const auto& [key, value] : members_of(given)) {
    const auto place = place_of(question, key);
    if (!place) {
      return fail("probabilities has an option that was not declared");
    }
    if (!value.is_number()) {
      return fail("a probability is not a number");
    }
    read.probabilities[*place] = value.get<double>();
  }
  return {};
}

Result<Distribution> read_system_one_answer(const Route& route, const egress::Question& question,
                                            const Json& answer) {
  if (text_member(answer, "type") != name_of(question.type)) {
    return fail("it is not a {} answer", name_of(question.type));
  }
  if (question.type == QuestionType::noul) {
    JEV_TRY(noul, number_in(answer, "noul"));
    return Distribution{.noul = noul};
  }
  Distribution read;
  if (const Json* probabilities = member(answer, "probabilities")) {
    JEV_CHECK(read_keyed_probabilities(question, *probabilities, read));
  }
  if (question.type == QuestionType::score) {
    JEV_TRY(score, number_in(answer, "score"));
    read.score = score;
  } else if (const Json* choice = member(answer, "choice");
             choice != nullptr && choice->is_string()) {
    read.choice = place_of(question, text_of(*choice));
  }
  if (route.is_jev && member(answer, "confidence") != nullptr) {
    JEV_TRY(confidence, number_in(answer, "confidence"));
    read.confidence = confidence;
  }
  return read;
}

/// Servers answer in the questions' order, which saves a search for each of a pack's hundreds.
const Json* answer_to(std::string_view id, std::size_t place, const Json& answers) {
  const auto& members = members_of(answers);
  const auto there = members.begin() + static_cast<std::ptrdiff_t>(std::min(place, members.size()));
  return there != members.end() && there->first == id && !there->second.is_null()
             ? &there->second
             : member(answers, id);
}

Decoded decode_system_one(const Endpoint& endpoint, const Message& message, const Json& body) {
  const Json* answers = member(body, "answers");
  if (answers == nullptr || !answers->is_object()) {
    return std::nullopt;
  }
  Reply reply = reply_with_usage(body, member(body, "usage"), "input_tokens", "output_tokens");
  if (was_cut(body)) {
    Failure failure = too_long_failure();
    failure.cause += " (the server cut the state)";
    failure.input_tokens = reply.input_tokens.value_or(0);
    return std::unexpected(std::move(failure));
  }
  for (const egress::Question& question : message.questions) {
    const std::string id = question.id.text();
    Prediction& prediction = reply.answers.emplace_back(std::unexpected(NoAnswer{}));
    if (const Json* answer = answer_to(id, reply.answers.size() - 1, *answers)) {
      prediction = validated(question, read_system_one_answer(endpoint.route, question, *answer));
      if (prediction) {
        prediction->label_mass = label_mass_of(body, *answer, id);
      }
    }
  }
  return reply;
}

}  // namespace

const Codec system_one_codec{"System One", system_one_url, encode_system_one, decode_system_one,
                             250};

}  // namespace jevcore::provider
