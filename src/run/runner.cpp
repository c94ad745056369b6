#include "run/runner.hpp"

#include <utility>

namespace jevcore::run {

Runner::Runner(Engine& engine, std::shared_ptr<judge::Plan> plan, schedule::CallObserver observer,
               Feeder* feeder)
    : engine_(&engine), feeder_(feeder) {
  observer.on_end = [this](schedule::CallEnd ended) { end_ = std::move(ended); };
  observer.is_unbounded = feeder != nullptr;
  call_ = engine.scheduler().open(std::move(observer), Clock::now());
  engine.scheduler().assign(call_, std::move(plan));
}

// NOLINTNEXTLINE(bugprone-exception-escape): only with no memory left for a receipt.
Runner::~Runner() {
  // After an exception the call still refers to this, and the engine may be used again.
  receipt();
}

const Receipt& Runner::receipt() {
  return (end_ ? *end_ : end_.emplace(schedule::CallEnd{engine_->scheduler().cancel(call_)}))
      .receipt;
}

Result<schedule::CallEnd> Runner::run() {
  auto looped = loop();
  if (io::was_interrupted()) {
    looped = fail("interrupted");
  }
  if (!looped) {
    engine_->scheduler().stop(call_, {.cause = looped.error().message}, Clock::now());
    for (engine_->advance(); !end_; engine_->advance()) {
      engine_->wait();
      engine_->inbox()->run_tasks();
    }
  }
  engine_->close_store();
  JEV_CHECK(looped);
  return end_.value_or(schedule::CallEnd{});
}

Result<void> Runner::loop() {
  while (!io::was_interrupted()) {
    engine_->inbox()->run_tasks();
    engine_->advance();
    JEV_TRY(turn, feed());
    if (end_) {
      break;
    }
    if (!turn.has_fed && !io::was_interrupted()) {
      engine_->wait(turn.awaited);
    }
  }
  return {};
}

Result<Feeder::Turn> Runner::feed() {
  // A call that is only waiting for its last replies would fail every item that it was given.
  if (feeder_ == nullptr || end_ || engine_->scheduler().is_stopping(call_)) {
    return {};
  }
  // Feeding blocks for as long as the reader of the output takes.
  const Time before = Clock::now();
  auto turn = feeder_->feed();
  engine_->scheduler().excuse(Clock::now() - before);
  return turn;
}

schedule::CallEnd run_plan(Engine& engine, std::shared_ptr<judge::Plan> plan) {
  auto end = Runner(engine, std::move(plan), {}).run();
  return end ? std::move(*end) : schedule::CallEnd{.error = end.error().message};
}

}  // namespace jevcore::run
