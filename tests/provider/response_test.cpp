#include "egress/redactor.hpp"
#include "provider/mock_provider.hpp"
#include "support/questions.hpp"
#include "support/support.hpp"

namespace jevcore::test {
namespace {

using FailureKind = provider::Failure::Kind;

auto decoded(const HttpResponse& response) {
  return decode_for(request_of({question_over("q", QuestionType::noul)}), response,
                    {provider::live_route, "https://api.test", "jev-latest", {"plain-key-value"}});
}

TEST(Wire, ReadsAReplyAndIgnoresWhatItDoesNotKnow) {
  const auto reply = decoded(
      {.status = 200, .body = R"({"id":"x","model":"jev-2","answers":{"q":{"type":"noul","noul":1}},
      "usage":{"input_tokens":7,"output_tokens":null,"cost":0.25}})"});
  ASSERT_TRUE(reply);
  EXPECT_EQ(reply->model, "jev-2");
  EXPECT_EQ(reply->answers.at(0).value().noul, 1);
  EXPECT_EQ(reply->input_tokens, 7);
  EXPECT_EQ(reply->output_tokens, std::nullopt);
  EXPECT_EQ(reply->cost_usd, 0.25);
}

TEST(Wire, EachFailureHasItsKindItsCauseAndAdvice) {
  struct Row {
    int status;
    const char* body;
    FailureKind kind;
    const char* said;
  };
  for (
      const Row& row : std::initializer_list<Row>{
          {400, R"({"detail":{"error_type":"max_tokens_exceeded"}})", FailureKind::too_long,
           "too long"},
          {400,
           R"({"error":{"message":"HTTP 400: {\"detail\":{\"error_type\":\"max_tokens_exceeded\"}}"}})",
           FailureKind::too_long, "JEV_MAX_STATE_CHARS"},
          {400, R"({"detail":"Unknown model: x"})", FailureKind::fatal, "TYPESAFE_MODEL"},
          {400, R"({"detail":"Too many options"})", FailureKind::refused, "Too many options"},
          {400, R"({"detail":"invalid: the model takes 26 options"})", FailureKind::refused, "26"},
          {403, R"({"error":{"code":403,"message":"HTTP 403: <html>"}})", FailureKind::blocked,
           "(HTTP 403)"},
          {422, R"({"detail":[{"loc":["body","state"],"msg":"Bad"}]})", FailureKind::refused,
           "body.state: Bad"},
          {401, "{}", FailureKind::fatal, "TYPESAFE_API_KEY"},
          {402, "", FailureKind::fatal, "credit"},
          {403, R"({"detail":"no key"})", FailureKind::fatal, "TYPESAFE_API_KEY"},
          {403, "<html>", FailureKind::blocked, "The key is fine"},
          {404, "404 page not found", FailureKind::fatal, "TYPESAFE_BASE_URL"},
          {408, "", FailureKind::transient, "HTTP 408"},
          {413, "<html>", FailureKind::too_long, "HTTP 413"},
          {422, R"({"detail":[{"msg":"Field required"}]})", FailureKind::refused, "Field required"},
          {451, R"({"title":"Not offered here.","status":451})", FailureKind::fatal,
           "Not offered here."},
          {451, R"({"title":"Not offered here.","detail":"See the terms."})", FailureKind::fatal,
           "Not offered here.: See the terms."},
          {429, R"({"error":{"code":"insufficient_quota"}})", FailureKind::fatal, "credit"},
          {429, "", FailureKind::rate_limited, "JEV_CONCURRENCY"},
          {529, R"({"answers":{}})", FailureKind::overloaded, "overloaded"},
          {302, "", FailureKind::fatal, "redirects"},
          {200, "<html>", FailureKind::refused, "web page"},
          {200, R"({"answers":[]})", FailureKind::refused, "not a System One reply"},
          {200, R"({"error":{"code":429,"message":"slow"}})", FailureKind::rate_limited,
           "HTTP 429"}}) {
    const auto reply = decoded({.status = row.status, .body = row.body});
    ASSERT_FALSE(reply) << row.body;
    EXPECT_EQ(reply.error().kind, row.kind) << row.status << row.body;
    EXPECT_THAT(reply.error().cause + reply.error().advice, HasSubstr(row.said));
  }
}

TEST(Wire, AnErrorPassesOnNeitherSecretsNorTheBody) {
  const Json body{{"detail", {{{"msg", "bad plain-key-value"}, {"input", "ECHO"}}}},
                  {"user_id", "ACCOUNT"}};
  const auto failure = decoded({.status = 422,
                                .headers = {{"x-generation-id", "gen plain-key-value"}},
                                .body = dump(body)})
                           .error();
  EXPECT_EQ(failure.cause,
            "the provider refused the request (HTTP 422: bad [redacted:configured-key#1])");
  EXPECT_EQ(failure.request_id, "gen [redacted:configured-key#1]");
}

TEST(Wire, ALongErrorIsShortened) {
  const auto failure =
      decoded({.status = 422, .body = dump({{"detail", repeat("x ", 500)}})}).error();
  EXPECT_THAT(failure.cause, HasSubstr("x x ..."));
  EXPECT_LT(failure.cause.size(), 300);
}

TEST(Wire, ReadsTheWaitAskedFor) {
  const auto wait = [](decltype(HttpResponse::headers) headers, std::optional<Millis> date = {}) {
    return decoded({.status = 429, .headers = std::move(headers), .until_retry_date = date})
        .error()
        .wait;
  };
  EXPECT_EQ(wait({{"retry-after", "1.5"}}), Millis(1500));
  EXPECT_EQ(wait({{"retry-after", "9"}, {"retry-after-ms", "20"}}), Millis(20));
  EXPECT_EQ(wait({{"retry-after", "a date"}}, Millis(3000)), Millis(3000));
  EXPECT_EQ(wait({{"retry-after", " "}}), std::nullopt);
  EXPECT_EQ(wait({{"retry-after", "-5"}}), std::nullopt);
}

TEST(Mock, GivesTheSameAnswersOnEveryPlatform) {
  provider::MockProvider mock;
  mock.start(1, request_of({question_over("n", QuestionType::noul),
                            question_over("s", QuestionType::score, {"a", "b"})}));
  const auto answers = mock.collect().at(0).reply.value().answers;
  EXPECT_EQ(answers.at(0).value().noul, 0.5124);
  EXPECT_EQ(answers.at(1).value().score, 0.5372);
}

}  // namespace
}  // namespace jevcore::test
