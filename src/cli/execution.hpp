#pragma once

#include "cli/invocation.hpp"
#include "judge/plan.hpp"
#include "run/engine.hpp"

#include <memory>
#include <optional>

/// How a command runs its plan: for real, or only to show what that would take.
namespace jevcore::cli {

/// Keeps the plan of a long list supplied with items, and takes its finished rows.
class Feeder {
public:
  virtual ~Feeder() = default;

  struct Turn {
    /// It gave the plan more tasks or closed it, so there is more to do at once.
    bool has_fed = false;
    /// Set if it is waiting for this stream to have more.
    io::StreamReader* awaited = nullptr;
  };

  /// Called on every turn of the loop until the plan stops or ends. An error ends the run.
  virtual Result<Turn> feed() = 0;
  /// For the progress bar, in items.
  virtual std::size_t done() const = 0;
  virtual std::optional<std::size_t> total() const = 0;
};

/// Runs the plan, showing progress, and logs the receipt however the run ends. Gives nothing after
/// --dry-run or --estimate, which print their own output, and leave the plan with no result.
/// After an interrupt it gives an error, and main then ends the process as the signal would have.
Result<std::optional<schedule::CallEnd>> execute(const std::shared_ptr<judge::Plan>& plan,
                                                 const RunFlags& flags, run::Engine& engine,
                                                 Feeder* feeder = nullptr);

}  // namespace jevcore::cli
