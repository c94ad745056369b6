#include "cli/execution.hpp"

#include "cli/complaint.hpp"
#include "output/estimate.hpp"
#include "output/terminal.hpp"

#include <algorithm>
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

/// A short wait is everyday weather, and a long one needs only the odd reminder.
class WaitNotices {
public:
  explicit WaitNotices(const Log& log) : log_(&log) {}

  void operator()(const provider::Failure& why, Millis wait) {
    constexpr Millis shortest_noticed{1000};
    constexpr Millis between_notices{15'000};
    const Time now = Clock::now();
    if (wait >= shortest_noticed &&
        (now >= next_notice_ || now + wait > noticed_until_ + between_notices)) {
      next_notice_ = now + between_notices;
      noticed_until_ = now + wait;
      output::ProgressBar::clear();
      log_->write(LogLevel::warn, fmt::format("waiting {:.0f} s: {}", in_seconds(wait), why.cause));
    }
  }

private:
  const Log* log_;
  Time next_notice_;
  Time noticed_until_;
};

/// The receipt is logged however the run ends.
Result<schedule::CallEnd> run_for_real(const std::shared_ptr<judge::Plan>& plan,
                                       run::Engine& engine, run::ListRun* list) {
  const io::DeferredInterrupts interrupts([inbox = engine.inbox()] { inbox->wake(); });
  output::ProgressBar bar(list == nullptr ? "requests" : "items");
  const auto show_progress = [&](std::size_t done, std::size_t total) {
    list == nullptr ? bar.update(done, total) : bar.update(list->done(), list->source().total());
  };
  run::Runner runner(
      engine, plan,
      {.on_progress = show_progress, .is_command = true, .on_wait = WaitNotices(engine.log())},
      list);
  const auto log_receipt = [&] {
    output::ProgressBar::clear();
    engine.log().always(closing_line(runner.receipt()));
  };
  try {
    auto end = runner.run();
    log_receipt();
    return end;
  } catch (...) {
    log_receipt();
    throw;
  }
}

/// What --pack would save on so many items, if it was not given and is worth knowing of.
std::string packing_advice(const judge::AskPlan& plan, std::size_t items,
                           const settings::Config& config) {
  const std::size_t alone = plan.requests_for(items, judge::Layout::alone);
  const std::size_t packed = plan.requests_for(items, judge::Layout::packed);
  if (plan.self_check() != nullptr || 2 * packed > alone) {
    return {};
  }
  return fmt::format("--pack would take about {} in place of {}{}", counted(packed, "request"),
                     alone,
                     config.endpoint.is_local()
                         ? ", but save little time: a local model reads each row all the same"
                         : "");
}

void speak_of_packing(run::ListRun& list, const run::Engine& engine) {
  constexpr std::size_t long_run = 500;
  judge::AskPlan& plan = *list.plan();
  const auto tell = [log = &engine.log()](const judge::SelfCheck& check) {
    output::ProgressBar::clear();
    log->always("pack: " + check.summary());
  };
  plan.on_self_check = tell;
  if (const judge::SelfCheck* check = plan.self_check(); check != nullptr && check->is_pointless) {
    tell(*check);
  } else if (check != nullptr && engine.config().endpoint.is_local()) {
    engine.log().always(
        "pack: this saves requests but little time, as a local model reads each row all the same");
  }
  const std::size_t items = list.expected_items().value_or(0);
  if (const std::string advice = packing_advice(plan, items, engine.config());
      items >= long_run && !advice.empty() && !engine.config().endpoint.route.is_mock()) {
    engine.log().write(LogLevel::warn, advice);
  }
}

/// Nothing is answered in a preview, but an item that could never be sent is worth knowing of.
struct PreviewSink final : run::RowSink {
  Result<void> take(const run::Row& row) override {
    if (!row.sent && !row.is_empty() && !row.is_kept) {
      ++unsendable;
      complain(fmt::format("item {} (line {}) would not be sent: {}", row.index, row.origin.line,
                           row.judged.error));
    }
    return {};
  }

  std::size_t unsendable = 0;
};

Result<schedule::CallEnd> execute(const std::shared_ptr<judge::Plan>& plan, const RunFlags& flags,
                                  run::Engine& engine, run::ListRun* list) {
  provider::PreviewProvider* const preview = engine.preview();
  if (preview == nullptr) {
    return run_for_real(plan, engine, list);
  }
  if (!flags.estimate) {
    preview->show = [](std::string_view body) { return output::print(printable(body) + "\n"); };
  }
  const std::uint64_t most_added = plan->most_added_tasks();
  JEV_TRY(end, run::Runner(engine, plan, {.is_command = true}, list).run());
  if (const auto& why = end.error ? end.error : end.stopped) {
    return fail("{}", *why);
  }
  const std::uint64_t limit = plan->most_requests();
  const std::uint64_t later =
      preview->tasks == 0 ? 0 : std::min(most_added, limit - std::min(limit, preview->tasks));
  if (!flags.estimate && later > 0) {
    engine.log().always("the answers may call for more requests about the same input");
  }
  if (flags.estimate) {
    JEV_CHECK(output::print_estimate(
        {preview->requests, preview->input_tokens, end.receipt.cached, end.left_out, later,
         list == nullptr
             ? ""
             : packing_advice(*list->plan(), list->expected_items().value_or(list->tally().items()),
                              engine.config())},
        engine.config(), flags.json));
  }
  return std::move(end);
}

}  // namespace

Result<std::optional<Receipt>> run_whole(const std::shared_ptr<judge::Plan>& plan,
                                         const RunFlags& flags, run::Engine& engine) {
  JEV_TRY(end, execute(plan, flags, engine, nullptr));
  if (engine.preview() != nullptr) {
    return std::nullopt;
  }
  if (end.error) {
    return fail("{}", *end.error);
  }
  if (end.stopped) {
    engine.log().always(*end.stopped);
  }
  return std::move(end.receipt);
}

Result<std::optional<ListEnd>> run_list(run::ListRun& list, run::RowSink& sink,
                                        const RunFlags& flags, run::Engine& engine) {
  PreviewSink preview;
  list.write_to(engine.preview() == nullptr ? sink : preview);
  if (engine.preview() == nullptr) {
    // The first rows show how many would fit a pack.
    JEV_CHECK(list.expected_items() ? list.feed() : run::Feeder::Turn{});
    speak_of_packing(list, engine);
  }
  JEV_TRY(end, execute(list.plan(), flags, engine, &list));
  JEV_TRY(failure, list.finish(end));
  if (engine.preview() == nullptr) {
    return ListEnd{std::move(end.receipt), std::move(failure)};
  }
  if (failure) {
    return std::unexpected(*failure);
  }
  if (preview.unsendable > 0) {
    return fail("{} could not be sent", counted(preview.unsendable, "item"));
  }
  return std::nullopt;
}

}  // namespace jevcore::cli
