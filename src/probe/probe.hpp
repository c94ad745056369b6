#pragma once

#include "run/engine.hpp"

#include <string>
#include <string_view>
#include <vector>

/// What `doctor --probe` sends. All of it is fixed text.
namespace jevcore::probe {

/// Sends one question, and says who answered and how soon.
Result<std::string> greet_provider(run::Engine& engine);

struct ProbeFinding {
  std::string_view topic;
  std::string text;
};

struct ModelReport {
  std::vector<ProbeFinding> findings;
  /// Of the trials that got no answer. The second ends the probe.
  std::vector<std::string> errors;
};

/// Tries the model on cases with known answers, as each tool and gate would ask them, and measures
/// its speed and its window.
ModelReport probe_model(run::Engine& engine);

}  // namespace jevcore::probe
