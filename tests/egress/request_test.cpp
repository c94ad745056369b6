#include "egress/request.hpp"

#include "egress/redactor.hpp"
#include "egress/report.hpp"
#include "support/support.hpp"

#include <type_traits>

namespace jevcore::test {
namespace {

// Text that has not been through the redactor cannot reach a provider.
static_assert(!std::is_constructible_v<egress::Cleared, std::string>);
static_assert(!std::is_constructible_v<egress::Cleared, std::string_view>);
static_assert(!std::is_constructible_v<egress::Literal, std::string>);
static_assert(!std::is_constructible_v<egress::ClearedText, std::string>);
static_assert(!std::is_constructible_v<egress::Request, egress::Cleared, egress::Questions>);

TEST(Request, CapsCountCodePointsOfCompactJson) {
  const auto make = [](const std::string& state) {
    return egress::Request::make({}, egress::Feature::context_gate,
                                 egress::Redactor({}).string(state).value(),
                                 std::vector<egress::Question>{});
  };
  EXPECT_TRUE(make(repeat("退", 5998)));
  EXPECT_THAT(error_of(make(repeat("退", 5997) + "\n")),
              HasSubstr("6001 characters, over the cap of 6000"));
}

TEST(Report, NamesWhatThisProcessCanSend) {
  const std::array running{egress::Feature::ask, egress::Feature::check,
                           egress::Feature::safety_gate};
  const std::array<std::string, 1> roots{"/data"};
  EXPECT_THAT(
      egress::report(
          {"local", "http://localhost:1", "nimble", "proxy.test:3128", egress::Reach::local},
          {.overrides = {.state = 9000}, .requests_per_call = 7}, running, roots),
      ElementsAre("provider=local  endpoint=http://localhost:1  egress=LOCAL",
                  HasSubstr("SENDS  tool:jev_ask"), "  off    tool:jev_rank",
                  HasSubstr("SENDS  tool:jev_check"),
                  "  SENDS  gate:safety  { state<=9000c questions<=2000c }",
                  "  off    gate:context", "  off    tool:jev_ask+pack", HasSubstr("7 requests"),
                  "  model=nimble", "  proxy=proxy.test:3128", HasSubstr("best-effort"),
                  HasSubstr("/data")));
}

TEST(Report, APackIsAsLargeAsTheRouteAllows) {
  const std::array running{egress::Feature::pack};
  EXPECT_THAT(egress::report({"local", "http://localhost:1", "m", "", egress::Reach::local},
                             {.most_packed = 64}, running, {})
                  .at(1),
              HasSubstr("up to 64 questions"));
}

TEST(Report, ACommandNamesOnlyItsOwnFeatureInThreeLines) {
  const std::array running{egress::Feature::ask};
  EXPECT_THAT(
      egress::report({"live", "https://a.test", "jev", "p.test:1", egress::Reach::on, "a.db", true},
                     {.requests_per_call = 7}, running, {}),
      ElementsAre("provider=live  endpoint=https://a.test  egress=ON",
                  HasSubstr("SENDS  tool:jev_ask  { state<=16000c questions<=4000c }  in up to 7 "
                            "requests for each item"),
                  "  model=jev  proxy=p.test:1  store=a.db"));
}

}  // namespace
}  // namespace jevcore::test
