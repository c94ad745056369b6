// The engine outlives whatever a library user's callbacks throw.
#include "run/engine.hpp"

#include "run/runner.hpp"
#include "schedule/text_plan.hpp"
#include "support/support.hpp"

#include <stdexcept>

namespace jevcore::test {
namespace {

TEST(EngineCallbacks, ALogSinkThatThrowsIsHeardOnlyForTheReport) {
  bool throws = true;
  const auto sink = [&](std::string_view) {
    if (throws) {
      throw std::runtime_error("the sink is full");
    }
  };
  EXPECT_THROW(run::Engine(settings::load_config({}), run::tool_features, sink),
               std::runtime_error);
  throws = false;
  const run::Engine engine(settings::load_config({}), run::tool_features, sink);
  throws = true;
  EXPECT_FALSE(engine.log().always("a line about a request"));
}

TEST(EngineCallbacks, AnExceptionLeavesNoCallBehind) {
  run::Engine engine(settings::load_config({}), run::tool_features, [](std::string_view) {});
  const auto plan = [&] {
    return std::make_shared<TextPlan>(engine.config().rules, TextPlan::numbered(20));
  };
  const auto give_up = [](std::size_t, std::size_t) { throw std::runtime_error("no more"); };
  EXPECT_THROW(std::ignore = run::Runner(engine, plan(), {.on_progress = give_up}).run(),
               std::runtime_error);
  EXPECT_EQ(engine.scheduler().open_calls(), 0);

  const auto next = plan();
  run::run_plan(engine, next);
  EXPECT_EQ(next->count(TextPlan::End::answered), 20);
}

}  // namespace
}  // namespace jevcore::test
