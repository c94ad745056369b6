// Many rows a request: the layout, its self-check, and what is kept and halved.
#include "schedule/process.hpp"

#include <set>

namespace jevcore::test {
namespace {

using namespace std::chrono_literals;

class Packing : public testing::Test {
protected:
  using Fault = provider::Failure::Kind;
  /// The probability for a row, given its text and whether it came in a pack.
  using Model = std::function<double(const std::string& row, bool is_packed)>;

  static double by_text(const std::string& row, bool /*is_packed*/) {
    return row.contains("7") ? 0.9 : 0.1;
  }

  static std::vector<Json> numbered(std::size_t count, std::size_t padding = 0) {
    std::vector<Json> rows;
    rows.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      rows.emplace_back(fmt::format("row {}.{}", i, std::string(padding, ' ')));
    }
    return rows;
  }

  static Outcome answer(const Seen& seen, const Model& odds) {
    const bool is_packed = text_of(seen.state).empty();
    return nouls(seen, [&](const std::string& id) {
      return odds(
          text_of(is_packed ? seen.questions.at(id).at("instructions").at("record") : seen.state),
          is_packed);
    });
  }

  /// Runs a new process over the rows, and keeps its plan, its requests and the results.
  void run(const std::vector<Json>& rows,
           const schedule::SchedulerSettings& settings = {.cache_lifetime = 300s}) {
    Simulation sim(settings);
    sim.scheduler.memory().use_store(&store);
    sim.respond = [&](const Seen& one) {
      return refusal && refuses(one) ? failing(*refusal) : answer(one, model);
    };
    judge::AskPlan& plan = *(held = std::make_shared<judge::AskPlan>(rules, judge::Layout::packed));
    plan.set_questions(questions).value();
    std::ranges::for_each(rows, [&](const Json& row) { plan.add(row); });
    plan.close();
    end = sim.run(held, {.is_unbounded = true, .is_command = true});
    seen = std::move(sim.seen);
    results = plan.take_results();
    ASSERT_EQ(results.size(), rows.size());
  }

  std::size_t right(const std::vector<Json>& rows) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      count += !results[i].answers.empty() &&
                       results[i].answers.back().noul == by_text(text_of(rows[i]), false)
                   ? 1
                   : 0;
    }
    return count;
  }

  std::size_t questions_sent() const {
    std::size_t count = 0;
    std::ranges::for_each(seen, [&](const Seen& one) { count += one.questions.size(); });
    return count;
  }

  judge::Rules rules{.limits = {.requests_per_call = 500}};
  std::vector<judge::RawQuestion> questions{{.id = "q", .instructions = "Is it?"}};
  Model model = by_text;
  std::optional<Fault> refusal;
  std::function<bool(const Seen&)> refuses = [](const Seen& one) {
    return dump({one.state, one.questions}).contains("row 123.");
  };
  MapStore store;
  std::shared_ptr<judge::AskPlan> held;
  schedule::CallEnd end;
  std::vector<Seen> seen;
  std::vector<Answers> results;
};

TEST_F(Packing, FiftyRowsGoAloneAndTheRestInFullPacks) {
  const auto rows = numbered(1074);
  run(rows);
  EXPECT_EQ(right(rows), rows.size());
  EXPECT_EQ(seen.size(), 50 + 1 + 4);
  EXPECT_EQ(seen.size(), held->requests_for(rows.size(), judge::Layout::packed));
  EXPECT_EQ(dump(seen.back().questions.at("q255")),
            R"({"type":"noul","instructions":{"record":"row 1072.","question":"Is it?"}})");
}

TEST_F(Packing, LongRowsKeepAPackToItsTokens) {
  const auto rows = numbered(150, 3000);
  run(rows);
  EXPECT_EQ(right(rows), rows.size());
  EXPECT_THAT(std::ranges::max(seen, {}, &Seen::questions_size).questions_size,
              testing::AllOf(testing::Gt(100'000), testing::Le(120'000)));
}

TEST_F(Packing, ARowThatFitsNoPackGoesAlone) {
  rules.limits.overrides.questions = 2000;
  const auto rows = numbered(60, 3000);
  run(rows);
  EXPECT_EQ(right(rows), rows.size());
}

TEST_F(Packing, ThreeDisagreementsSendEveryRowAlone) {
  for (const std::size_t flipped : {2, 3}) {
    std::set<std::string> flips;
    store.rows.clear();
    model = [&](const std::string& row, bool is_packed) {
      const bool flips_it = is_packed && flips.size() < flipped && flips.insert(row).second;
      return flips_it ? 1 - by_text(row, true) : by_text(row, true);
    };
    const auto rows = numbered(300);
    run(rows);
    EXPECT_EQ(right(rows), rows.size());
    EXPECT_EQ(held->self_check()->disagreed, flipped);
    EXPECT_EQ(seen.size(), flipped == 2 ? 52 : 301);
  }
  EXPECT_THAT(held->self_check()->summary(), HasSubstr("disagree"));
}

TEST_F(Packing, AJudgeThatDecidesNothingInAPackFailsTheCheck) {
  model = [](const std::string& row, bool is_packed) {
    return is_packed ? 0.5 : by_text(row, false);
  };
  const auto rows = numbered(300);
  run(rows);
  EXPECT_EQ(right(rows), rows.size());
}

TEST_F(Packing, TheSampleIsSpreadOverASortedList) {
  model = [](const std::string& row, bool is_packed) {
    return is_packed && row.size() > 7 ? 1 - by_text(row, true) : by_text(row, true);
  };
  run(numbered(300));
  EXPECT_FALSE(held->self_check()->has_passed);
}

TEST_F(Packing, OneBadRowFailsAloneHoweverItIsRefused) {
  for (const Fault fault : {Fault::too_long, Fault::blocked, Fault::refused, Fault::transient,
                            Fault::overloaded, Fault::rate_limited}) {
    refusal = fault;
    store.rows.clear();
    const auto rows = numbered(400);
    run(rows);
    EXPECT_EQ(right(rows), 399) << static_cast<int>(fault);
    EXPECT_EQ(results[123].error, "scripted");
    EXPECT_FALSE(end.stopped);
    EXPECT_LT(end.receipt.latency, 200s);
  }
}

TEST_F(Packing, AnEditedListPaysForItsNewRowsAndOneCheckOfTheModel) {
  auto rows = numbered(1000);
  run(rows);
  rows.insert(rows.begin() + 1, "new 7");
  rows[600] = "changed";
  run(rows);
  EXPECT_EQ(right(rows), rows.size());
  EXPECT_LE(questions_sent(), 5);
}

TEST_F(Packing, StoredRowsOfAnotherModelAreAskedAfresh) {
  run(numbered(300));
  std::ranges::for_each(store.rows, [](auto& row) { row.second.model = "older"; });
  run(numbered(300));
  EXPECT_EQ(questions_sent(), 350);
}

TEST_F(Packing, ARunReplaysFromItsRows) {
  const auto rows = numbered(600);
  questions.push_back({.id = "second", .instructions = "And is it?"});
  run(rows);
  run(rows, {.reuse = schedule::Reuse::replay});
  EXPECT_EQ(std::tuple(right(rows), seen.size(), end.error.has_value()), std::tuple(600, 0, false));
}

TEST_F(Packing, EqualRowsGetEqualAnswersInAnyPack) {
  double drift = 0;
  model = [&](const std::string&, bool) { return 0.9 + (drift += 1e-5); };
  auto rows = numbered(1000);
  rows[10] = rows[11] = rows[900] = "twin";
  run(rows);
  EXPECT_THAT((std::array{results[11].answers.at(0).noul, results[900].answers.at(0).noul}),
              testing::Each(results[10].answers.at(0).noul));
}

TEST_F(Packing, ACallThatIsStoppedDuringItsCheckStillEndsEveryRow) {
  refusal = Fault::fatal;
  refuses = [](const Seen&) { return true; };
  run(numbered(300));
  EXPECT_EQ(judge::count_incomplete(results), 300);
}

TEST_F(Packing, WhereItSavesNothingRowsGoAloneAndItSaysSo) {
  rules.limits.most_packed = 1;
  run(numbered(60));
  EXPECT_EQ(seen.size(), 60);
  EXPECT_THAT(held->self_check()->summary(), HasSubstr("saves nothing"));
}

TEST_F(Packing, APipeThatPausesGetsItsAnswersBeforeTheCheckIsOver) {
  Simulation sim;
  sim.respond = [](const Seen& one) { return answer(one, by_text); };
  const auto plan = std::make_shared<judge::AskPlan>(rules, judge::Layout::packed);
  plan->set_questions(questions).value();
  sim.submit(plan, {.is_unbounded = true, .is_command = true});
  for (const Json& row : numbered(60)) {
    plan->add(row);
    plan->flush();
    sim.run_until(sim.now + 1s);
    ASSERT_EQ(plan->take_results().size(), 1);
  }
  EXPECT_EQ(std::tuple(plan->self_check()->rows, plan->self_check()->has_passed),
            std::tuple(50, true));
}

}  // namespace

}  // namespace jevcore::test
