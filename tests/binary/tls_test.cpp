#include "binary/support/host.hpp"
#include "binary/support/http2_front.hpp"
#include "binary/support/provider.hpp"
#include "binary/support/sockets.hpp"

namespace blackbox {
namespace {

// A refusal that no retry can cure, and that the user can act on.
void expect_refused_unsent(const Provider& provider, const Env& trust, const std::string& advice) {
  Host host(provider.env(trust));
  EXPECT_THAT(host.failure("jev_ask", ask_about("text")),
              AllOf(mentions("certificate"), HasSubstr(advice), mentions("nothing was sent")));
  EXPECT_EQ(provider.count(), 0);
}

TEST(ProviderTls, TrustsTheAuthorityInSslCertFile) {
  const Authority authority;
  Provider provider(judged, authority.issue());
  Host host(provider.env({{"SSL_CERT_FILE", authority.file()}}));

  EXPECT_EQ(host.result("jev_ask", ask_about("odds=91"))["answers"]["q"]["noul"], 0.91);
  EXPECT_EQ(host.result("jev_ask", ask_about("odds=12"))["answers"]["q"]["noul"], 0.12);
  EXPECT_EQ(provider.connections(), 1);
}

TEST(ProviderTls, TrustsTheAuthorityInSslCertDir) {
  const Authority authority;
  Provider provider(judged, authority.issue());
  Host host(provider.env({{"SSL_CERT_DIR", authority.hashed_directory()}}));
  EXPECT_EQ(host.result("jev_ask", ask_about("odds=91"))["answers"]["q"]["noul"], 0.91);
}

TEST(ProviderTls, TrustsBothWhenBothAreSet) {
  const Authority in_file;
  const Authority in_directory;
  for (const Authority* signer : {&in_file, &in_directory}) {
    Provider provider(judged, signer->issue());
    Host host(provider.env(
        {{"SSL_CERT_FILE", in_file.file()}, {"SSL_CERT_DIR", in_directory.hashed_directory()}}));
    EXPECT_EQ(host.result("jev_ask", ask_about("odds=91"))["answers"]["q"]["noul"], 0.91);
  }
}

TEST(ProviderTls, TakesTheAuthorityFromTheEnvFile) {
  const Authority authority;
  const Authority stranger;
  Provider provider(judged, authority.issue());
  Folder folder;
  const std::string file = folder.write("settings", "SSL_CERT_FILE='" + authority.file() + "'\n");
  Host host(Launch{.args = {"--env-file", native(file)},
                   .env = provider.env({{"SSL_CERT_FILE", stranger.file()}})});
  EXPECT_EQ(host.result("jev_ask", ask_about("odds=91"))["answers"]["q"]["noul"], 0.91);
}

TEST(ProviderTls, RefusesAnAuthorityThatTheSystemDoesNotKnow) {
  const Authority authority;
  expect_refused_unsent(Provider(judged, authority.issue()), {}, "SSL_CERT_FILE");
}

TEST(ProviderTls, RefusesAnotherAuthority) {
  const Authority authority;
  const Authority stranger;
  const Provider provider(judged, stranger.issue());
  expect_refused_unsent(provider, {{"SSL_CERT_FILE", authority.file()}}, "SSL_CERT_FILE");
  expect_refused_unsent(provider, {{"SSL_CERT_DIR", authority.hashed_directory()}}, "SSL_CERT_");
}

TEST(ProviderTls, RefusesACertificateForAnotherHost) {
  const Authority authority;
  expect_refused_unsent(Provider(judged, authority.issue("DNS:other.test")),
                        {{"SSL_CERT_FILE", authority.file()}}, "127.0.0.1");
}

TEST(ProviderTls, NamesAnUnusableAuthorityFile) {
  const Authority authority;
  Provider provider(judged, authority.issue());
  Folder folder;
  for (const std::string& file : {folder / "absent.pem", folder.write("text.pem", "no PEM\n")}) {
    const Outcome outcome = run({.env = provider.env({{"SSL_CERT_FILE", native(file)}})},
                                call_line(1, "jev_ask", ask_about("text")));
    EXPECT_THAT(outcome.out + outcome.err, HasSubstr("SSL_CERT_FILE")) << file;
  }
  EXPECT_EQ(provider.count(), 0);
}

TEST(ProviderTls, RequestsRunSideBySideWithoutHttp2) {
  const Authority authority;
  Provider provider(delivered(Delivery::held, "slow"), authority.issue());
  Host host(provider.env({{"SSL_CERT_FILE", authority.file()}}));
  // libcurl 8.23 hopes for HTTP/2 until it has seen a reply.
  host.result("jev_ask", ask_about("text"));
  const int call = host.start("jev_rank", rank_apart(8, "slow"));
  host.process.wait_until("eight requests", [&] { return provider.count() == 1 + 8; });
  EXPECT_EQ(provider.abandoned(), 0);
  provider.release();
  EXPECT_EQ(host.result(call)["egress"]["requests"], 8);
}

TEST(ProviderTls, NeverFallsBackToPlainText) {
  Provider provider;
  Host host(live_route("https://" + loopback(provider.port())) + Env{{"JEV_TIMEOUT_MS", "1000"}});
  EXPECT_THAT(host.failure("jev_ask", ask_about("text")), mentions("nothing was sent"));
  EXPECT_EQ(provider.count(), 0);
}

class Http2 : public testing::Test {
protected:
  Authority authority;
  Provider provider{delivered(Delivery::held)};
  Http2Front front{provider.port(), authority.issue()};
  Host host{live_route("https://" + loopback(front.port())) +
            Env{{"SSL_CERT_FILE", authority.file()}}};
};

TEST_F(Http2, RequestsInFlightShareOneConnection) {
  const int call = host.start("jev_rank", rank_apart(40));
  host.process.wait_until("eight requests at once", [&] { return provider.count() == 8; });
  provider.release();

  EXPECT_EQ(host.result(call)["ranking"].size(), 40);
  EXPECT_THAT(front.connections_after(40), ElementsAre(testing::StartsWith("h2 ")));
}

TEST_F(Http2, CancellingClosesItsStreamAndLeavesTheOthers) {
  const int cancelled = host.start("jev_ask", ask_about("text"));
  const int kept = host.start("jev_ask", ask_about("odds=88"));
  host.process.wait_until("both requests", [&] { return provider.count() == 2; });

  host.cancel(cancelled);
  host.process.wait_until("the stream to close", [&] { return provider.abandoned() > 0; });
  provider.release();

  EXPECT_EQ(host.result(kept)["answers"]["q"]["noul"], 0.88);
  EXPECT_EQ(provider.count(), 2) << "the stream stayed open until the other call was retried";
  EXPECT_FALSE(host.answered(cancelled));
}

// No later request is there to carry the reset out with it.
TEST_F(Http2, CancellingClosesTheLastStreamToo) {
  const int call = host.start("jev_ask", ask_about("text"));
  host.process.wait_until("the request", [&] { return provider.count() == 1; });
  host.cancel(call);
  host.process.wait_until("the stream to close", [&] { return provider.abandoned() == 1; });
}

}  // namespace
}  // namespace blackbox
