#pragma once

#include "run/engine.hpp"

#include <memory>
#include <optional>

namespace jevcore::run {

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
};

/// The loop that runs one plan to its end, for a command, a gate or the library. On a dry run or
/// an estimate it is the same loop, over a provider that sends nothing.
class Runner {
public:
  /// The engine and any feeder must outlive it. The observer's `on_end` is not used.
  Runner(Engine& engine, std::shared_ptr<judge::Plan> plan, schedule::CallObserver observer,
         Feeder* feeder = nullptr);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// An interrupt, or an error of the feeder, is an error. What is in flight first gets a moment to
  /// reach the store and the receipt.
  Result<schedule::CallEnd> run();
  /// Of all that has been sent. It ends a run that is still going.
  const Receipt& receipt();

private:
  Result<void> loop();
  Result<Feeder::Turn> feed();

  Engine* engine_;
  Feeder* feeder_;
  std::optional<schedule::CallEnd> end_;
  schedule::CallId call_ = 0;
};

/// Runs a plan that is complete from the start, within the timeout.
schedule::CallEnd run_plan(Engine& engine, std::shared_ptr<judge::Plan> plan);

}  // namespace jevcore::run
