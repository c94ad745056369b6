// When a request is tried again, on the real clock.
#include "binary/support/host.hpp"
#include "binary/support/http2_front.hpp"
#include "binary/support/provider.hpp"
#include "binary/support/proxy.hpp"
#include "binary/support/side_by_side.hpp"

namespace blackbox {
namespace {

Reply first_stalls(const Request& request) {
  return delivered(request.number == 0 ? Delivery::held : Delivery::whole)(request);
}

TEST(ProviderRetries, ASlowReplyIsReceivedWithinTheTimeout) {
  Provider provider(first_stalls);
  Host host(provider.env());
  const int call = host.start("jev_ask", ask_about("text"));
  host.process.wait_until("the request", [&] { return provider.count() == 1; });
  host.process.idle(11s);
  provider.release();
  EXPECT_EQ(host.result(call)["egress"]["requests"], 1);
}

// An HTTP/2 connection outlives a stream that timed out.
TEST(ProviderRetries, AConnectionThatFellSilentIsLeft) {
  const Authority authority;
  Provider provider;
  const Http2Front front(provider.port(), authority.issue("DNS:provider.test"));
  Proxy proxy(front.port());
  Host host(live_route("https://provider.test") +
            Env{{"SSL_CERT_FILE", authority.file()},
                {"JEV_TIMEOUT_MS", "3000"},
                {"HTTPS_PROXY", "http://" + proxy.address()}});
  host.result("jev_ask", ask_about("opens the connection"));
  proxy.silence_open_tunnels();

  EXPECT_THAT(host.failure("jev_rank", rank_apart(3)), HasSubstr("JEV_TIMEOUT_MS"));
  EXPECT_EQ(host.result("jev_ask", ask_about("a later call"))["egress"]["requests"], 1);
}

TEST(ProviderRetries, RetryAfterIsAFloorOnTheWait) {
  const auto waits = [](const std::map<std::string, std::string>& headers) {
    Provider provider([&](const Request& request) {
      return request.number == 0 ? Reply{.status = 429, .headers = headers} : judged(request);
    });
    Host host(provider.env());
    host.result("jev_ask", ask_about("text"));
    EXPECT_GE(provider.requests().at(1).arrived - provider.requests().at(0).arrived, 900ms);
  };
  side_by_side({{"seconds", [&] { waits({{"Retry-After", "0.9"}}); }},
                {"ms", [&] { waits({{"retry-after-ms", "900"}, {"Retry-After", "3600"}}); }}});
}

TEST(ProviderRetries, AWaitPastTheDeadlineFailsAtOnceAndHoldsBackLaterCalls) {
  Provider provider(always({.status = 429, .headers = {{"Retry-After", "3600"}}}));
  Host host(provider.env({{"JEV_TIMEOUT_MS", "600000"}}));

  EXPECT_THAT(host.failure("jev_ask", ask_about("first")), mentions("3,?600 s"));
  EXPECT_THAT(host.failure("jev_ask", ask_about("second")),
              AllOf(mentions("3,?[56][0-9][0-9](\\.[0-9]+)? s"), mentions("nothing was sent")));
  EXPECT_EQ(provider.count(), 1);
}

}  // namespace
}  // namespace blackbox
