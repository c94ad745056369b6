#include "binary/support/proxy.hpp"

#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"

#include <openssl/evp.h>

namespace blackbox {
namespace {

std::string base64(const std::string& text) {
  const std::vector<unsigned char> bytes(text.begin(), text.end());
  std::vector<unsigned char> encoded(bytes.size() * 2 + 4);
  const int size = EVP_EncodeBlock(encoded.data(), bytes.data(), static_cast<int>(bytes.size()));
  return {encoded.begin(), encoded.begin() + size};
}

// The provider goes by a name that only the proxy can resolve.
class ProviderProxy : public testing::Test {
protected:
  Env env(const Env& more) const {
    return live_route("https://provider.test") + Env{{"SSL_CERT_FILE", authority.file()}} + more;
  }

  Authority authority;
  Provider provider{judged, authority.issue("DNS:provider.test")};
  std::string login = "dock7worker:" + repeated("kite9", 2);
};

TEST_F(ProviderProxy, TunnelsThroughEachOfTheUsualVariables) {
  for (const char* variable : {"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"}) {
    SCOPED_TRACE(variable);
    Proxy proxy(provider.port());
    Host host(env({{variable, "http://" + proxy.address()}}));

    EXPECT_EQ(host.result("jev_ask", ask_about("odds=91"))["answers"]["q"]["noul"], 0.91);
    EXPECT_EQ(host.result("jev_ask", ask_about("odds=12"))["answers"]["q"]["noul"], 0.12);

    EXPECT_THAT(proxy.requests(), ElementsAre(Not(HasSubstr(typesafe_key()))));
    EXPECT_THAT(host.process.err, mentions("proxy[^\n]*127\\.0\\.0\\.1"));
  }
}

TEST_F(ProviderProxy, TheEnvFileWinsOverTheEnvironment) {
  Proxy inherited(provider.port());
  Proxy chosen(provider.port());
  Folder folder;
  const std::string file = folder.write("settings", "HTTPS_PROXY=http://" + chosen.address());
  // Either spelling in the environment is the same setting.
  for (const char* variable : {"HTTPS_PROXY", "https_proxy"}) {
    Host host(Launch{.args = {"--env-file", native(file)},
                     .env = env({{variable, "http://" + inherited.address()}})});
    host.result("jev_ask", ask_about("text"));
    EXPECT_THAT(inherited.requests(), IsEmpty()) << variable;
  }
  EXPECT_EQ(chosen.requests().size(), 2);
}

TEST_F(ProviderProxy, CredentialsReachTheProxyAndNobodyElse) {
  Proxy proxy(provider.port(), base64(login));
  Host host(env(
      {{"HTTPS_PROXY", "http://" + login + "@" + proxy.address()}, {"JEV_LOG_LEVEL", "debug"}}));
  host.result("jev_ask", ask_about("text"));
  EXPECT_EQ(host.finish(), 0);

  EXPECT_THAT(host.process.out + host.process.err,
              Not(AnyOf(mentions("dock7worker|kite9"), HasSubstr(base64(login)))));
  EXPECT_THAT(provider.requests().at(0).headers,
              Not(testing::Contains(testing::Key(mentions("proxy")))));
}

TEST_F(ProviderProxy, RefusedCredentialsAreExplainedButNotShown) {
  Proxy proxy(provider.port(), base64("somebody:else"));
  Host host(env(
      {{"HTTPS_PROXY", "http://" + login + "@" + proxy.address()}, {"JEV_LOG_LEVEL", "debug"}}));

  EXPECT_THAT(host.failure("jev_ask", ask_about("text")),
              AllOf(HasSubstr("407"), mentions("https_proxy"), mentions("nothing was sent")));
  EXPECT_EQ(host.finish(), 0);
  EXPECT_THAT(host.process.out + host.process.err, Not(mentions("dock7worker|kite9")));
  EXPECT_EQ(provider.count(), 0);
}

TEST_F(ProviderProxy, AMalformedAddressStopsStartUpWithoutShowingCredentials) {
  const Outcome outcome = run({.env = env({{"HTTPS_PROXY", "http://" + login + "@127.0.0.1:x"}})});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("HTTPS_PROXY"), Not(mentions("dock7worker|kite9"))));
}

TEST_F(ProviderProxy, AProxyThatIsDownIsNamedAsTheCause) {
  const BoundPort closed;
  Host host(env({{"HTTPS_PROXY", "http://" + loopback(closed.port)}}));
  EXPECT_THAT(host.failure("jev_ask", ask_about("text")),
              AllOf(mentions("proxy"), mentions("nothing was sent")));
}

TEST_F(ProviderProxy, TheCertificateIsStillVerified) {
  Provider impostor(judged, authority.issue("DNS:other.test"));
  Proxy proxy(impostor.port());
  Host host(env({{"HTTPS_PROXY", "http://" + proxy.address()}}));

  EXPECT_THAT(host.failure("jev_ask", ask_about("text")), mentions("certificate"));
  EXPECT_THAT(proxy.requests(), Not(IsEmpty()));
  EXPECT_EQ(impostor.count(), 0);
}

// By the report alone: a call would look the name up.
TEST_F(ProviderProxy, NoProxyExemptsTheHost) {
  Proxy proxy(provider.port());
  const auto report = [&](const std::string& exempt) {
    return run({.env = env({{"HTTPS_PROXY", "http://" + proxy.address()}, {"NO_PROXY", exempt}})})
        .err;
  };
  for (const char* exempt : {"provider.test", "other.test, .test", "*"}) {
    EXPECT_THAT(report(exempt), AllOf(HasSubstr("egress=ON"), Not(HasSubstr("127.0.0.1"))));
  }
  EXPECT_THAT(report("vider.test"), HasSubstr("127.0.0.1"));
}

TEST_F(ProviderProxy, LoopbackIsNeverProxied) {
  Proxy proxy(provider.port());
  Env proxied{{"SSL_CERT_FILE", authority.file()}};
  for (const char* variable : {"http_proxy", "HTTP_PROXY", "https_proxy", "all_proxy"}) {
    proxied[variable] = "http://" + proxy.address();
  }
  const Provider plain;
  const Provider secure(judged, authority.issue());
  for (const Provider* nearby : {&plain, &secure}) {
    Host host(nearby->env(proxied));
    host.result("jev_ask", ask_about("text"));
    EXPECT_EQ(nearby->count(), 1);
    EXPECT_THAT(host.process.err, Not(mentions("proxy")));
  }
  EXPECT_THAT(proxy.requests(), IsEmpty());
}

}  // namespace
}  // namespace blackbox
