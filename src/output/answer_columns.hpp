#pragma once

#include "judge/question.hpp"
#include "output/sheet_file.hpp"
#include "run/rows.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace jevcore::output {

std::string status_column(const judge::RawQuestion& question);

/// The columns in which a sheet holds answers.
class AnswerColumns {
public:
  /// Adds them after the input's own in `header`. With `revises`, those that it has are reused.
  static Result<AnswerColumns> place(std::vector<std::string>& header,
                                     std::span<const judge::RawQuestion> questions, bool revises);

  /// `cells` is as wide as the header. A kept row's stay as they are.
  void fill(std::vector<Cell>& cells, const run::Row& row, bool synthetic) const;

private:
  struct Places {
    std::size_t answer = 0;
    std::size_t probability = 0;
    std::size_t status = 0;
    /// Only for a score.
    std::optional<std::size_t> level;
  };

  std::vector<Places> by_question_;
  std::size_t error_ = 0;
  std::size_t model_ = 0;
};

}  // namespace jevcore::output
