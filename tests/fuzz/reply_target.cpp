// The input is an HTTP response: a line with the status, headers, an empty line and the body.
// A status from 1 to 6 stands for that HttpFault, with the body as its text.

#include "base/text.hpp"
#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "judge/answer.hpp"
#include "provider/exchange.hpp"
#include "provider/response.hpp"

#include <algorithm>
#include <cmath>

namespace jevcore::fuzz {
namespace {

HttpResponse response_from(std::string_view input) {
  const auto head = input.substr(0, input.find("\n\n"));
  const auto lines = lines_of(head);
  HttpResponse response{
      .status = static_cast<int>(parse_whole_number(lines.front()).value_or(200) % 1000),
      .body = std::string(input.substr(std::min(input.size(), head.size() + 2)))};
  for (const std::string_view line : lines) {
    if (const auto colon = line.find(':'); colon != std::string_view::npos) {
      response.headers.emplace(line.substr(0, colon), line.substr(colon + 1));
    }
  }
  if (response.status <= static_cast<int>(HttpFault::oversized)) {
    response.fault = static_cast<HttpFault>(response.status);
    response.fault_text = response.body;
  }
  return response;
}

bool is_within(std::optional<double> number, double highest) {
  return number && *number >= 0 && *number <= highest;
}

void require_sound_noul(const Answer& answer, const judge::Policy& policy) {
  require(is_within(answer.noul, 1), "a noul is from 0 to 1");
  const double noul = answer.noul.value_or(0);
  require(answer.band != Band::yes || noul > policy.threshold(), "yes is above the threshold");
  require(answer.band != Band::no || noul < 1 - policy.threshold(), "no is below its mirror");
  require((answer.status == Status::decided) == (answer.band != Band::uncertain),
          "a noul is decided exactly when it is yes or no");
}

void require_sound_selection(const Answer& answer, const judge::AnswerShape& shape,
                             const judge::Policy& policy, bool avoids_labels) {
  const auto is_declared = [&](const auto& label) {
    return std::ranges::find(shape.labels, label) != shape.labels.end();
  };
  require(shape.type == QuestionType::choice
              ? answer.choice && is_declared(*answer.choice)
              : is_within(answer.score, static_cast<double>(shape.labels.size() - 1)),
          "a choice is a declared option, and a score lies among the levels");
  require(!answer.confidence || is_within(answer.confidence, 1), "confidence is from 0 to 1");
  double sum = 0;
  double top = 0;
  for (const auto& [label, probability] : answer.probabilities) {
    require(is_declared(label) && is_within(probability, 1), "a probability is from 0 to 1");
    sum += probability;
    top = std::max(top, probability);
  }
  require(answer.probabilities.empty() || std::abs(sum - 1) < 0.03, "probabilities add up to 1");
  require((answer.status == Status::decided) ==
              (!avoids_labels && judge::reaches(top, policy.min_probability) &&
               judge::reaches(answer.confidence.value_or(0), policy.min_confidence)),
          "an answer is decided exactly when it reaches both floors");
}

void check_answer(const judge::AnswerShape& shape, const provider::Prediction& given,
                  const judge::Policy& policy) {
  const Answer answer = judge::decide(shape, given, policy);
  require(answer.id == shape.id && answer.type == shape.type, "an answer is to its question");
  require(answer.is_sound() == given.has_value(), "an answer is sound exactly when it was valid");
  require(answer.is_sound() == answer.reason.empty(), "exactly the unsound answers have a reason");
  if (!answer.is_sound()) {
    require_fit_to_quote(answer.reason);
    require(!answer.noul && !answer.choice && !answer.score && !answer.confidence &&
                answer.probabilities.empty(),
            "an unsound answer has no numbers");
  } else if (shape.type == QuestionType::noul) {
    require_sound_noul(answer, policy);
  } else {
    require_sound_selection(answer, shape, policy, judge::avoids_labels(given));
  }
}

const egress::Request& fuzzed_request() {
  using egress::Literal;
  const egress::Option level{.description = Literal("a level")};
  static const auto request =
      egress::Request::make(
          {}, egress::Feature::ask, Literal("The state."),
          std::vector<egress::Question>{
              egress::noul(Literal("urgent"), Literal("?")),
              {Literal("team"),
               QuestionType::choice,
               Literal("?"),
               {{Literal("billing")}, {Literal("sales")}, {Literal("support")}}},
              {Literal("mood"), QuestionType::score, Literal("?"), {level, level, level, level}}})
          .value();
  return request;
}

void check_reply(const provider::Reply& reply) {
  require_fit_to_quote(reply.model);
  require(reply.answers.size() == 3, "there is an answer for each question");
  require(!reply.cost_usd || is_within(reply.cost_usd, 5000), "a cost cannot overflow a sum");
  require(std::max(reply.input_tokens, reply.output_tokens).value_or(0) <= 5'000'000'000,
          "a token count cannot overflow a sum");
  static const std::vector<judge::AnswerShape> shapes{
      {"urgent", QuestionType::noul},
      {"team", QuestionType::choice, {"billing", "sales", "support"}},
      {"mood", QuestionType::score, {"0", "1", "2", "3"}}};
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    check_answer(shapes[i], reply.answers[i], {});
    check_answer(shapes[i], reply.answers[i], {.min_confidence = 0.2, .trusts_confidence = false});
    check_answer(shapes[i], reply.answers[i], judge::Policy::never_decisive());
  }
}

void check_failure(const provider::Failure& failure) {
  require(!failure.cause.empty() && !failure.advice.empty(), "a failure has a cause and a fix");
  for (const std::string& text : {failure.cause, failure.advice, failure.request_id}) {
    require_fit_to_quote(text);
    // 200 characters, each of which may be written as an escape of 6, and our own words.
    require(count_characters(text) < 1400, "the provider's text is shortened");
  }
  const Millis wait = failure.wait.value_or(Millis(0));
  require(wait >= Millis(0) && wait <= std::chrono::years(1), "a wait cannot overflow the clock");
}

}  // namespace

void fuzz_reply(std::string_view input) {
  const HttpResponse response = response_from(input);
  for (const auto& [route, codec] : {std::pair{provider::live_route, &provider::system_one_codec},
                                     {provider::local_route, &provider::system_one_codec},
                                     {provider::openai_route, &provider::decisions_codec},
                                     {provider::chat_route, &provider::chat_codec},
                                     {provider::chat_route, &provider::ollama_codec}}) {
    const provider::Endpoint endpoint{
        route, "https://provider.example", "jev-latest", {std::string(configured_key)}};
    // Each of the request's messages gets the same response.
    provider::Exchange exchange{fuzzed_request(), codec->encode(endpoint, fuzzed_request())};
    for (const provider::Message& message : exchange.messages) {
      auto reply = provider::decode_response(response, endpoint, *codec, message);
      exchange.replies.push_back(reply ? std::optional(*reply) : std::nullopt);
      exchange.failure = reply ? exchange.failure : reply.error();
    }
    if (const auto reply = exchange.result()) {
      require(response.status / 100 == 2, "only a 2xx response is a reply");
      check_reply(*reply);
    } else {
      check_failure(reply.error());
    }
  }
}

}  // namespace jevcore::fuzz
