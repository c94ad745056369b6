// What Ollama, llama.cpp, vLLM, SGLang, Laya and OpenRouter say in their own words.
#include "support/questions.hpp"
#include "support/support.hpp"

namespace jevcore::test {
namespace {

class ServerReplies : public testing::Test {
protected:
  using Fault = provider::Failure::Kind;

  static auto decode(int status, const std::string& body,
                     const provider::Route& route = provider::local_route) {
    return decode_for(request_of({question_over("a", QuestionType::noul),
                                  question_over("b", QuestionType::noul)}),
                      {.status = status, .body = body}, {route, "http://127.0.0.1:1", "nimble"});
  }

  static provider::Failure failure(int status, const std::string& body,
                                   const provider::Route& route = provider::local_route) {
    const auto reply = decode(status, body, route);
    return reply ? provider::Failure{.cause = "(no failure)"} : reply.error();
  }
};

TEST_F(ServerReplies, EveryWayOfSayingTooLongCountsOnEveryRoute) {
  const std::vector<std::pair<int, std::string>> refusals{
      {400, "prompt 0 has 3764 tokens; expected 1–2050 (input is never truncated)"},
      {400, "prompt 1 requires 9000 context tokens for scoring; model has 8192"},
      {400, "decision prompt exceeds the model context"},
      {400, "question 2: state has 900 tokens; limit is 480 with this question"},
      {400, "the request exceeds the available context size, try increasing it"},
      {500, "input (900 tokens) is too large to process. increase the physical batch size"},
      {400, repeat("A long preamble. ", 30) + "It does not fit the context length"}};
  for (const auto& route : {provider::local_route, provider::live_route}) {
    for (const auto& [status, message] : refusals) {
      EXPECT_EQ(failure(status, dump({{"error", message}}), route).kind, Fault::too_long)
          << message;
    }
  }
  EXPECT_EQ(failure(429, R"({"error":"too many tokens this minute"})").kind, Fault::rate_limited);
  EXPECT_EQ(failure(500, R"({"error":"context canceled"})").kind, Fault::transient);
}

TEST_F(ServerReplies, ACutStateIsNoAnswerButIsPaidFor) {
  const auto with_usage = [](std::string_view flag) {
    return fmt::format(R"({{"answers":{{}},"usage":{{"input_tokens":512,{}}}}})", flag);
  };
  for (const char* const flag : {R"("truncated":true)", R"("truncated_questions":["q"])"}) {
    EXPECT_EQ(failure(200, with_usage(flag)).kind, Fault::too_long);
    EXPECT_EQ(failure(200, with_usage(flag)).input_tokens, 512);
  }
  EXPECT_TRUE(decode(200, with_usage(R"("truncated":false,"truncated_questions":[])")));
  EXPECT_TRUE(decode(200, with_usage(R"("truncated":null,"truncated_questions":0)")));
}

TEST_F(ServerReplies, AModelThatIsRefusedOrCannotJudgeStopsTheCallAndNamesItsSetting) {
  for (const auto& [status, body] : std::vector<std::pair<int, std::string>>{
           {404, R"({"error":"model \"nimble\" not found, try pulling it first"})"},
           {404, R"({"error":{"message":"The model `nimble` does not exist."}})"},
           {422, R"({"detail":"Unknown model: nimble"})"},
           {422, R"({"detail":[{"loc":["body","model"],"msg":"Value error"}]})"},
           {501, R"({"error":{"message":"This model does not support decisions"}})"}}) {
    EXPECT_EQ(failure(status, body).kind, Fault::fatal) << body;
    EXPECT_THAT(failure(status, body).advice, HasSubstr("JEV_LOCAL_MODEL")) << body;
  }
  EXPECT_EQ(failure(400, R"({"error":"model nimble takes 26 options"})").kind, Fault::refused);
}

TEST_F(ServerReplies, LabelMassEndsUpInItsAnswer) {
  const auto reply = decode(200, R"({"diagnostics":{"a":{"label_mass":0.02},"d":{"label_mass":1}},
      "answers":{"a":{"type":"noul","noul":1},"b":{"type":"noul","noul":0,"x_label_mass":0.5}}})");
  EXPECT_EQ(reply.value().answers.at(0).value().label_mass, 0.02);
  EXPECT_EQ(reply.value().answers.at(1).value().label_mass, 0.5);
}

TEST_F(ServerReplies, OpenRoutersPassing402IsARateLimit) {
  const std::string body =
      R"({"error":{"code":402,"metadata":{"limit_source":"openrouter_in_flight_budget"}}})";
  for (const int status : {402, 200}) {
    EXPECT_EQ(failure(status, body, provider::openrouter_route).kind, Fault::rate_limited);
  }
}

TEST_F(ServerReplies, AServerWithoutSystemOneIsGivenTheChatSettings) {
  EXPECT_THAT(failure(404, "404 page not found").advice,
              HasSubstr("JEV_PROVIDER=chat JEV_CHAT_BASE_URL=http://127.0.0.1:1/v1"));
}

}  // namespace
}  // namespace jevcore::test
