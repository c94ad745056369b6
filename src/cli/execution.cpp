#include "cli/execution.hpp"

#include "cli/preview.hpp"
#include "output/terminal.hpp"

#include <utility>
#include <vector>

namespace jevcore::cli {
namespace {

std::string closing_line(const Receipt& receipt) {
  std::vector<std::string> parts;
  if (receipt.synthetic) {
    parts.emplace_back("nothing sent; the answers are synthetic");
  } else {
    parts.push_back(fmt::format("{} ({} bytes) to {}", counted(receipt.requests, "request"),
                                receipt.bytes, receipt.endpoint));
    parts.push_back(fmt::format("{}, {} input tokens", receipt.model, receipt.input_tokens));
  }
  if (!receipt.mixed_models.empty()) {
    parts.push_back(
        fmt::format("the answers mix models: {}", fmt::join(receipt.mixed_models, ", ")));
  }
  if (receipt.cost_usd) {
    parts.push_back(fmt::format("${:.6f}", *receipt.cost_usd));
  }
  if (receipt.cached > 0) {
    parts.push_back(fmt::format("{} from the cache", receipt.cached));
  }
  for (const auto& [rule, count] : receipt.redactions) {
    parts.push_back(fmt::format("redacted {} {}", count, rule));
  }
  return fmt::format("receipt: {}", fmt::join(parts, "; "));
}

/// One plan's run. The receipt is logged when it goes, so that no way of ending can skip that.
class Execution {
public:
  Execution(const std::shared_ptr<judge::Plan>& plan, run::Engine& engine, Feeder* feeder)
      : engine_(&engine),
        feeder_(feeder),
        interrupts_([inbox = engine.inbox()] { inbox->wake(); }),
        bar_(feeder == nullptr ? "requests" : "items"),
        call_(engine.submit(plan, observer())) {}

  Execution(const Execution&) = delete;
  Execution& operator=(const Execution&) = delete;

  // NOLINTNEXTLINE(bugprone-exception-escape): only with no memory left for one line.
  ~Execution() {
    output::ProgressBar::clear();
    engine_->log().always(closing_line(end_ ? end_->receipt : engine_->scheduler().cancel(call_)));
  }

  Result<schedule::CallEnd> run() {
    while (true) {
      engine_->inbox()->run_tasks();
      if (io::was_interrupted()) {
        return wind_down({"interrupted"});
      }
      engine_->advance();
      const auto turn = feed();
      if (!turn) {
        return wind_down(io::was_interrupted() ? Error{"interrupted"} : turn.error());
      }
      if (end_) {
        return *end_;
      }
      if (!turn->has_fed) {
        engine_->wait(turn->awaited);
      }
    }
  }

private:
  schedule::CallObserver observer() {
    schedule::CallObserver observer{
        .on_end = [this](schedule::CallEnd ended) { end_ = std::move(ended); },
        .is_unbounded = feeder_ != nullptr,
        .is_patient = true,
        .on_wait = [this](const provider::Failure& why, Millis wait) { note_wait(why, wait); }};
    if (feeder_ == nullptr) {
      observer.on_progress = [this](std::size_t done, std::size_t total) {
        bar_.update(done, total);
      };
    }
    return observer;
  }

  Result<Feeder::Turn> feed() {
    // A call that is only waiting for its last replies would fail every item that it was given.
    if (feeder_ == nullptr || end_ || engine_->scheduler().is_stopping(call_)) {
      return {};
    }
    // Feeding blocks for as long as the reader of the output takes.
    const Time before = Clock::now();
    auto turn = feeder_->feed();
    engine_->scheduler().excuse(Clock::now() - before);
    bar_.update(feeder_->done(), feeder_->total());
    return turn;
  }

  void note_wait(const provider::Failure& why, Millis wait) {
    // A short wait is everyday weather, and a long one needs only the odd reminder.
    constexpr Millis shortest_noticed{1000};
    constexpr Millis between_notices{15'000};
    const Time now = Clock::now();
    if (wait >= shortest_noticed &&
        (now >= next_notice_ || now + wait > noticed_until_ + between_notices)) {
      next_notice_ = now + between_notices;
      noticed_until_ = now + wait;
      output::ProgressBar::clear();
      engine_->log().write(LogLevel::warn,
                           fmt::format("waiting {:.0f} s: {}", in_seconds(wait), why.cause));
    }
  }

  /// Sends no more, but lets the replies that are on their way reach the store and the receipt.
  std::unexpected<Error> wind_down(Error why) {
    engine_->scheduler().stop(call_, {.cause = why.message}, Clock::now());
    for (engine_->advance(); !end_; engine_->advance()) {
      engine_->wait();
      engine_->inbox()->run_tasks();
    }
    return std::unexpected(std::move(why));
  }

  run::Engine* engine_;
  Feeder* feeder_;
  io::DeferredInterrupts interrupts_;
  output::ProgressBar bar_;
  std::optional<schedule::CallEnd> end_;
  Time next_notice_;
  Time noticed_until_;
  schedule::CallId call_;
};

}  // namespace

Result<std::optional<schedule::CallEnd>> execute(const std::shared_ptr<judge::Plan>& plan,
                                                 const RunFlags& flags, run::Engine& engine,
                                                 Feeder* feeder) {
  if (flags.estimate) {
    JEV_CHECK(print_estimate(*plan, flags.json, engine, feeder));
    return std::nullopt;
  }
  if (flags.dry_run) {
    JEV_CHECK(print_bodies(*plan, engine, feeder));
    return std::nullopt;
  }
  JEV_TRY(end, Execution(plan, engine, feeder).run());
  return std::move(end);
}

}  // namespace jevcore::cli
