// What goes over the wire, and that the report and the receipt tell the truth about it.
#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

namespace blackbox {
namespace {

size_t bytes_of(const std::vector<Request>& requests, size_t from = 0) {
  size_t bytes = 0;
  for (const Request& request : requests) {
    bytes += request.number >= from ? request.body.size() : 0;
  }
  return bytes;
}

size_t code_points(const Json& value) {
  return std::ranges::count_if(value.dump(), [](char c) { return (c & 0xC0) != 0x80; });
}

TEST(ProviderWire, EachRouteGetsOnlyItsOwnKey) {
  const std::map<std::string, std::string> authorizations{
      {"live", "Bearer " + typesafe_key()},
      {"openrouter", "Bearer " + openrouter_key()},
      {"local", ""}};
  for (const auto& [route, authorization] : authorizations) {
    SCOPED_TRACE(route);
    Provider provider;
    Host host({{"JEV_PROVIDER", route},
               {"TYPESAFE_API_KEY", typesafe_key()},
               {"OPENROUTER_API_KEY", openrouter_key()},
               {"TYPESAFE_BASE_URL", provider.url() + "/live/"},
               {"OPENROUTER_BASE_URL", provider.url() + "/openrouter/v1"},
               {"JEV_LOCAL_BASE_URL", provider.url() + "/local/v1/systemone"}});

    Json result =
        host.result("jev_ask", ask_about("I tried " + typesafe_key() + " and " + openrouter_key()));

    EXPECT_EQ(result["provider"], route);
    EXPECT_EQ(result["model"], "jev-loopback");
    ASSERT_EQ(provider.count(), 1);
    const Request request = provider.requests()[0];
    EXPECT_EQ(request.path, "/" + route + "/v1/systemone");
    EXPECT_EQ(request.authorization, authorization);
    EXPECT_THAT(request.headers, testing::Contains(testing::Pair(mentions("^content-type$"),
                                                                 mentions("^application/json"))));
    EXPECT_THAT(request.body, Not(HasSubstr(typesafe_key())));
    EXPECT_THAT(request.body, Not(HasSubstr(openrouter_key())));
  }
}

TEST(ProviderWire, TheReportNamesTheEndpointBeforeAnythingIsSent) {
  Provider provider;
  Host host(provider.env({{"JEV_LOG_LEVEL", "silent"}}));
  host.ping();
  EXPECT_EQ(host.finish(), 0);

  EXPECT_THAT(
      host.process.err,
      testing::StartsWith("[jevcore] provider=live  endpoint=" + provider.url() + "  egress=ON\n"));
  EXPECT_EQ(provider.count(), 0);
}

TEST(ProviderWire, CallsShareOneConnection) {
  Provider provider;
  Host host(provider.env());
  for (int call = 0; call < 10; ++call) {
    host.result("jev_ask", ask_about("call " + std::to_string(call)));
  }
  EXPECT_EQ(provider.count(), 10);
  EXPECT_EQ(provider.connections(), 1);
}

TEST(ProviderWire, ALargeJobKeepsToItsConnections) {
  Provider provider;
  Host host(provider.env({{"JEV_CONCURRENCY", "4"}}));
  host.result("jev_rank", rank_apart(100));
  EXPECT_EQ(provider.count(), 100);
  EXPECT_LE(provider.connections(), 4);
}

TEST(ProviderWire, RedirectsAreNotFollowed) {
  Provider elsewhere;
  for (const int status : {301, 302, 307, 308}) {
    Provider provider(
        always({.status = status, .headers = {{"Location", elsewhere.url() + "/v1/systemone"}}}));
    Host host(provider.env());
    EXPECT_THAT(host.failure("jev_ask", ask_about("text")),
                AllOf(HasSubstr(std::to_string(status)), mentions("redirect"),
                      HasSubstr("TYPESAFE_BASE_URL")));
    EXPECT_EQ(provider.count(), 1);
  }
  EXPECT_EQ(elsewhere.count(), 0);
}

TEST(ProviderWire, ANetrcFileAddsNoCredentials) {
  Folder home;
  home.write(".netrc", "default login someone password " + openrouter_key() + "\n");
  Provider provider;
  Host host(Env{
      {"JEV_PROVIDER", "local"}, {"JEV_LOCAL_BASE_URL", provider.url()}, {"HOME", home.path()}});
  host.result("jev_ask", ask_about("text"));
  EXPECT_EQ(provider.requests().at(0).authorization, "");
}

TEST(ProviderWire, TheReceiptEqualsWhatTheProviderSaw) {
  Provider provider([](const Request& request) {
    return request.number % 50 == 1 ? Reply{.status = 503, .body = "{}"} : judged(request);
  });
  Host host(provider.env());
  const std::string text = "请看 \"this\" " + github_token() + "\n";
  const std::map<std::string, Json> calls{
      {"jev_ask", ask_about(text)},
      {"jev_check", {{"claim", "It rained."}, {"evidence", text + prose(1000)}}},
      {"jev_rank", rank_apart(60, "候选")}};

  for (const auto& [tool, arguments] : calls) {
    SCOPED_TRACE(tool);
    const size_t before = provider.count();
    Json result = host.result(tool, arguments);
    EXPECT_EQ(result["egress"]["endpoint"], provider.url());
    EXPECT_EQ(result["egress"]["requests"], provider.count() - before);
    EXPECT_EQ(result["egress"]["bytes"], bytes_of(provider.requests(), before));
    EXPECT_EQ(result["egress"]["redactions"].size(), tool == "jev_rank" ? 0 : 1);
    EXPECT_EQ(result.value("incomplete", 0), 0);
  }
  EXPECT_THAT(provider.received(), Not(HasSubstr(github_token())));
}

// libcurl silently sends a request again when a connection that it reused turns out to be dead.
TEST(ProviderWire, TheReceiptCountsARequestRepeatedOnANewConnection) {
  Provider provider([](const Request& request) {
    return request.number == 1 ? Reply{.delivery = Delivery::reset} : judged(request);
  });
  Host host(provider.env());
  host.result("jev_ask", ask_about("opens the connection"));

  Json receipt = host.result("jev_ask", ask_about("finds it dead"))["egress"];

  EXPECT_EQ(provider.count(), 3);
  EXPECT_EQ(receipt["requests"], 2);
  EXPECT_EQ(receipt["bytes"], bytes_of(provider.requests(), 1));
}

TEST(ProviderWire, AReusedReplySendsNothing) {
  Provider provider;
  Host host(provider.env());
  Json first = host.result("jev_ask", ask_about("odds=90"));
  Json second = host.result("jev_ask", ask_about("odds=90"));

  EXPECT_EQ(provider.count(), 1);
  EXPECT_EQ(second["answers"], first["answers"]);
  EXPECT_EQ(second["egress"]["requests"], 0);
  EXPECT_EQ(second["egress"]["bytes"], 0);
  EXPECT_EQ(second["egress"]["cached"], 1);
}

TEST(ProviderWire, NoRequestExceedsTheReportedCap) {
  Provider provider;
  Host host(provider.env({{"JEV_MAX_STATE_CHARS", "2000"}, {"JEV_CACHE_SECONDS", "0"}}));
  const std::string text = repeated("漢字 \"quoted\"\t\x01 😀 ", 1000);
  host.result("jev_check", {{"claim", "It rained."}, {"evidence", text}});
  host.result("jev_rank", {{"query", "rain"}, {"candidates", {text, "short"}}});

  EXPECT_EQ(host.finish(), 0);
  EXPECT_THAT(host.process.err, HasSubstr("tool:jev_check  { state<=2000c"));
  EXPECT_GT(provider.count(), 10);
  for (const Request& request : provider.requests()) {
    EXPECT_LE(code_points(request.state()), 2000);
  }
}

}  // namespace
}  // namespace blackbox
