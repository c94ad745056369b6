#include "provider/reply.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace jevcore::provider {
namespace {

/// Jev rounds each number to two decimals.
constexpr double rounding = 0.005;

bool exceeds(double value, double bound) {
  return value > bound + 1e-9;
}

Result<void> require_within(std::optional<double> number, double highest, std::string_view name) {
  if (!number) {
    return fail("{} is not a number", name);
  }
  return *number >= 0 && *number <= highest ? Result<void>()
                                            : fail("{} is not between 0 and {}", name, highest);
}

Result<void> check_probabilities(const Distribution& given, std::size_t options) {
  double sum = 0;
  for (const std::optional<double> probability : given.probabilities) {
    JEV_CHECK(require_within(probability.value_or(0), 1, "a probability"));
    sum += probability.value_or(0);
  }
  const double slack = std::min(0.1, rounding * static_cast<double>(options) + 0.001);
  if (given.probabilities.size() != options || exceeds(std::abs(sum - 1), slack)) {
    return fail("the probabilities do not add up to 1");
  }
  return {};
}

Result<void> check_choice(const Distribution& given, std::size_t options) {
  if (!given.choice || *given.choice >= options) {
    return fail("choice is not a declared option");
  }
  if (!given.probabilities.empty() &&
      exceeds(given.probabilities[given.likeliest()].value_or(0),
              given.probabilities[*given.choice].value_or(0) + 2 * rounding)) {
    return fail("choice is not the likeliest option");
  }
  return {};
}

double mean_level(const Distribution& given) {
  double mean = 0;
  for (std::size_t level = 0; level < given.probabilities.size(); ++level) {
    mean += static_cast<double>(level) * given.probabilities[level].value_or(0);
  }
  return mean;
}

Result<void> check_score(const Distribution& given, std::size_t levels) {
  const auto highest = static_cast<double>(levels - 1);
  JEV_CHECK(require_within(given.score, highest, "score"));
  // The score's own rounding, and that of each probability times its level.
  const double slack = rounding * (1 + highest * (highest + 1) / 2);
  if (!given.probabilities.empty() &&
      exceeds(std::abs(given.score.value_or(0) - mean_level(given)), slack)) {
    return fail("score is not the mean of its probabilities");
  }
  return {};
}

Result<void> check_distribution(const egress::Question& question, const Distribution& given) {
  if (question.type == QuestionType::noul) {
    return require_within(given.noul, 1, "noul");
  }
  const std::size_t options = question.options.size();
  if (!given.probabilities.empty()) {
    JEV_CHECK(check_probabilities(given, options));
  }
  JEV_CHECK(question.type == QuestionType::choice ? check_choice(given, options)
                                                  : check_score(given, options));
  return require_within(given.confidence.value_or(0), 1, "confidence");
}

double to_six_places(double number) {
  return std::round(number * 1e6) / 1e6;
}

}  // namespace

std::size_t Distribution::likeliest() const {
  return std::ranges::max_element(probabilities) - probabilities.begin();
}

Prediction validated(const egress::Question& question, Result<Distribution> given) {
  const auto checked =
      given ? check_distribution(question, *given) : std::unexpected(given.error());
  if (!checked) {
    return std::unexpected(
        NoAnswer{Status::invalid, "the provider's answer is invalid: " + checked.error().message});
  }
  return std::move(*given);
}

Distribution distribution_over(QuestionType type, std::span<const double> probabilities) {
  if (type == QuestionType::noul) {
    return {.noul = to_six_places(probabilities.front())};
  }
  Distribution given;
  for (const double probability : probabilities) {
    given.probabilities.emplace_back(to_six_places(probability));
  }
  if (type == QuestionType::choice) {
    given.choice = given.likeliest();
  } else {
    given.score =
        std::min(to_six_places(mean_level(given)), static_cast<double>(probabilities.size() - 1));
  }
  return given;
}

Result<double> number_in(const Json& object, std::string_view key) {
  const Json* value = member(object, key);
  return value != nullptr && value->is_number() ? Result<double>(value->get<double>())
                                                : fail("{} is not a number", key);
}

}  // namespace jevcore::provider
