#pragma once

#include <algorithm>
#include <cstddef>
#include <set>

namespace jevcore::schedule {

/// What the sizes of answered and refused requests say about how much the model can read.
class WindowEstimator {
public:
  /// Whether a request is at least as large as a refused one, and larger than every answered one.
  bool is_past_window(std::size_t bytes) const {
    return !refused_.empty() && bytes >= *refused_.begin();
  }

  void note_answer(std::size_t bytes) {
    largest_answered_ = std::max(largest_answered_, bytes);
    refused_.erase(refused_.begin(), refused_.upper_bound(largest_answered_));
  }

  void note_too_long(std::size_t bytes) {
    // A refusal below an answered size was for its content, such as a script with many tokens.
    if (bytes > largest_answered_) {
      refused_.insert(bytes);
    }
    if (constexpr std::size_t most_kept = 16; refused_.size() > most_kept) {
      refused_.erase(*refused_.rbegin());
    }
  }

private:
  std::size_t largest_answered_ = 0;
  std::set<std::size_t> refused_;
};

}  // namespace jevcore::schedule
