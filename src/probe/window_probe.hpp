#pragma once

#include "run/engine.hpp"

#include <cstddef>
#include <string>

namespace jevcore::probe {

/// How long a state the model reads to its end.
struct ModelWindow {
  /// What happened to the shortest state that was not read.
  enum class Limit {
    none,       ///< Every state up to the cap was read.
    announced,  ///< The server refused it, or said that it cut it.
    silent,     ///< It was answered, but its end made no difference.
    unanswered  ///< It failed in another way, such as the deadline.
  };

  /// Of English prose, in the longest state that was read.
  std::size_t characters = 0;
  Millis latency{};
  Limit limit = Limit::none;
  /// False if not even a short state's end changes the reply, so that a silent cut cannot be seen.
  bool can_see_cuts = true;
};

/// Sends pairs of states that differ only in their last sentence, longer and longer up to the state
/// cap. A server that gives both the same reply has not read that far.
Result<ModelWindow> measure_window(run::Engine& engine);

std::string describe(const ModelWindow& window);

}  // namespace jevcore::probe
