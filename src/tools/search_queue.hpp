#pragma once

#include "base/text.hpp"
#include "schedule/attempts.hpp"

#include <cstddef>
#include <functional>
#include <map>

namespace jevcore::tools {

/// Bounds the text that searches hold between them. One waits its turn while the others hold
/// `most_bytes`.
class SearchQueue {
public:
  static constexpr std::size_t most_bytes = 96 * mebibyte;
  /// What a search counts for until it has read its files.
  static constexpr std::size_t presumed_bytes = most_bytes / 3;

  /// Calls `start` now, or once there is room. Calls with lower ids go first.
  void add(schedule::CallId id, std::function<void()> start);
  /// Both ignore a call that is not known.
  void note_held(schedule::CallId id, std::size_t bytes);
  void remove(schedule::CallId id);

private:
  void start_what_fits();

  std::map<schedule::CallId, std::function<void()>> waiting_;
  std::map<schedule::CallId, std::size_t> held_;
};

}  // namespace jevcore::tools
