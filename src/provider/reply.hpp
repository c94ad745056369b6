#pragma once

#include "base/json.hpp"
#include "base/result.hpp"
#include "egress/question.hpp"
#include "jevcore/answers.hpp"

#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <vector>

namespace jevcore::provider {

/// What a model made of one question. Options and levels are known by their place in it.
struct Distribution {
  std::optional<double> noul;
  std::optional<std::size_t> choice;
  /// The mean level.
  std::optional<double> score;
  /// Empty if the provider gave none. One that it left out counts as 0.
  std::vector<std::optional<double>> probabilities;
  /// As the provider states it.
  std::optional<double> confidence;
  /// The probability that went to any label at all, before the labels were scaled to add up to 1.
  std::optional<double> label_mass;

  /// Only with probabilities.
  std::size_t likeliest() const;
  bool operator==(const Distribution&) const = default;
};

/// Its reason never quotes the provider.
struct NoAnswer {
  Status status = Status::missing;
  std::string reason = "the provider gave no answer";
};

using Prediction = std::expected<Distribution, NoAnswer>;

struct Reply {
  std::string model;
  /// One for each question, in the request's order.
  std::vector<Prediction> answers;
  std::optional<std::uint64_t> input_tokens;
  std::optional<std::uint64_t> output_tokens;
  std::optional<double> cost_usd;
};

/// The one test of an answer, whichever codec or store it came from. It allows for rounding, and
/// clamps or fills in nothing.
Prediction validated(const egress::Question& question, Result<Distribution> given);

/// The answer that one probability for each option comes to; for a noul, yes and then no.
Distribution distribution_over(QuestionType type, std::span<const double> probabilities);

/// Takes a member that must be a number, for a codec or a store to put in a Distribution.
Result<double> number_in(const Json& object, std::string_view key);

}  // namespace jevcore::provider
