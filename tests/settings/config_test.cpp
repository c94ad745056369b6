#include "settings/config.hpp"

#include "output/estimate.hpp"
#include "settings/settings_table.hpp"
#include "support/support.hpp"

namespace jevcore::test {
namespace {

settings::LoadedConfig live_with(settings::Variables variables,
                                 settings::Variables from_file = {}) {
  variables.emplace("TYPESAFE_API_KEY", "plain-key-value");
  return settings::load_config({std::move(variables), std::move(from_file)});
}

TEST(EnvFile, ReadsWhatPeopleWrite) {
  EXPECT_EQ(settings::parse_env_file(
                "\xEF\xBB\xBF# note\r\n\r\nexport A=\"x y\" # why\r\n B = 'it#s' \r\n"
                "C=a#b # why\nD=\nE=\"C:\\new\\\"\nF=\"two\nlines\"\nG=1\nG==2")
                .value(),
            (settings::Variables{{"A", "x y"},
                                 {"B", "it#s"},
                                 {"C", "a#b"},
                                 {"D", ""},
                                 {"E", "C:\\new\\"},
                                 {"F", "two\nlines"},
                                 {"G", "=2"}}));
}

TEST(EnvFile, ErrorsNameTheLineAndNeverQuoteIt) {
  EXPECT_EQ(error_of(settings::parse_env_file("A=1\n\nbare-key\n")), "line 3 is not NAME=value");
  EXPECT_EQ(error_of(settings::parse_env_file("A=1\nB=\"key\n")),
            "the quote opened on line 2 is never closed");
}

TEST(EnvFile, AnOpenQuoteCannotSwallowASetting) {
  EXPECT_THAT(error_of(settings::parse_env_file("A=\"a\nJEV_PROVIDER=mock\nB=\"b\"")),
              HasSubstr("line 1"));
}

TEST(Config, TheRouteFollowsTheKeysUnlessNamed) {
  const auto route = [](settings::Variables variables,
                        settings::Purpose purpose = settings::Purpose::tools) {
    return settings::load_config({std::move(variables)}, purpose).config.endpoint.route.name;
  };
  EXPECT_EQ(route({}), "mock");
  EXPECT_EQ(route({{"TYPESAFE_API_KEY", "a"}, {"OPENROUTER_API_KEY", "b"}}), "live");
  EXPECT_EQ(route({{"TYPESAFE_API_KEY", "${KEY:-}"}, {"OPENROUTER_API_KEY", "b"}}), "openrouter");
  EXPECT_EQ(route({{"TYPESAFE_API_KEY", "$TYPESAFE_API_KEY"}}), "mock");
  EXPECT_EQ(route({{"TYPESAFE_API_KEY", "a"}, {"JEV_PROVIDER", " LOCAL "}}), "local");
  EXPECT_EQ(route({{"TYPESAFE_API_KEY", "a"}}, settings::Purpose::gate), "mock");
}

TEST(Config, BaseUrlsAreNormalised) {
  for (const auto& [given, kept] :
       {std::pair{"https://Gate.test/typesafe/v1/", "https://gate.test/typesafe"},
        {"https://a.test:8443/v1/systemone", "https://a.test:8443"},
        {"https://a.test/v1/x/", "https://a.test/v1/x"},
        {"http://127.9.0.1:1/", "http://127.9.0.1:1"},
        {"http://[::1]:1", "http://[::1]:1"}}) {
    const auto loaded = live_with({{"TYPESAFE_BASE_URL", given}});
    EXPECT_TRUE(loaded.check()) << given;
    EXPECT_EQ(loaded.config.endpoint.base_url, kept);
  }
}

TEST(Config, ABadValueIsNamedAndNotShown) {
  for (const auto& [name, value] : std::initializer_list<std::pair<std::string, std::string>>{
           {"TYPESAFE_BASE_URL", "http://127.0.0.1.evil.test"},
           {"TYPESAFE_BASE_URL", "http://localhost@evil.test"},
           {"TYPESAFE_BASE_URL", "https://u:p@a.test"},
           {"TYPESAFE_BASE_URL", "https://a.test/?q"},
           {"TYPESAFE_BASE_URL", "a.test"},
           {"TYPESAFE_API_KEY", "two words"},
           {"TYPESAFE_API_KEY", "key\r\nX: y"},
           {"TYPESAFE_MODEL", "${MODEL}"},
           {"TYPESAFE_DEFAULT_MODEL", "plain-key-value"},
           {"JEV_MIN_PROBABILITY", "nan"},
           {"JEV_MAX_STATE_CHARS", "1999"},
           {"JEV_CONCURRENCY", "-8"},
           {"JEV_TIMEOUT_MS", "50s"},
           {"JEV_FILE_ROOTS", "./here"},
           {"JEV_LOG_LEVEL", "loud"},
           {"JEV_MIN_CONFIDNCE", "0.9"},
           {"SSL_CERT_FILE", "${CA}"},
           {"HTTPS_PROXY", "${PROXY}"}}) {
    const std::string error = error_of(live_with({{name, value}}).check());
    EXPECT_THAT(error, testing::StartsWith(name)) << value;
    EXPECT_THAT(error, Not(HasSubstr(value)));
  }
}

TEST(Config, OnlyTheSelectedRouteIsJudged) {
  EXPECT_TRUE(
      live_with({{"OPENROUTER_MODEL", "gpt"}, {"JEV_LOCAL_BASE_URL", "x"}, {"JEV_OTHER", "1"}})
          .check());
  EXPECT_FALSE(
      live_with({{"JEV_PROVIDER", "local"}, {"JEV_LOCAL_BASE_URL", "https://a.test"}}).check());
  EXPECT_EQ(live_with({{"JEV_PROVIDER", "local"}}).config.key, "");
}

TEST(Config, OpenRouterTakesOnlyJev) {
  const auto takes = [](const char* model) {
    return settings::load_config({{{"OPENROUTER_API_KEY", "k"}, {"OPENROUTER_MODEL", model}}})
        .check()
        .has_value();
  };
  EXPECT_TRUE(takes("jev-latest") && takes("typesafe/jev-1.14") && takes("~typesafe/jev-latest"));
  EXPECT_FALSE(takes("typesafe/jev-latest") || takes("openai/gpt-5") || takes("jev-"));
}

TEST(Config, AKeyThatTheFileOverridesIsStillKeptIn) {
  const auto config = live_with({}, {{"TYPESAFE_API_KEY", "from-the-file"}}).config;
  EXPECT_EQ(config.key, "from-the-file");
  EXPECT_THAT(config.rules.known_keys, ElementsAre("from-the-file", "plain-key-value"));
}

TEST(Config, TheProxyFollowsTheUsualVariables) {
  const auto proxy = [](const std::string& url, const std::string& exempt,
                        settings::Variables file = {}) {
    return live_with({{"https_proxy", "u:p@proxy.test:3128"},
                      {"NO_PROXY", exempt},
                      {"TYPESAFE_BASE_URL", url}},
                     std::move(file))
        .config.proxy_host;
  };
  EXPECT_EQ(proxy("https://api.a.test", "pi.a.test, a.test:8443"), "proxy.test:3128");
  EXPECT_EQ(proxy("https://api.a.test", "", {{"ALL_PROXY", "socks5://s.test"}}), "s.test");
  EXPECT_EQ(proxy("https://api.a.test", "", {{"HTTPS_PROXY", ""}}), "");
  for (const char* exempt : {"*", "x, .A.test", "*.a.test", "api.a.test:443"}) {
    EXPECT_EQ(proxy("https://api.a.test", exempt), "") << exempt;
  }
  EXPECT_EQ(proxy("https://192.0.2.9", "192.0.2.0/24"), "");
  EXPECT_EQ(proxy("https://localhost", ""), "");
}

TEST(Config, TheManualListsEverySettingWithItsDefault) {
  const std::string manual = source_file("docs/settings.md");
  for (const settings::Setting& setting : settings::settings_table()) {
    const std::string fallback =
        setting.fallback.empty() ? "" : fmt::format("`{}` ", setting.fallback);
    EXPECT_THAT(manual, HasSubstr(fmt::format("| `{}` | {}|", setting.name, fallback)));
  }
}

TEST(Config, OnlyJevProviderSelectsOpenAiOrChat) {
  const auto loaded = settings::load_config({{{"OPENAI_API_KEY", "plain-key-value"},
                                              {"JEV_CHAT_API_KEY", "k"},
                                              {"JEV_CHAT_MODEL", "m"}}});
  EXPECT_EQ(loaded.config.endpoint.route.name, "mock");
  EXPECT_THAT(loaded.config.rules.known_keys, ElementsAre("plain-key-value"));
}

TEST(Config, ChatTakesNoOtherRoutesKey) {
  EXPECT_EQ(live_with({{"JEV_PROVIDER", "chat"}, {"JEV_CHAT_MODEL", "m"}, {"OPENAI_API_KEY", "k"}})
                .config.key,
            "");
}

TEST(Config, ChatNeedsAModel) {
  EXPECT_THAT(error_of(live_with({{"JEV_PROVIDER", "chat"}}).check()),
              HasSubstr("JEV_CHAT_MODEL must be set"));
}

TEST(Config, ChatIsLocalOnlyOnLoopback) {
  const auto reach = [](const char* url) {
    return live_with({{"JEV_PROVIDER", "chat"}, {"JEV_CHAT_BASE_URL", url}})
        .config.endpoint.reach();
  };
  EXPECT_EQ(reach("http://localhost:1234"), egress::Reach::local);
  EXPECT_EQ(reach("https://chat.test"), egress::Reach::on);
}

TEST(Config, AChatBaseUrlGetsAVersionUnlessItHasOne) {
  for (const auto& [given, kept] :
       {std::pair{"https://a.test/", "https://a.test/v1"},
        {"https://a.test/api/v1/chat/completions", "https://a.test/api/v1"},
        {"https://a.test/v1beta/openai/", "https://a.test/v1beta/openai"}}) {
    EXPECT_EQ(live_with({{"JEV_PROVIDER", "chat"}, {"JEV_CHAT_BASE_URL", given}})
                  .config.endpoint.base_url,
              kept);
  }
}

TEST(Config, AModelThatOllamaSendsToItsCloudIsRefused) {
  for (const auto& [route, variable] :
       {std::pair{"local", "JEV_LOCAL_MODEL"}, {"chat", "JEV_CHAT_MODEL"}}) {
    for (const char* const model :
         {"clef:cloud", "gpt-oss:20b-cloud", "Clef:CLOUD", "clef-cloud:latest"}) {
      EXPECT_THAT(error_of(live_with({{"JEV_PROVIDER", route}, {variable, model}}).check()),
                  HasSubstr("its cloud"))
          << model;
    }
    EXPECT_TRUE(live_with({{"JEV_PROVIDER", route}, {variable, "cloudy:7b"}}).check());
  }
}

TEST(Config, APriceIsKnownForJevAlone) {
  for (const char* const model : {"jev-latest", "~typesafe/jev-latest", "typesafe-ai/jev"}) {
    EXPECT_EQ(output::price_of({provider::live_route, "", model}), 0.042);
  }
  EXPECT_FALSE(output::price_of({provider::live_route, "", "system.ai.openjev-qwen35-4b"}));
  EXPECT_FALSE(output::price_of({}));
  EXPECT_FALSE(output::price_of({provider::local_route, "", "jev-latest"}));
}

TEST(Config, OnlyAHostedRouteWidensAndOnlyIfNoLimitIsSet) {
  EXPECT_EQ(live_with({}).config.scheduling.most_in_flight(), 32);
  EXPECT_EQ(live_with({{"JEV_CONCURRENCY", "8"}}).config.scheduling.most_in_flight(), 8);
  EXPECT_EQ(live_with({{"JEV_PROVIDER", "local"}}).config.scheduling.most_in_flight(), 8);
}

}  // namespace
}  // namespace jevcore::test
