#pragma once

#include "base/result.hpp"
#include "jevcore/answers.hpp"
#include "judge/question.hpp"

#include <cstddef>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>

namespace jevcore::run {

/// Answers that are wanted, as `where` and `--expect` name them. Every question that is named must
/// have one of the values named for it.
class Conditions {
public:
  /// From best to worst.
  enum class Match { met, undecided, unmet };

  /// An id or value that does not exist is an error that lists those that do. `keys` stay out of
  /// it.
  Result<void> add(std::span<const judge::RawQuestion> questions, std::string_view id,
                   std::string_view value, std::span<const std::string> keys);

  bool empty() const { return wanted_.empty(); }
  Match match(const Answers& item) const;
  /// Whether a row is shown: an item that was not judged whole always is.
  bool keeps(const Answers& item) const;

private:
  struct Wanted {
    judge::RawQuestion question;
    std::set<std::size_t> labels;
    bool takes_undecided = false;
  };

  /// By the question's position.
  std::map<std::size_t, Wanted> wanted_;
};

}  // namespace jevcore::run
