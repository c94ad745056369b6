#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"
#include "binary/support/sockets.hpp"

#include <fstream>
#include <set>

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
  Provider provider(delivered(Delivery::held), authority.issue());
  Host host(provider.env({{"SSL_CERT_FILE", authority.file()}}));
  const int call = host.start("jev_rank", rank_apart(8));
  host.process.wait_until("eight requests", [&] { return provider.count() == 8; });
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

// nghttpx, which speaks HTTP/2 over TLS in front of the provider.
class Http2 : public testing::Test {
protected:
  void SetUp() override {
    front.wait_until("nghttpx", [&] { return front.err.contains("Listening on"); });
  }

  Env env() const {
    return live_route("https://" + loopback(port.port)) + Env{{"SSL_CERT_FILE", authority.file()}};
  }

  // The protocol and client port of each connection that carried the requests.
  std::set<std::string> connections_after(size_t requests) {
    std::vector<std::string> lines;
    front.wait_until("the access log", [&] {
      std::ostringstream log;
      log << std::ifstream(folder / "access.log").rdbuf();
      lines = lines_of(log.str());
      return lines.size() >= requests;
    });
    return {lines.begin(), lines.end()};
  }

  Authority authority;
  Identity identity = authority.issue();
  Provider provider{delivered(Delivery::held, "slow")};
  Folder folder;
  BoundPort port;
  Child front{
      JEVCORE_NGHTTPX,
      {.args = {"--conf=/dev/null", "--single-process", "--no-ocsp",
                "--frontend=127.0.0.1," + std::to_string(port.port),
                "--backend=127.0.0.1," + std::to_string(provider.port()),
                "--accesslog-file=" + folder / "access.log",
                "--accesslog-format=$alpn $remote_port", identity.key, identity.certificate}}};
};

TEST_F(Http2, RequestsInFlightShareOneConnection) {
  Host host(env());
  const int call = host.start("jev_rank", rank_apart(40, "slow"));
  host.process.wait_until("eight requests at once", [&] { return provider.count() == 8; });
  provider.release();

  EXPECT_EQ(host.result(call)["ranking"].size(), 40);
  EXPECT_THAT(connections_after(40), ElementsAre(testing::StartsWith("h2 ")));
}

TEST_F(Http2, CancellingOneStreamLeavesTheOthers) {
  Host host(env());
  const int cancelled = host.start("jev_ask", ask_about("slow, and cancelled"));
  const int kept = host.start("jev_ask", ask_about("slow, odds=88"));
  host.process.wait_until("both requests", [&] { return provider.count() == 2; });

  host.cancel(cancelled);
  host.process.wait_until("the stream to close", [&] { return provider.abandoned() == 1; });
  provider.release();

  EXPECT_EQ(host.result(kept)["answers"]["q"]["noul"], 0.88);
  EXPECT_EQ(provider.count(), 2);
  EXPECT_FALSE(host.answered(cancelled));
}

}  // namespace
}  // namespace blackbox
