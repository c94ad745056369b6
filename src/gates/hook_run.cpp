#include "gates/hook_run.hpp"

#include "gates/gate_policy.hpp"
#include "gates/hook_reply.hpp"
#include "io/stream_reader.hpp"

#include <exception>
#include <utility>

namespace jevcore::gates {
namespace {

using Decision = GateDecision;

constexpr std::size_t max_hook_input_bytes = 32 * mebibyte;

/// Under a deadline, since a hook that hangs lets the call through.
Result<std::string> read_hook_input(run::Engine& engine) {
  const Time deadline = Clock::now() + engine.config().scheduling.timeout;
  JEV_TRY(input, io::File::standard_input());
  io::StreamReader stream(std::move(input), engine.inbox());
  std::string text;
  while (Clock::now() < deadline) {
    stream.wait(deadline);
    engine.inbox()->run_tasks();
    const auto chunk = stream.take();
    text += chunk.bytes;
    if (text.size() > max_hook_input_bytes) {
      return fail("the hook's input is over {} MiB, the limit", max_hook_input_bytes / mebibyte);
    }
    if (chunk.last) {
      return text;
    }
  }
  return fail("the hook's input did not end before the deadline");
}

class HookRun {
public:
  explicit HookRun(const HookStart& start) : start_(&start) {}

  Json reply() {
    Result<Json> judged;
    try {
      judged = judge();
    } catch (const std::exception&) {
      judged = fail("the gate itself failed");
    }
    if (judged) {
      return std::move(*judged);
    }
    const std::string reason = "nothing was judged: " + judged.error().message;
    if (start_->gate == hosts::GateKind::safety) {
      return reply_to({Decision::Kind::unjudged, reason});
    }
    warn("the result stays: " + judged.error().message);
    return Json::object();
  }

private:
  Result<Json> judge() {
    const auto environment = settings::Environment::of_process(start_->env_file);
    settings::LoadedConfig loaded = settings::load_config(environment, settings::Purpose::gate);
    on_undecided_ = loaded.config.on_undecided;
    log_level_ = loaded.config.log_level;
    if (start_->is_misused) {
      return fail("the hook's command line is wrong; see jevcore-mcp gate --help");
    }
    JEV_CHECK(loaded.check());
    loaded.config.files.roots.clear();
    const bool is_safety = start_->gate == hosts::GateKind::safety;
    const auto feature = is_safety ? egress::Feature::safety_gate : egress::Feature::context_gate;
    run::Engine engine(std::move(loaded), std::span(&feature, 1));

    JEV_TRY(input, read_hook_input(engine));
    JEV_TRY(event, decode_hook_event(input, *start_->host));
    if (engine.config().endpoint.route.is_mock()) {
      return fail("JEV_PROVIDER names no real route");
    }
    const PrivateFiles files{
        .folder = io::to_path(event.call.workspace.empty() ? "." : event.call.workspace),
        .home = io::to_path(environment.find({"HOME", "USERPROFILE"}).value),
        .env_file = environment.env_file};
    const io::DeferredInterrupts interrupts([inbox = engine.inbox()] { inbox->wake(); });
    if (is_safety) {
      return reply_to(judge_safety(std::move(event.call), files, engine));
    }
    JEV_TRY(note, judge_context(event, files, engine));
    return note ? withholding_reply(*note, std::move(event.result), *start_->host) : Json::object();
  }

  Json reply_to(const Decision& decision) const {
    if (decision.kind == Decision::Kind::undecided || decision.kind == Decision::Kind::unjudged) {
      warn("undecided: " + decision.reason);
    }
    return safety_reply(enforce(decision, on_undecided_), *start_->host);
  }

  void warn(const std::string& text) const {
    Log(log_level_, run::write_to_stderr).write(LogLevel::warn, text);
  }

  const HookStart* start_;
  settings::OnUndecided on_undecided_ = settings::OnUndecided::ask;
  LogLevel log_level_ = LogLevel::warn;
};

}  // namespace

Json run_hook(const HookStart& start) {
  return HookRun(start).reply();
}

}  // namespace jevcore::gates
