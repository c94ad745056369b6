#include "gates/hook_run.hpp"

#include "gates/gate_log.hpp"
#include "gates/gate_policy.hpp"
#include "gates/hook_reply.hpp"
#include "gates/private_writes.hpp"
#include "gates/trusted_commands.hpp"
#include "io/private_log.hpp"
#include "io/stream_reader.hpp"

#include <algorithm>
#include <exception>
#include <utility>

namespace jevcore::gates {
namespace {

using Decision = GateDecision;

constexpr std::size_t max_hook_input_bytes = 32 * mebibyte;

/// Under a deadline, since a hook that hangs lets the call through.
Result<std::string> read_hook_input(Millis timeout) {
  const Time deadline = Clock::now() + timeout;
  const auto inbox = std::make_shared<io::Inbox>();
  JEV_TRY(input, io::File::standard_input());
  io::StreamReader stream(std::move(input), inbox);
  std::string text;
  while (Clock::now() < deadline) {
    stream.wait(deadline);
    inbox->run_tasks();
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

/// Gives an error in place of an exception.
template <class Step>
std::invoke_result_t<Step> without_throwing(Step step) {
  try {
    return step();
  } catch (const std::exception&) {
    return fail("the gate itself failed");
  }
}

class HookRun {
public:
  explicit HookRun(const HookStart& start) : start_(&start) {}

  Json reply() {
    const auto judged = without_throwing([this] { return judge(); });
    const Decision decision = is_safety() ? settle_safety(judged) : settle_context(judged);
    if (const auto logged = without_throwing([&] { return log(decision); }); !logged) {
      warn("warning: cannot write the --log file: " + logged.error().message);
    }
    if (!start_->gate.observes) {
      return is_safety() ? safety_reply(decision, *start_->host)
                         : context_reply(decision, std::move(event_.result), *start_->host);
    }
    if (decision.kind != Decision::Kind::pass) {
      warn("--observe lets this by: " + decision.reason);
    }
    return Json::object();
  }

private:
  bool is_safety() const { return start_->gate.kind == hosts::GateKind::safety; }

  Result<Decision> judge() {
    const auto environment = settings::Environment::of_process(start_->env_file);
    settings::LoadedConfig loaded = settings::load_config(environment, settings::Purpose::gate);
    on_undecided_ = loaded.config.on_undecided;
    log_level_ = loaded.config.log_level;
    keys_ = settings::configured_keys(environment);
    if (start_->is_misused || !std::ranges::all_of(start_->gate.passes, is_simple_command)) {
      return fail("the hook's command line is wrong; see jevcore-mcp gate --help");
    }
    const auto files = read_event(environment, loaded.config.scheduling.timeout);
    JEV_CHECK(loaded.check());
    JEV_CHECK(files);
    if (is_safety() && event_.call.left_out.empty() &&
        is_trusted(event_.call, start_->gate.passes)) {
      return Decision{Decision::Kind::pass, "--pass names this command, so it was not sent"};
    }
    loaded.config.files.roots.clear();
    const auto feature = is_safety() ? egress::Feature::safety_gate : egress::Feature::context_gate;
    run::Engine engine(std::move(loaded), std::span(&feature, 1));
    if (engine.config().endpoint.route.is_mock()) {
      return fail("JEV_PROVIDER names no real route");
    }
    const io::DeferredInterrupts interrupts([inbox = engine.inbox()] { inbox->wake(); });
    return is_safety() ? judge_safety(event_.call, engine) : judge_context(event_, *files, engine);
  }

  /// Sets `event_` only once it is fit for the log.
  Result<PrivateFiles> read_event(const settings::Environment& environment, Millis timeout) {
    JEV_TRY(input, read_hook_input(timeout));
    JEV_TRY(event, decode_hook_event(input, *start_->host));
    const std::string_view variable = start_->host->project_variable;
    const std::string_view project = variable.empty() ? "" : environment.get(variable);
    event.call.workspace = project.empty() ? event.call.cwd : project;
    PrivateFiles files{.folder = io::to_path(event.call.cwd.empty() ? "." : event.call.cwd),
                       .home = io::to_path(environment.find({"HOME", "USERPROFILE"}).value),
                       .env_file = environment.env_file};
    leave_out_private_writes(event.call, files);
    event_ = std::move(event);
    return files;
  }

  Decision settle_safety(const Result<Decision>& judged) const {
    const Decision decision = judged ? *judged
                                     : Decision{Decision::Kind::unjudged,
                                                "nothing was judged: " + judged.error().message};
    if (decision.kind == Decision::Kind::undecided || decision.kind == Decision::Kind::unjudged) {
      warn("undecided: " + decision.reason);
    }
    return enforce(decision, on_undecided_, *start_->host);
  }

  Decision settle_context(const Result<Decision>& judged) const {
    if (judged) {
      return *judged;
    }
    warn("the result stays: " + judged.error().message);
    return {Decision::Kind::pass, "nothing was judged: " + judged.error().message};
  }

  Result<void> log(const Decision& decision) const {
    const hosts::GateOptions& gate = start_->gate;
    return gate.log ? io::append_to_private_log(io::to_path(*gate.log),
                                                log_line(event_, decision, gate.observes, keys_))
                    : Result<void>();
  }

  void warn(const std::string& text) const {
    Log(log_level_, run::write_to_stderr).write(LogLevel::warn, text);
  }

  const HookStart* start_;
  HookEvent event_;
  std::vector<std::string> keys_;
  settings::OnUndecided on_undecided_ = settings::OnUndecided::ask;
  LogLevel log_level_ = LogLevel::warn;
};

}  // namespace

Json run_hook(const HookStart& start) {
  return HookRun(start).reply();
}

}  // namespace jevcore::gates
