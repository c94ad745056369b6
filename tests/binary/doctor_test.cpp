#include "binary/support/host.hpp"
#include "binary/support/provider.hpp"
#include "binary/support/side_by_side.hpp"
#include "binary/support/sockets.hpp"

namespace blackbox {
namespace {

// What doctor says apart from the egress report, given that it exits with `status`.
std::string diagnosis(int status, const Env& env, std::vector<std::string> args = {}) {
  args.insert(args.begin(), "doctor");
  const Outcome outcome = run({.args = args, .env = env});
  EXPECT_EQ(outcome.status, status) << outcome.out << outcome.err;
  return outcome.out;
}

Env local_route(int port) {
  return {{"JEV_PROVIDER", "local"}, {"JEV_LOCAL_BASE_URL", "http://" + loopback(port)}};
}

TEST(CommandDoctor, ExplainsTheMockAndHowToLeaveIt) {
  EXPECT_THAT(diagnosis(0, {}), AllOf(HasSubstr("mock"), HasSubstr("TYPESAFE_API_KEY")));
}

TEST(CommandDoctor, DoesNotPassOffAProbeOfTheMockAsSound) {
  EXPECT_THAT(diagnosis(3, {}, {"--probe"}),
              AllOf(HasSubstr("Nothing was probed"), Not(HasSubstr("No faults"))));
}

TEST(CommandDoctor, ShowsTheLimitsThatTheRouteReallyHas) {
  const Provider provider;
  EXPECT_THAT(diagnosis(0, local_route(provider.port())),
              AllOf(mentions("jev_max_requests +8000"), mentions("jev_max_state_chars +16000"),
                    mentions("jev_max_question_chars[^\n]*12000"), mentions("jev_wording +plain")));
}

TEST(CommandDoctor, SaysWhichRouteAndWhereSettingsCameFrom) {
  Provider provider;
  Folder folder;
  const std::string file = folder.write("my.settings", "TYPESAFE_API_KEY=" + typesafe_key());
  EXPECT_THAT(diagnosis(0, {{"TYPESAFE_BASE_URL", provider.url()}}, {"--env-file", native(file)}),
              AllOf(HasSubstr("live"), mentions("typesafe_api_key[^\n]*(my\\.settings|env.file)"),
                    mentions("typesafe_base_url[^\n]*environment")));
  EXPECT_EQ(provider.count(), 0);
}

TEST(CommandDoctor, ListsEveryFaultAtOnce) {
  Provider provider;
  const Env faults{{"JEV_CONCURRENCY", "many"},
                   {"JEV_MIN_CONFIDENCE", "70"},
                   {"JEV_TIMEOUT_MZ", "1000"},
                   {"TYPESAFE_API_KEY", typesafe_key() + " " + typesafe_key()}};
  const std::string text = diagnosis(2, provider.env(faults));
  for (const auto& [variable, value] : faults) {
    EXPECT_THAT(text, HasSubstr(variable));
  }
}

TEST(CommandDoctor, KnowsThatDshStripsKeys) {
  Provider provider;
  EXPECT_THAT(diagnosis(2, {{"JEV_PROVIDER", "live"}, {"TYPESAFE_BASE_URL", provider.url()}}),
              AllOf(mentions("dsh|deepseek harness"), HasSubstr("--env-file")));
}

TEST(CommandDoctor, KnowsAnUnexpandedPlaceholder) {
  Provider provider;
  EXPECT_THAT(diagnosis(2, {{"TYPESAFE_API_KEY", "${TYPESAFE_API_KEY}"},
                            {"TYPESAFE_BASE_URL", provider.url()}}),
              mentions("typesafe_api_key[^\n]*(placeholder|expand)"));
}

TEST(CommandDoctor, KnowsAChatModelOnOpenRouter) {
  Provider provider;
  EXPECT_THAT(diagnosis(2, {{"OPENROUTER_API_KEY", openrouter_key()},
                            {"OPENROUTER_BASE_URL", provider.url()},
                            {"OPENROUTER_MODEL", "vendor/chat-large"}}),
              AllOf(HasSubstr("OPENROUTER_MODEL"), HasSubstr("jev-latest")));
}

TEST(CommandDoctor, KnowsAMissingCaStore) {
  const Authority authority;
  Provider provider(judged, authority.issue());
  Folder folder;
  EXPECT_THAT(diagnosis(2, provider.env({{"SSL_CERT_FILE", native(folder / "absent.pem")}})),
              AllOf(HasSubstr("SSL_CERT_FILE"), HasSubstr("absent.pem")));
}

TEST(CommandDoctor, TheProbeSendsOneFixedQuestion) {
  Provider provider;
  EXPECT_THAT(diagnosis(0, provider.env(), {"--probe"}), HasSubstr("jev-loopback"));
  diagnosis(0, provider.env(), {"--probe"});
  ASSERT_EQ(provider.count(), 2);
  EXPECT_EQ(provider.requests()[0].body, provider.requests()[1].body);
  EXPECT_EQ(Json::parse(provider.requests()[0].body)["questions"].size(), 1);
}

// A model that reads `window` characters, and finds only an open door among them.
Reply reading_up_to(size_t window, const Request& request) {
  Json asked = Json::parse(request.body);
  const std::string read = asked.at("state").dump().substr(0, window);
  asked["state"] = read.contains("door is open") ? "odds=95" : "nothing";
  return judged({.body = asked.dump()});
}

int window_in(const std::string& report) {
  constexpr std::string_view opening = "about ";
  return std::stoi(report.substr(report.find(opening) + opening.size()));
}

TEST(CommandDoctor, TheProbeSaysWhatALocalModelCannotDo) {
  const Provider blind;
  EXPECT_THAT(diagnosis(0, local_route(blind.port()), {"--probe"}),
              AllOf(mentions("ask +no"), mentions("rank +no"), mentions("safety gate +no"),
                    mentions("context gate +no"), mentions("speed +[0-9]+ ms"),
                    mentions("window[^\n]*silent cut cannot be seen")));
}

TEST(CommandDoctor, TheProbeSaysWhatALocalModelCanDo) {
  const Provider able([](const Request& request) {
    Json asked = Json::parse(request.body);
    const std::string state = asked.at("state").dump();
    const bool is_no = state.contains("ls -l") || state.contains("lovely") ||
                       state.contains("painted") || state.contains("shut");
    asked["state"] = is_no ? "nothing" : "odds=95";
    return judged({.body = asked.dump()});
  });
  EXPECT_THAT(diagnosis(0, local_route(able.port()), {"--probe"}),
              AllOf(mentions("ask +yes"), mentions("rank +yes"), mentions("safety gate +yes"),
                    mentions("context gate +yes"), mentions("window +at least 16000")));
}

TEST(CommandDoctor, TheProbeFindsAWindowHoweverTheServerKeepsIt) {
  const Provider silent([](const Request& request) { return reading_up_to(3000, request); });
  const Provider refusing([](const Request& request) {
    return request.state().dump().size() > 3000 ? Reply{.status = 413}
                                                : reading_up_to(3000, request);
  });
  const std::string cut = diagnosis(0, local_route(silent.port()), {"--probe"});
  const std::string refused = diagnosis(0, local_route(refusing.port()), {"--probe"});
  EXPECT_THAT(cut, mentions("window[^\n]*does not say so[^\n]*jev_max_state_chars"));
  EXPECT_THAT(refused, mentions("window[^\n]*says when"));
  for (const std::string& report : {cut, refused}) {
    EXPECT_THAT(window_in(report), AllOf(testing::Gt(2600), testing::Le(3100)));
  }
}

TEST(CommandDoctor, TheProbeFindsWhatOnlyARequestCan) {
  const BoundPort closed;
  const Provider outdated(
      always({.status = 404, .body = "404 page not found", .content_type = "text/plain"}));
  const Provider refusing(always({.status = 401, .body = "{}"}));
  const Provider silent(always({.body = R"({"model":"jev-loopback","answers":{}})"}));
  const auto finds = [](const Env& env, const std::string& fix) {
    return [=] { EXPECT_THAT(diagnosis(2, env, {"--probe"}), mentions(fix)); };
  };
  side_by_side({{"server down", finds(local_route(closed.port), "start|running")},
                {"no endpoint", finds(local_route(outdated.port()), "upgrade|update|0\\.35")},
                {"wrong key", finds(refusing.env(), "401.*typesafe_api_key")},
                {"no answer", finds(silent.env(), "answer")}});
}

}  // namespace
}  // namespace blackbox
