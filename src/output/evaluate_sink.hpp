#pragma once

#include "judge/question.hpp"
#include "measure/evaluation.hpp"
#include "run/rows.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::output {

/// Pairs each answer with the label that its row withheld. The questions and keys must outlive it.
class EvaluationSink final : public run::RowSink {
public:
  EvaluationSink(std::span<const judge::RawQuestion> questions, std::span<const std::string> keys)
      : questions_(questions), keys_(keys) {}

  /// `pair` is ID=COLUMN, as --label takes it.
  Result<void> score(std::string_view pair);
  /// The list must withhold just these, in this order.
  const std::vector<std::string>& columns() const { return columns_; }

  /// Whether the row has any label. One that cannot be read is an error.
  Result<bool> is_labelled(const input::Origin& origin) const;
  Result<void> take(const run::Row& row) override;

  std::vector<measure::Evaluation> evaluate(std::optional<double> max_error,
                                            bool is_synthetic) const;

private:
  struct Scored {
    std::size_t question;
    std::size_t column;
    measure::Evaluator evaluator;
  };

  Result<std::optional<std::size_t>> label_for(const Scored& scored,
                                               const input::Origin& origin) const;

  std::span<const judge::RawQuestion> questions_;
  std::span<const std::string> keys_;
  std::vector<std::string> columns_;
  std::vector<Scored> scored_;
};

}  // namespace jevcore::output
