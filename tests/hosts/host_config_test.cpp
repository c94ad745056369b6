#include "base/text.hpp"
#include "hosts/launch.hpp"
#include "support/support.hpp"

namespace jevcore::test {
namespace {

Json printed_hook(std::string_view host, const std::string& program, hosts::Shell shell) {
  const hosts::Launch launch{program, {"--env-file", "C:/it’s $x/jev.env"}};
  const Json events =
      json(hosts::hook_config(*hosts::find_host(host, true), {}, launch, Millis(8000), shell))
          .at("hooks");
  return events.front().front().at("hooks").front();
}

TEST(HostConfig, AHookStartsUnderPowerShell) {
  const auto shell = hosts::Shell::powershell;
  EXPECT_EQ(
      printed_hook("codex", "C:/Zoë's tools/jev.exe", shell).at("command"),
      "& 'C:/Zoë''s tools/jev.exe' gate safety --host codex --env-file 'C:/it’’s $x/jev.env'");
  EXPECT_THAT(text_of(printed_hook("gemini", "C:/bin/jev.exe", shell).at("command")),
              testing::StartsWith("C:/bin/jev.exe gate"));

  const Json claude = printed_hook("claude", "C:/Zoë's tools/jev.exe", shell);
  EXPECT_EQ(claude.at("command"), "C:/Zoë's tools/jev.exe");
  EXPECT_EQ(claude.at("args"),
            json(R"(["gate","safety","--host","claude","--env-file","C:/it’s $x/jev.env"])"));
}

TEST(HostConfig, AHookStartsUnderSh) {
  EXPECT_EQ(printed_hook("claude", "/Zoë's/jev", hosts::Shell::posix).at("command"),
            R"('/Zoë'\''s/jev' gate safety --host claude --env-file 'C:/it’s $x/jev.env')");
}

TEST(HostConfig, RootsAreMadeAbsoluteAndReachEveryHost) {
  const std::vector<std::string> roots{".", JEVCORE_SOURCE_DIR "/docs/.."};
  const hosts::Launch launch = hosts::launch_of({}, {}, roots).value();
  EXPECT_EQ(launch.settings.at(0).second,
            std::filesystem::canonical(".").string() + ":" +
                std::filesystem::canonical(JEVCORE_SOURCE_DIR).string());
  const std::string names = hosts::host_names(false);
  for (const std::string_view name : split(names, ", ")) {
    const hosts::Host& host = *hosts::find_host(name, false);
    EXPECT_THAT(hosts::server_config(host, launch),
                testing::AllOf(HasSubstr("JEV_FILE_ROOTS"),
                               HasSubstr(json_string(launch.settings.at(0).second))));
    EXPECT_THAT(hosts::server_config(host, {"jev"}), Not(HasSubstr("JEV_FILE_ROOTS")));
  }
}

TEST(HostConfig, ARootThatCouldNotWorkIsRefused) {
  const auto refusal = [](const std::string& root, const settings::Environment& environment) {
    return error_of(hosts::launch_of(environment, {}, std::span(&root, 1)));
  };
  EXPECT_THAT(refusal("no-such-folder", {}), HasSubstr("no-such-folder: it is not a folder"));
  EXPECT_THAT(refusal(JEVCORE_SOURCE_DIR "/README.md", {}), HasSubstr("not a folder"));
  EXPECT_THAT(refusal(".", {.from_file = {{"JEV_FILE_ROOTS", "/srv"}}}), HasSubstr("override"));
}

TEST(HostConfig, EveryHostGetsTheRouteInForceAndNoOtherRoutesKey) {
  const hosts::Launch launch = hosts::launch_of({{{"JEV_PROVIDER", "local"},
                                                  {"JEV_LOCAL_BASE_URL", "http://127.0.0.1:9931"},
                                                  {"TYPESAFE_API_KEY", "plain-key-value"}}},
                                                {}, {})
                                   .value();
  const std::string names = hosts::host_names(false);
  for (const std::string_view name : split(names, ", ")) {
    EXPECT_THAT(hosts::server_config(*hosts::find_host(name, false), launch),
                testing::AllOf(HasSubstr("JEV_PROVIDER"), HasSubstr("\"local\""),
                               HasSubstr(":9931"), Not(HasSubstr("TYPESAFE"))));
  }
}

TEST(HostConfig, AGatewayIsKeptWhereAKeyChoseTheRoute) {
  const hosts::Launch launch =
      hosts::launch_of(
          {{{"TYPESAFE_BASE_URL", "https://gate.test"}, {"TYPESAFE_API_KEY", "plain-key-value"}}},
          {}, {})
          .value();
  EXPECT_THAT(launch.settings,
              ElementsAre(testing::Pair("TYPESAFE_BASE_URL", "https://gate.test")));
  EXPECT_THAT(launch.key_variables, ElementsAre("TYPESAFE_API_KEY", "OPENROUTER_API_KEY"));
}

TEST(HostConfig, ASettingThatNoHostWillSeeIsNamed) {
  const settings::Environment shell{{{"JEV_PROVIDER", "live"},
                                     {"JEV_MIN_CONFIDENCE", "0.9"},
                                     {"JEV_CHAT_MODEL", "unused"},
                                     {"TYPESAFE_API_KEY", "plain-key-value"}}};
  EXPECT_THAT(hosts::settings_left_behind(shell, hosts::launch_of(shell, {}, {}).value()),
              ElementsAre("JEV_MIN_CONFIDENCE"));
}

TEST(HostConfig, AKeyInTheWrongVariableIsNotPrinted) {
  EXPECT_EQ(error_of(hosts::launch_of(
                {{{"TYPESAFE_MODEL", "plain-key-value"}, {"TYPESAFE_API_KEY", "plain-key-value"}}},
                {}, {})),
            "TYPESAFE_MODEL must be a model id");
}

}  // namespace
}  // namespace jevcore::test
