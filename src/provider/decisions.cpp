#include "provider/codec.hpp"
#include "provider/route.hpp"

#include <utility>

namespace jevcore::provider {
namespace {

std::string decisions_url(const Endpoint& endpoint) {
  return endpoint.base_url + "/decisions";
}

std::string_view decision_type(const egress::Question& question) {
  return question.type == QuestionType::noul ? "predicate" : name_of(question.type);
}

/// Every text is a string, since vLLM takes nothing else.
Json decision_question(const egress::Question& question) {
  Json written{{"type", decision_type(question)},
               {"name", question.id.text()},
               {"instructions", instructions_with_sides(question)}};
  if (question.type == QuestionType::noul) {
    return written;
  }
  const bool is_score = question.type == QuestionType::score;
  Json options = Json::array();
  for (const auto& [label, description] : question.options) {
    Json& option = options.emplace_back();
    append(option, is_score ? "label" : "value", is_score ? description.text() : label.text());
    if (!is_score && !description.is_null()) {
      append(option, "description", description.text());
    }
  }
  append(written, is_score ? "levels" : "choices", std::move(options));
  return written;
}

std::vector<Message> encode_decisions(const Endpoint& endpoint, const egress::Request& request) {
  Json questions = Json::array();
  for (const egress::Question& question : request.questions().list()) {
    questions.push_back(decision_question(question));
  }
  return {{fmt::format(R"({{"model":{},"input":{},"questions":{}}})", json_string(endpoint.model),
                       request.state().as_string().json(), dump(questions)),
           request.questions().list()}};
}

/// A choice's value is its label, and a level's is its number.
std::optional<std::size_t> place_of_value(const egress::Question& question, const Json* value) {
  if (value != nullptr && question.type == QuestionType::score && value->is_number()) {
    return place_of(question, fmt::format("{}", value->get<double>()));
  }
  return value != nullptr && question.type == QuestionType::choice && value->is_string()
             ? place_of(question, text_of(*value))
             : std::nullopt;
}

Result<void> read_listed_probabilities(const egress::Question& question, const Json& given,
                                       Distribution& read) {
  if (!given.is_array()) {
    return fail("probabilities is not an array");
  }
  read.probabilities.resize(question.options.size());
  for (const Json& entry : given) {
    const auto place = place_of_value(question, member(entry, "value"));
    if (!place || read.probabilities[*place]) {
      return fail("probabilities has an option that was not declared, or has one twice");
    }
    JEV_TRY(probability, number_in(entry, "probability"));
    read.probabilities[*place] = probability;
  }
  return {};
}

Result<Distribution> read_decision(const egress::Question& question, const Json& answer) {
  if (member(answer, "name") != nullptr && text_member(answer, "name") != question.id.text()) {
    return fail("it names another question");
  }
  if (text_member(answer, "type") != decision_type(question)) {
    return fail("it is not a {} answer", decision_type(question));
  }
  if (question.type == QuestionType::noul) {
    JEV_TRY(probability, number_in(answer, "probability"));
    return Distribution{.noul = probability};
  }
  Distribution read;
  if (const Json* probabilities = member(answer, "probabilities")) {
    JEV_CHECK(read_listed_probabilities(question, *probabilities, read));
  }
  if (question.type == QuestionType::score) {
    JEV_TRY(score, number_in(answer, "score"));
    read.score = score;
  } else {
    read.choice = place_of_value(question, member(answer, "choice"));
  }
  return read;
}

Decoded decode_decisions(const Endpoint& /*endpoint*/, const Message& message, const Json& body) {
  const Json* answers = member(body, "answers");
  if (answers == nullptr || !answers->is_array()) {
    return std::nullopt;
  }
  Reply reply = reply_with_usage(body, member(body, "usage"), "input_tokens", "output_tokens");
  for (std::size_t i = 0; i < message.questions.size(); ++i) {
    const egress::Question& question = message.questions[i];
    if (answers->size() != message.questions.size()) {
      // Answers are known by their place, so after a gap each could belong to its neighbour.
      reply.answers.push_back(validated(question, fail("there is not one for each question")));
    } else if (text_member(answers->at(i), "type") == "refusal") {
      reply.answers.emplace_back(
          std::unexpected(NoAnswer{.reason = "the model refused to answer"}));
    } else {
      reply.answers.push_back(validated(question, read_decision(question, answers->at(i))));
    }
  }
  return reply;
}

}  // namespace

const Codec decisions_codec{"Decisions", decisions_url, encode_decisions, decode_decisions, 250};

}  // namespace jevcore::provider
