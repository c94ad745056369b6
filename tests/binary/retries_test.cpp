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

void expect_a_stall_to_be_retried() {
  Provider provider(first_stalls);
  Host host(provider.env());
  const auto start = Clock::now();
  EXPECT_EQ(host.result("jev_ask", ask_about("text"))["egress"]["requests"], 2);
  EXPECT_GE(Clock::now() - start, 10s);
}

void expect_a_local_model_to_get_longer() {
  Provider provider(first_stalls);
  Host host(Env{{"JEV_PROVIDER", "local"}, {"JEV_LOCAL_BASE_URL", provider.url()}});
  const int call = host.start("jev_ask", ask_about("text"));
  host.process.wait_until("the request", [&] { return provider.count() == 1; });
  host.process.idle(10300ms);
  provider.release();
  EXPECT_EQ(host.result(call)["egress"]["requests"], 1);
}

// As when a laptop wakes on another network. An HTTP/2 connection outlives a timed-out stream.
void expect_a_dead_connection_to_be_left() {
  const Authority authority;
  Provider provider;
  const Http2Front front(provider.port(), authority.issue("DNS:provider.test"));
  Proxy proxy(front.port());
  Host host(live_route("https://provider.test") +
            Env{{"SSL_CERT_FILE", authority.file()}, {"HTTPS_PROXY", "http://" + proxy.address()}});
  host.result("jev_ask", ask_about("opens the connection"));
  proxy.silence_open_tunnels();

  EXPECT_EQ(host.result("jev_rank", rank_apart(3))["egress"]["requests"], 6);
  EXPECT_EQ(host.result("jev_ask", ask_about("a later call"))["egress"]["requests"], 1);
}

TEST(ProviderRetries, AnAttemptGetsTenSeconds) {
  side_by_side({{"stall", expect_a_stall_to_be_retried},
                {"local", expect_a_local_model_to_get_longer},
                {"dead connection", expect_a_dead_connection_to_be_left}});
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
