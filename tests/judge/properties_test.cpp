#include "judge/check/check_plan.hpp"
#include "judge/rank/rank_plan.hpp"
#include "judge/simulation.hpp"

#include <set>

namespace jevcore::test {
namespace {

/// A provider whose answers and refusals depend on the content alone, and whose timing on `order`.
class Scattered : public Simulation {
public:
  Scattered(std::size_t cap, unsigned order)
      : Simulation({.timeout = Millis(1'000'000)}), random_(order) {
    rules.limits.overrides.state = cap;
    rules.limits.requests_per_call = 5000;
    latency = [this] { return Millis(1 + random_.below(500)); };
    respond = [this](const Seen& one) -> Outcome {
      const std::size_t hash = std::hash<std::string>{}(dump(one.state) + dump(one.questions));
      if (hash % 7 < 2) {
        return failing(hash % 7 == 0 ? provider::Failure::Kind::too_long
                                     : provider::Failure::Kind::blocked);
      }
      answered.push_back(one);
      return nouls(one, [&](auto& id) {
        return static_cast<double>((hash ^ std::hash<std::string>{}(id)) % 5) / 4;
      });
    };
  }

  void expect_true_receipt_within_caps(const Receipt& receipt) const {
    std::size_t bytes = 0;
    for (const Seen& one : seen) {
      EXPECT_LE(one.state_size, rules.limits.overrides.state);
      EXPECT_LE(one.questions_size, 4000);
      bytes += one.bytes;
    }
    EXPECT_EQ(receipt.requests, seen.size());
    EXPECT_EQ(receipt.bytes, bytes);
    EXPECT_EQ(receipt.input_tokens, 100 * answered.size());
  }

  std::vector<Seen> answered;

private:
  Random random_;
};

/// Numbered marks all along the text give each window one place where it fits.
std::string marked_text(Random& random, std::size_t owner, std::size_t marks) {
  std::string text;
  for (std::size_t mark = 0; mark < marks; ++mark) {
    text += fmt::format("<{}.{}>", owner, mark) + random.text(random.below(12));
  }
  return text;
}

bool is_covered(const std::string& text, const std::vector<std::string>& windows) {
  std::vector<bool> covered(text.size());
  for (const std::string& window : windows) {
    if (const auto at = text.find(window); at != std::string::npos) {
      std::fill_n(covered.begin() + static_cast<std::ptrdiff_t>(at), window.size(), true);
    }
  }
  return std::ranges::find(covered, false) == covered.end();
}

/// Checks one run, and gives its result as text.
std::string rank_once(const std::vector<std::string>& candidates, std::size_t cap, unsigned order) {
  Scattered sim(cap, order);
  const auto plan = judge::RankPlan::make(sim.rules, "退款 \"query\"",
                                          Json::array_t(candidates.begin(), candidates.end()), {})
                        .value();
  sim.expect_true_receipt_within_caps(sim.run(plan).receipt);
  std::vector<std::string> windows;
  for (const Seen& one : sim.answered) {
    std::ranges::transform(one.state.at("candidates"), std::back_inserter(windows), text_of);
  }
  const Ranking ranking = plan->result();
  std::multiset<std::size_t> indexes;
  std::string summary;
  for (const auto& group : ranking.failed) {
    indexes.insert(group.indexes.begin(), group.indexes.end());
    summary += fmt::format("{}:{} ", group.error, fmt::join(group.indexes, ","));
  }
  const auto failed = indexes;
  for (const auto& entry : ranking.entries) {
    // A hit stays, although another window of its candidate failed.
    if (!failed.contains(entry.index) || entry.relevance < 0.5) {
      EXPECT_TRUE(is_covered(candidates[entry.index], windows)) << entry.index;
      indexes.insert(entry.index);
    }
    summary += fmt::format("{}={}@{} ", entry.index, entry.relevance, entry.lines.first);
  }
  EXPECT_EQ(indexes.size(), candidates.size());
  EXPECT_EQ(std::set(indexes.begin(), indexes.end()).size(), candidates.size());
  return summary;
}

TEST(Properties, ARankingIsWholeCappedCountedAndIndependentOfOrder) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    std::vector<std::string> candidates(1 + random.below(40));
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      candidates[i] = marked_text(random, i, random.below(random.below(6) == 0 ? 400 : 10));
    }
    const std::size_t cap = 2000 + random.below(2000);
    EXPECT_EQ(rank_once(candidates, cap, 1), rank_once(candidates, cap, 2));
  }
}

std::string check_once(const std::vector<std::string>& claims, const std::string& evidence,
                       unsigned order) {
  Scattered sim(2500, order);
  const auto plan = judge::CheckPlan::make(sim.rules, claims, evidence).value();
  sim.expect_true_receipt_within_caps(sim.run(plan).receipt);
  const auto findings = plan->result();
  std::string summary;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    std::vector<std::string> windows;
    const std::string written = json_string(claims[i]).substr(1);
    for (const Seen& one : sim.answered) {
      if ((dump(one.state) + dump(one.questions)).contains(written)) {
        windows.push_back(text_of(one.state.at("evidence")));
      }
    }
    const Finding& finding = findings.at(i);
    EXPECT_TRUE(is_covered(evidence, windows) ||
                (!finding.error.empty() && finding.verdict != Verdict::supported));
    summary += fmt::format("{} {} {} ", name_of(finding.verdict), finding.supports.value_or(-1),
                           finding.error);
    for (const auto& passage : finding.passages.value_or(std::vector<Finding::Passage>{})) {
      summary += fmt::format("{}-{} ", passage.lines.first, passage.lines.last);
    }
  }
  return summary;
}

TEST(Properties, ACheckIsWholeCappedCountedAndIndependentOfOrder) {
  for (unsigned seed = 0; seed < 12; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const std::vector<std::string> claims{"first", "two " + random.text(150), "three"};
    const std::string evidence = marked_text(random, 0, 1 + random.below(400));
    EXPECT_EQ(check_once(claims, evidence, 1), check_once(claims, evidence, 2));
  }
}

}  // namespace
}  // namespace jevcore::test
