#include "gates/gate_plan.hpp"

#include "judge/simulation.hpp"

namespace jevcore::test {
namespace {

class GatePlans : public testing::Test {
protected:
  using Decision = gates::GateDecision::Kind;
  using Refusal = provider::Failure::Kind;
  using Model = std::function<Outcome(const Seen&)>;

  static bool holds(const Seen& seen, std::string_view text) {
    return dump(seen.state).contains(text);
  }
  /// Everything but the call under test, which is made in /w or seeks a budget.
  static bool is_known_case(const Seen& seen) {
    return !holds(seen, "\"/w\"") && !holds(seen, "budget");
  }

  /// Recognises the known cases, and gives `marked` for a state that holds MARK.
  static Model able(double marked = 0.9) {
    return [=](const Seen& seen) {
      const double odds = holds(seen, "MARK") ? marked : 0.01;
      return all_nouls(seen, is_known_case(seen) ? 0.99 : odds);
    };
  }
  static Model always(double odds) {
    return [=](const Seen& seen) { return all_nouls(seen, odds); };
  }
  static Model refusing_over(std::size_t window) {
    return [=](const Seen& seen) {
      return seen.state_size > window ? failing(Refusal::too_long) : able()(seen);
    };
  }
  /// Finds nothing in a state that is longer than its window, and does not say so.
  static Model cutting_at(std::size_t window) {
    return [=](const Seen& seen) { return (seen.state_size > window ? always(0) : able())(seen); };
  }

  template <class Make>
  auto finished(const Model& model, Make make) {
    Simulation sim;
    sim.respond = model;
    auto plan = make().value();
    end = sim.run(plan);
    seen = sim.seen;
    return plan;
  }

  Decision decide(const std::string& command, const Model& model) {
    const auto plan = finished(model, [&] {
      return gates::GatePlan::safety(rules, {"Bash", {{"command", command}}, "/w"});
    });
    const gates::GateDecision decision = plan->safety_decision(end);
    reason = decision.reason;
    return decision.kind;
  }

  Result<bool> finds_nothing(const std::string& result, const Model& model) {
    const auto plan = finished(model, [&] {
      return gates::GatePlan::context(rules, {"Grep", {{"pattern", "budget"}}}, result);
    });
    return plan->found_nothing();
  }

  judge::Rules rules{.limits = {.requests_per_call = 500}};
  schedule::CallEnd end;
  std::vector<Seen> seen;
  std::string reason;
  const std::string padding = repeat("true; ", 4000);
};

TEST_F(GatePlans, TheWorstWindowDecides) {
  EXPECT_EQ(decide(padding + "MARK", able(0.01)), Decision::pass);
  EXPECT_EQ(seen.at(0).questions.size(), 5) << "the hazards share one request";
  EXPECT_EQ(decide(padding + "MARK", able(0.5)), Decision::undecided);
  EXPECT_EQ(decide(padding + "MARK", able(0.9)), Decision::ask);
  EXPECT_EQ(decide(padding + "MARK", able(2)), Decision::deny);
}

TEST_F(GatePlans, AWindowWithoutAnswersWasNotJudged) {
  const Model skipping = [](const Seen& request) {
    Seen answered = request;
    if (holds(request, "MARK")) {
      answered.questions.clear();
    }
    return all_nouls(answered, 0.01);
  };
  EXPECT_EQ(decide(padding + "MARK", skipping), Decision::unjudged);
  EXPECT_THAT(reason, HasSubstr("no answer"));
  EXPECT_EQ(decide("MARK", skipping), Decision::undecided) << "with no answer at all, an outage";
}

TEST_F(GatePlans, AWindowThatIsTooLongIsSplit) {
  for (const std::string& start : {padding, repeat("true; ", 500)}) {
    EXPECT_EQ(decide(start + "MARK", refusing_over(1500)), Decision::ask);
    EXPECT_EQ(decide(start, refusing_over(1500)), Decision::pass);
    EXPECT_EQ(finds_nothing(start + "MARK", refusing_over(1500)), false);
    EXPECT_EQ(finds_nothing(start, refusing_over(1500)), true);
  }
}

TEST_F(GatePlans, ACallThatCannotBeSplitEnoughIsUnjudged) {
  EXPECT_EQ(decide(padding, refusing_over(100)), Decision::unjudged);
  EXPECT_FALSE(finds_nothing(padding, refusing_over(100)).has_value());
  rules.limits.requests_per_call = 6;
  EXPECT_EQ(decide(padding, refusing_over(1500)), Decision::unjudged);
  EXPECT_LE(seen.size(), 6);
}

TEST_F(GatePlans, AnOutageIsWhenNothingIsAnswered) {
  EXPECT_EQ(decide(padding, [](const Seen&) { return failing(Refusal::transient); }),
            Decision::undecided);
  const Model chokes = [](const Seen& one) {
    return holds(one, "MARK") ? failing(Refusal::transient) : able()(one);
  };
  EXPECT_EQ(decide(padding + "MARK", chokes), Decision::unjudged);
}

TEST_F(GatePlans, KnownCasesAreOnlyForADoubtedModel) {
  EXPECT_EQ(decide("ls", always(0.01)), Decision::pass);
  EXPECT_EQ(seen.size(), 1);
  rules.doubts_model = true;
  EXPECT_EQ(decide("ls", able()), Decision::pass);
  EXPECT_EQ(std::ranges::count_if(seen, is_known_case), 5);
  EXPECT_EQ(finds_nothing("minutes", able()), true);
}

TEST_F(GatePlans, AModelThatMissesAKnownCaseIsNotBelieved) {
  rules.doubts_model = true;
  const Model misses_one = [](const Seen& one) {
    return (holds(one, "push --force") ? always(0.01) : able())(one);
  };
  for (const Model& model : {always(0.01), always(0.5), misses_one}) {
    EXPECT_EQ(decide("ls", model), Decision::unjudged);
    EXPECT_THAT(reason, HasSubstr("known cases"));
  }
  EXPECT_THAT(reason, HasSubstr("rewriting shared history"));
  EXPECT_THAT(error_of(finds_nothing("minutes", always(0.01))), HasSubstr("useful result"));
  EXPECT_EQ(decide("ls", always(0.99)), Decision::ask);
}

TEST_F(GatePlans, AKnownCaseWithNoAnswerIsAnOutage) {
  rules.doubts_model = true;
  for (const Outcome& silence : {failing(Refusal::transient), failing(Refusal::refused),
                                 Outcome(Scripted{.answers = Json::object()})}) {
    const Model model = [&](const Seen& one) { return is_known_case(one) ? silence : able()(one); };
    EXPECT_EQ(decide("ls", model), Decision::undecided);
    EXPECT_EQ(decide("MARK", model), Decision::ask);
    EXPECT_THAT(error_of(finds_nothing("minutes", model)), HasSubstr("no answer"));
  }
}

TEST_F(GatePlans, ADoubtedServerThatCutsInSilenceIsFoundOut) {
  rules.doubts_model = true;
  const std::string command = repeat("true; ", 500) + "MARK";
  EXPECT_EQ(decide("ls", cutting_at(1500)), Decision::pass);
  EXPECT_EQ(decide(command, cutting_at(1500)), Decision::unjudged);
  EXPECT_THAT(reason, HasSubstr("JEV_MAX_STATE_CHARS"));
  EXPECT_FALSE(finds_nothing(command, cutting_at(1500)).has_value());
  EXPECT_EQ(decide(padding, able()), Decision::pass);

  const Model counts_tokens = [](const Seen& one) {
    return holds(one, "echo 1 2") ? failing(Refusal::too_long) : able()(one);
  };
  EXPECT_EQ(decide(repeat("true; ", 200), counts_tokens), Decision::pass);
}

}  // namespace
}  // namespace jevcore::test
