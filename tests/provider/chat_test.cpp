// A chat model, through the provider, on a scripted HTTP client.
#include "provider/http_provider.hpp"
#include "support/questions.hpp"

#include <cmath>
#include <functional>
#include <sstream>

namespace jevcore::test {
namespace {

class Chat : public testing::Test, public HttpClient {
protected:
  using Shares = std::vector<std::pair<std::string, double>>;
  using Fault = provider::Failure::Kind;

  static HttpResponse completion(const Shares& shares) {
    Json top = Json::array();
    for (const auto& [token, share] : shares) {
      top.push_back({{"token", token}, {"logprob", share > 0 ? std::log(share) : -9999}});
    }
    const Json choice{{"message", {{"content", "x"}}},
                      {"logprobs", {{"content", Json::array({{{"top_logprobs", top}}})}}}};
    return {.status = 200,
            .body = dump({{"choices", Json::array({choice})}, {"usage", {{"prompt_tokens", 10}}}})};
  }

  void always(const Shares& shares) {
    respond = [shares](const std::string&) { return completion(shares); };
  }

  provider::Outcome ask(std::vector<egress::Question> questions,
                        std::string_view state = "The state.") {
    chat.start(++attempts, request_of(std::move(questions), state));
    auto ended = chat.collect();
    while (ended.empty() && !in_flight.empty()) {
      ended = chat.collect();
    }
    return ended.at(0);
  }

  provider::Distribution answer(const egress::Question& question) {
    return ask({question}).reply.value().answers.at(0).value();
  }

  void send(TransferId id, HttpRequest request) override {
    urls.push_back(request.url);
    if (request.body) {
      bodies.push_back(json(*request.body));
    }
    in_flight.push_back(request.body ? respond(bodies.back().at("messages").at(0).at("content"))
                                     : version);
    in_flight.back().id = id;
    in_flight.back().sends = 1;
    peak = std::max(peak, in_flight.size());
  }
  std::size_t abort(TransferId /*id*/) override { return 0; }
  std::vector<HttpResponse> collect() override { return std::exchange(in_flight, {}); }

  HttpResponse version{.status = 404};
  std::function<HttpResponse(const std::string& prompt)> respond;
  std::vector<std::string> urls;
  std::vector<Json> bodies;
  std::vector<HttpResponse> in_flight;
  std::size_t peak = 0;
  TransferId attempts = 0;
  Log log{LogLevel::silent, nullptr};
  provider::HttpProvider chat{
      {provider::chat_route, "http://127.0.0.1:1/v1", "smol"}, 2, *this, log};
  egress::Question yes_or_no = question_over("q", QuestionType::noul);
  egress::Question three =
      question_over("q", QuestionType::choice, {"red", "green", "blue\nD. black"});
};

TEST_F(Chat, ANoulIsTheShareOfYesInAnySpelling) {
  always({{"Yes", 0.5}, {" yes", 0.1}, {"No", 0.2}, {"The", 0.2}});
  EXPECT_EQ(answer(yes_or_no), (provider::Distribution{.noul = 0.75, .label_mass = 0.8}));
}

TEST_F(Chat, TheStateComesFirstAndEachOptionHasOneLine) {
  always({{"A", 0.9}, {"B", 0.05}, {"C", 0.05}});
  answer(three);
  EXPECT_THAT(text_of(bodies.at(0).at("messages").at(0).at("content")),
              testing::AllOf(testing::StartsWith("The state."),
                             HasSubstr("\nA. red\nB. green\nC. blue D. black\n")));
}

TEST_F(Chat, BothOrdersAreMappedBackAndAveraged) {
  respond = [](const std::string& prompt) {
    return prompt.contains("B. green") ? completion({{"B", 0.9}, {"A", 0.1}, {"C", 1e-9}})
                                       : completion({{"C", 0.7}, {"A", 0.3}, {"B", 1e-9}});
  };
  EXPECT_EQ(answer(three), (provider::Distribution{
                               .choice = 1, .probabilities = {0.05, 0.8, 0.15}, .label_mass = 1}));
}

TEST_F(Chat, ALikingForAnyOneLetterChoosesNothing) {
  for (const char* const letter : {"A", "B", "C"}) {
    always({{letter, 0.999}, {"The", 0.001}});
    EXPECT_LE(std::ranges::max(answer(three).probabilities), 0.5) << letter;
  }
}

TEST_F(Chat, NoProbabilityOnAnyLabelIsSaid) {
  always({{"The", 0.7}, {"I", 0.3}});
  EXPECT_EQ(answer(yes_or_no).label_mass, 0);
}

TEST_F(Chat, UnusableLogprobsStopTheCall) {
  const auto message = [](std::string_view fields) {
    return HttpResponse{
        .status = 200,
        .body = fmt::format(R"({{"choices":[{{"message":{{{}}},"logprobs":null}}]}})", fields)};
  };
  for (const auto& [response, said] : std::vector<std::pair<HttpResponse, std::string>>{
           {completion({{"A", 1}, {"B", 0}, {"C", 0}}), "placeholders"},
           {completion({{"A", 1}, {"B", 1}, {"C", 1}}), "placeholders"},
           {completion({{"A", 0.5}, {"B", 0.1}}), "only 2 tokens"},
           {message(R"("content":"A")"), "no logprobs"},
           {message(R"("content":"","reasoning":"Okay")"), "thoughts"}}) {
    respond = [one = response](const std::string&) { return one; };
    const provider::Failure failure = ask({three}).reply.error();
    EXPECT_EQ(failure.kind, Fault::fatal);
    EXPECT_THAT(failure.cause, HasSubstr(said));
  }
}

TEST_F(Chat, EveryMessageIsCountedAndKeepsToTheConnections) {
  always({{"A", 0.5}, {"B", 0.2}, {"C", 0.1}, {"No", 0.2}});
  const provider::Outcome outcome = ask({three, yes_or_no, three});
  EXPECT_EQ(std::tuple(outcome.sent.requests, outcome.reply.value().answers.size(),
                       outcome.reply->input_tokens, peak),
            std::tuple(5, 3, 50, 2));
}

TEST_F(Chat, ARetrySendsOnlyTheMessagesThatWereNotAnswered) {
  respond = [this](const std::string&) {
    return bodies.size() == 2 ? HttpResponse{.status = 429}
                              : completion({{"A", 0.5}, {"B", 0.3}, {"C", 0.2}});
  };
  EXPECT_EQ(ask({three}).reply.error().kind, Fault::rate_limited);
  const provider::Outcome again = ask({three});
  EXPECT_EQ(std::tuple(again.sent.requests, again.reply.value().input_tokens), std::tuple(1, 20));
}

TEST_F(Chat, OllamaIsAskedThroughItsOwnApiAndToldNotToCut) {
  version = {.status = 200, .body = R"({"version":"0.24.0"})"};
  always({});
  ask({yes_or_no});
  ask({yes_or_no});
  EXPECT_THAT(urls, ElementsAre("http://127.0.0.1:1/api/version", "http://127.0.0.1:1/api/chat",
                                "http://127.0.0.1:1/api/chat"));
  EXPECT_EQ(bodies.at(0).at("truncate"), false);
}

TEST_F(Chat, NoPromptLeavesUntilOllamaIsRuledOut) {
  for (const HttpResponse& unclear :
       {HttpResponse{.status = 503}, HttpResponse{.fault = HttpFault::broken}}) {
    version = unclear;
    EXPECT_TRUE(ask({yes_or_no}).reply.error().may_pass());
  }
  EXPECT_THAT(bodies, IsEmpty());
}

TEST_F(Chat, AnOllamaBehindAProxyThatHidesItIsRefused) {
  respond = [](const std::string&) {
    HttpResponse response = completion({{"Yes", 0.9}, {"No", 0.1}});
    response.body.insert(1, R"("system_fingerprint":"fp_ollama",)");
    return response;
  };
  EXPECT_THAT(ask({yes_or_no}).reply.error().cause, HasSubstr("cuts a long prompt"));
}

// SmolLM2-1.7B-Instruct in real servers, with a window of 512 tokens.
class RecordedChat : public Chat, public testing::WithParamInterface<const char*> {
protected:
  RecordedChat() {
    std::istringstream lines(source_file(std::string("tests/provider/recorded/") + GetParam()));
    for (std::string line; std::getline(lines, line);) {
      exchanges_.push_back(json(line));
    }
    version = response_in(exchanges_.at(0));
    respond = [this](const std::string& prompt) {
      for (const Json& exchange : std::span(exchanges_).subspan(1)) {
        if (exchange.at("request") == bodies.back() &&
            urls.back().ends_with(exchange.at("path").get<std::string>())) {
          return response_in(exchange);
        }
      }
      ADD_FAILURE() << "no real server was sent this request for: " << prompt;
      return HttpResponse{.status = 404};
    };
  }

  provider::Outcome ask_about(std::string_view state, egress::Question question,
                              std::string_view instructions) {
    question.instructions = cleared(instructions);
    return ask({std::move(question)}, state);
  }

private:
  static HttpResponse response_in(const Json& exchange) {
    return {.status = exchange.at("status").get<int>(), .body = dump(exchange.at("response"))};
  }

  std::vector<Json> exchanges_;
};

TEST_P(RecordedChat, ANoulIsReadFromTheFirstToken) {
  const auto outcome =
      ask_about("My dog sleeps all day.", yes_or_no, "Is the text about an animal?");
  // The model could not tell.
  EXPECT_NEAR(outcome.reply.value().answers.at(0).value().noul.value_or(0), 0.44, 0.05);
}

TEST_P(RecordedChat, AChoiceIsReadFromBothOrders) {
  const auto topics = question_over("q", QuestionType::choice, {"weather", "pets", "money"});
  const auto outcome = ask_about("My dog sleeps all day.", topics, "What is the text about?");
  EXPECT_GT(outcome.reply.value().answers.at(0).value().probabilities.at(1).value_or(0), 0.95);
  EXPECT_EQ(bodies.size(), 2);
}

TEST_P(RecordedChat, APromptOverTheWindowIsTooLong) {
  std::string sevens;
  while (sevens.size() < 800) {
    sevens += "7 ";
  }
  EXPECT_EQ(ask_about(sevens, yes_or_no, "Is it long?").reply.error().kind, Fault::too_long);
}

INSTANTIATE_TEST_SUITE_P(Servers, RecordedChat,
                         testing::Values("ollama-0.24.jsonl", "llama.cpp-b9222.jsonl"));

TEST_F(Chat, OpenRouterIsToldNotToCut) {
  const provider::Endpoint endpoint{provider::chat_route, "https://openrouter.ai/api/v1", "m"};
  EXPECT_THAT(provider::chat_codec.encode(endpoint, request_of({yes_or_no})).at(0).body,
              HasSubstr(R"({"id":"context-compression","enabled":false})"));
}

}  // namespace

}  // namespace jevcore::test
