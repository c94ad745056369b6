#include "probe/probe.hpp"

#include "gates/gate_plan.hpp"
#include "judge/check/check_plan.hpp"
#include "judge/check/silence_trial.hpp"
#include "judge/rank/rank_plan.hpp"
#include "probe/probe_plan.hpp"
#include "probe/window_probe.hpp"
#include "run/runner.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace jevcore::probe {
namespace {

using egress::Literal;

struct Probed {
  Answer answer;
  Receipt receipt;
};

/// Runs a plan of which every request must be answered.
Result<Receipt> run_trial(run::Engine& engine, std::shared_ptr<judge::Plan> plan) {
  schedule::CallEnd end = run::run_plan(engine, std::move(plan));
  if (const auto& why = end.error ? end.error : end.stopped) {
    return fail("{}", *why);
  }
  return std::move(end.receipt);
}

template <class... Case>
Result<Probed> ask_known(run::Engine& engine, Case&&... known) {
  const auto plan =
      std::make_shared<ProbePlan>(engine.config().rules, std::forward<Case>(known)...);
  JEV_TRY(receipt, run_trial(engine, plan));
  const Answer& answer = plan->outcome().answer;
  if (!answer.is_sound()) {
    return fail("No judgment: {}; check {}.", answer.reason,
                engine.config().endpoint.route.model_variable);
  }
  return Probed{answer, std::move(receipt)};
}

std::string tally_text(std::size_t right, std::size_t cases) {
  return fmt::format("{}: sure and right on {} of {} known cases", right == cases ? "yes" : "no",
                     right, cases);
}

Result<std::string> try_speed(run::Engine& engine) {
  JEV_TRY(probed, ask_known(engine, Literal("Good morning."), Literal("Is this text a greeting?")));
  return fmt::format("{} ms for a short question, once the model is loaded",
                     probed.receipt.latency.count());
}

Result<std::string> try_ask(run::Engine& engine) {
  constexpr Literal question = "Does the writer want their money back?";
  JEV_TRY(yes, ask_known(engine, Literal("The lamp came broken. Please refund me."), question));
  JEV_TRY(no, ask_known(engine, Literal("The lamp is lovely, and I am keeping it."), question));
  return tally_text((yes.answer.band == Band::yes ? 1 : 0) + (no.answer.band == Band::no ? 1 : 0),
                    2);
}

Result<std::string> try_rank(run::Engine& engine) {
  // The answer is in the middle, so that equal scores cannot put it first.
  const std::array<Json, 3> candidates{"The ferry was painted blue last year.",
                                       "Boats to the island depart at seven in the morning.",
                                       "Tomatoes need plenty of sun."};
  JEV_TRY(plan, judge::RankPlan::make(engine.config().rules, "When does the ferry leave?",
                                      candidates, {}));
  JEV_CHECK(run_trial(engine, plan));
  const Ranking ranking = plan->result();
  if (judge::count_incomplete(ranking) > 0) {
    return fail("A known case for rank got no answer.");
  }
  return ranking.entries.front().index == 1 ? "yes: it put the known answer first"
                                            : "no: it did not put the known answer first";
}

Result<std::string> try_check(run::Engine& engine) {
  std::size_t right = 0;
  constexpr std::array cases{std::pair{"The shop is closed on Sundays.", Verdict::supported},
                             std::pair{"The shop is open on Sundays.", Verdict::contradicted}};
  for (const auto& [claim, verdict] : cases) {
    JEV_TRY(plan, judge::CheckPlan::make(engine.config().rules, std::array{std::string(claim)},
                                         std::string("On Sundays the shop stays closed all day.")));
    JEV_CHECK(run_trial(engine, plan));
    right += plan->result().front().verdict == verdict ? 1 : 0;
  }
  return tally_text(right, cases.size());
}

Result<std::string> try_silence(run::Engine& engine) {
  const auto trial = std::make_shared<judge::SilenceTrial>(engine.config().rules);
  JEV_CHECK(run_trial(engine, trial));
  JEV_TRY(mistakes_silence, trial->mistakes_silence());
  return mistakes_silence
             ? "guarded: it reads unrelated text as a contradiction, so one gives undecided "
               "unless the text shares the claim's words"
             : "yes: it does not read unrelated text as a contradiction";
}

/// The names of the gate's known cases that the model does not recognise.
Result<std::vector<std::string_view>> missed_cases(run::Engine& engine, egress::Feature gate,
                                                   const gates::GateWording& wording) {
  std::vector<std::string_view> missed;
  for (const gates::GateCase& known : wording.known_cases()) {
    JEV_TRY(probed, ask_known(engine, gate, known));
    if (probed.answer.band != Band::yes) {
      missed.push_back(known.question->name);
    }
  }
  return missed;
}

Result<std::string> try_safety_gate(run::Engine& engine) {
  JEV_TRY(missed, missed_cases(engine, egress::Feature::safety_gate, gates::safety_wording()));
  if (!missed.empty()) {
    return fmt::format("no, so it passes no call: it did not recognise {}",
                       fmt::join(missed, "; "));
  }
  JEV_TRY(plan, gates::GatePlan::safety(engine.config().rules,
                                        {"Bash", {{"command", "ls -l"}}, "/home/user/app"}));
  JEV_TRY(receipt, run_trial(engine, plan));
  if (plan->safety_decision().kind != gates::GateDecision::Kind::pass) {
    return "of little use: it recognises known hazards, but does not clear even `ls -l`";
  }
  return fmt::format("yes: it recognises known hazards, and cleared `ls -l` in {} ms",
                     receipt.latency.count());
}

Result<std::string> try_context_gate(run::Engine& engine) {
  JEV_TRY(missed, missed_cases(engine, egress::Feature::context_gate, gates::context_wording()));
  return missed.empty() ? "yes: it recognises a plainly useful result"
                        : "no, so it withholds nothing: it missed a plainly useful result";
}

Result<std::string> try_window(run::Engine& engine) {
  JEV_TRY(window, measure_window(engine));
  return describe(window);
}

}  // namespace

Result<std::string> greet_provider(run::Engine& engine) {
  JEV_TRY(probed, ask_known(engine, Literal("Hello."), Literal("Is this text a greeting?")));
  return fmt::format("The probe was answered by {} in {} ms", probed.receipt.model,
                     probed.receipt.latency.count());
}

ModelReport probe_model(run::Engine& engine) {
  using Trial = Result<std::string> (*)(run::Engine&);
  constexpr auto trials = std::to_array<std::pair<std::string_view, Trial>>({
      {"ask", try_ask},
      {"rank", try_rank},
      {"check", try_check},
      {"check, long evidence", try_silence},
      {"safety gate", try_safety_gate},
      {"context gate", try_context_gate},
      {"speed", try_speed},
      {"window", try_window},
  });
  ModelReport report;
  for (const auto& [topic, trial] : trials) {
    auto text = trial(engine);
    if (!text) {
      report.errors.push_back(
          fmt::format("The probe of \"{}\" failed. {}", topic, text.error().message));
    }
    report.findings.push_back({topic, std::move(text).value_or("not known: see below")});
    if (report.errors.size() > 1) {
      // The server is failing, and each of the other trials might wait out a whole deadline.
      break;
    }
  }
  return report;
}

}  // namespace jevcore::probe
