#include "provider/exchange.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::provider {
namespace {

template <class Number>
void add_to(std::optional<Number>& sum, std::optional<Number> part) {
  if (part) {
    sum = sum.value_or(0) + *part;
  }
}

/// Of one choice or score, asked in two orders. It is no surer of its labels than either was.
Prediction averaged(QuestionType type, const Prediction& first, const Prediction& second) {
  if (!first || !second) {
    return first ? second : first;
  }
  std::vector<double> means(first->probabilities.size());
  for (std::size_t i = 0; i < means.size(); ++i) {
    means[i] = (first->probabilities[i].value_or(0) + second->probabilities[i].value_or(0)) / 2;
  }
  Distribution mean = distribution_over(type, means);
  mean.label_mass = std::min(first->label_mass, second->label_mass);
  return mean;
}

}  // namespace

std::expected<Reply, Failure> Exchange::result() {
  Reply whole;
  for (std::size_t i = 0; i < replies.size(); ++i) {
    Reply part = std::move(replies[i]).value_or(Reply{});
    whole.model = std::move(part.model);
    add_to(whole.input_tokens, part.input_tokens);
    add_to(whole.output_tokens, part.output_tokens);
    add_to(whole.cost_usd, part.cost_usd);
    if (failure) {
      continue;
    }
    if (messages[i].ordering == 0) {
      std::ranges::move(part.answers, std::back_inserter(whole.answers));
    } else {
      whole.answers.back() =
          averaged(messages[i].questions.front().type, whole.answers.back(), part.answers.front());
    }
  }
  if (failure) {
    failure->input_tokens += whole.input_tokens.value_or(0);
    return std::unexpected(std::move(*failure));
  }
  return whole;
}

}  // namespace jevcore::provider
