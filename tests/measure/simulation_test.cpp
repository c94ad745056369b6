// Draws samples from models whose true error is known at every threshold, and prints the table of
// docs/internals/threshold.md.
#include "measure/labelled.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <random>
#include <vector>

namespace jevcore::test {
namespace {

constexpr std::size_t simulated_trials = 400;
constexpr double simulated_limit = 0.05;

/// Both are functions of a row's difficulty, which is uniform from 0 to 1.
struct SimulatedModel {
  std::string_view name;
  double (*top_probability)(double);
  double (*chance_of_mistake)(double);
};

constexpr std::array simulated_models{
    SimulatedModel{"calibrated", [](double d) { return 1 - std::pow(d, 4) / 2; },
                   [](double d) { return std::pow(d, 4) / 2; }},
    // Rounded as Jev rounds, so that half of its answers are exactly 1.
    SimulatedModel{"overconfident",
                   [](double d) { return std::round(100 - 40 * std::pow(d, 6)) / 100; },
                   [](double d) { return 0.01 + 0.4 * std::pow(d, 4); }},
    SimulatedModel{"useless", [](double d) { return 1 - d / 2; }, [](double) { return 0.5; }},
    // The hardest case: every threshold breaks the promise, and only just.
    SimulatedModel{"just over", [](double d) { return 1 - d / 4; }, [](double) { return 0.051; }},
};

class Population {
public:
  struct Truth {
    double coverage = 0;
    double error = 0;
  };

  explicit Population(const SimulatedModel& model) {
    for (std::size_t row = 0; row < size; ++row) {
      const double difficulty = (static_cast<double>(row) + 0.5) / size;
      rows_.push_back(
          measure::observe(yes_or_no(), noul_answer(model.top_probability(difficulty)), label_yes));
      chances_.push_back(model.chance_of_mistake(difficulty));
    }
  }

  std::vector<measure::Observation> sample(std::size_t labels, std::mt19937& random) const {
    std::vector<measure::Observation> drawn(labels);
    for (measure::Observation& seen : drawn) {
      const std::size_t row = random() % size;
      seen = rows_[row];
      const bool is_mistake = static_cast<double>(random()) < chances_[row] * 0x1p32;
      seen.label = is_mistake ? label_no : label_yes;
    }
    return drawn;
  }

  Truth truth_at(double threshold) {
    if (const auto known = truths_.find(threshold); known != truths_.end()) {
      return known->second;
    }
    double decided = 0;
    double wrong = 0;
    for (std::size_t row = 0; row < size; ++row) {
      if (rows_[row].passes_floors && judge::reaches(rows_[row].top.value_or(0), threshold)) {
        ++decided;
        wrong += chances_[row];
      }
    }
    return truths_[threshold] = {decided / size, wrong / std::max(decided, 1.0)};
  }

  double best_coverage() {
    double best = 0;
    for (const measure::Observation& row : rows_) {
      const Truth truth = truth_at(row.top.value_or(1));
      best = truth.error <= simulated_limit ? std::max(best, truth.coverage) : best;
    }
    return best;
  }

private:
  static constexpr std::size_t size = 1000;

  std::vector<measure::Observation> rows_;
  std::vector<double> chances_;
  std::map<double, Truth> truths_;
};

struct Trials {
  measure::Share broken{0, simulated_trials};
  /// By the usual method: the widest threshold whose error in the sample is within the limit.
  measure::Share broken_by_sweep{0, simulated_trials};
  /// A trial without a threshold counts as 0.
  double coverage = 0;
};

Trials run_trials(Population& population, std::size_t labels, std::mt19937& random) {
  Trials trials;
  for (std::size_t trial = 0; trial < simulated_trials; ++trial) {
    const auto cutoffs = measure::cutoffs_of(population.sample(labels, random));
    if (const auto threshold = measure::find_threshold(cutoffs, simulated_limit)) {
      const auto truth = population.truth_at(threshold->value);
      trials.broken.count += truth.error > simulated_limit ? 1 : 0;
      trials.coverage += truth.coverage / simulated_trials;
    }
    const auto swept = std::ranges::find_if(cutoffs.rbegin(), cutoffs.rend(), [](const auto& one) {
      return one.wrong.rate() <= simulated_limit;
    });
    if (swept != cutoffs.rend() && population.truth_at(swept->threshold).error > simulated_limit) {
      ++trials.broken_by_sweep.count;
    }
  }
  return trials;
}

TEST(Simulation, ThePromiseIsKeptAndCoverageNearsTheBest) {
  std::mt19937 random(16);
  fmt::print("| Model | Labels | Promise broken | By a plain sweep | Coverage | Best possible |\n");
  for (const SimulatedModel& model : simulated_models) {
    Population population(model);
    const double best = population.best_coverage();
    Trials trials;
    for (const std::size_t labels : {100, 300, 1000, 2000}) {
      trials = run_trials(population, labels, random);
      fmt::print("| {} | {} | {:.1f}% | {:.0f}% | {:.0f}% | {:.0f}% |\n", model.name, labels,
                 100 * trials.broken.rate(), 100 * trials.broken_by_sweep.rate(),
                 100 * trials.coverage, 100 * best);
      EXPECT_LE(measure::interval_of(trials.broken).low, 0.05) << model.name << labels;
    }
    EXPECT_GE(trials.coverage, 0.85 * best) << model.name;
    // The same samples do catch out a method that has no guarantee.
    EXPECT_GT(trials.broken_by_sweep.rate(), 0.2) << model.name;
  }
}

}  // namespace
}  // namespace jevcore::test
