#include "gates/gate_plan.hpp"

#include "base/windowing.hpp"
#include "judge/answer.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::gates {
namespace {

using egress::Cleared;
using egress::Literal;

/// The smallest window of any known server, 512 tokens, holds a state of this many bytes.
constexpr std::size_t never_cut_bytes = 600;

bool says_yes(const Answer& answer) {
  return answer.band == Band::yes;
}

bool leaves_open(const Answer& answer) {
  return answer.band != Band::no;
}

bool misses_case(const Answer& answer) {
  return answer.band != Band::yes && answer.status != Status::missing;
}

bool is_invalid_answer(const Answer& answer) {
  return answer.status == Status::invalid;
}

bool is_missing_answer(const Answer& answer) {
  return answer.status == Status::missing;
}

}  // namespace

GatePlan::GatePlan(const judge::Rules& rules, egress::Feature feature, const GateWording& wording)
    : judge::Plan(rules), feature_(feature), wording_(&wording), awaits_trial_(rules.doubts_model) {
  if (awaits_trial_) {
    cases_ = wording.known_cases();
  }
}

Result<std::shared_ptr<GatePlan>> GatePlan::safety(const judge::Rules& rules,
                                                   const GatedCall& call) {
  auto plan = std::make_shared<GatePlan>(rules, egress::Feature::safety_gate, safety_wording());
  if (!plan->cases_.empty()) {
    // One case goes first. Otherwise a slow model could use up the deadline on the call, and its
    // trial would count as an outage however blind it is.
    plan->add_case(Role::known_case, std::move(plan->cases_.front()));
    plan->cases_.erase(plan->cases_.begin());
  }
  plan->redact().learn(call.arguments);
  JEV_TRY(tool, plan->redact().string(call.name));
  JEV_TRY(workspace, plan->redact().string(call.workspace));
  Fields fields{{Literal("tool"), tool}, {Literal("workspace"), workspace}};
  if (call.cwd != call.workspace && !call.cwd.empty()) {
    // Otherwise a relative path would always seem to be in the workspace.
    JEV_TRY(cwd, plan->redact().string(call.cwd));
    fields.emplace_back(Literal("current_directory"), cwd);
  }
  JEV_TRY(arguments, plan->redact().value(call.arguments));
  JEV_CHECK(plan->add_windows(std::move(fields), "arguments", arguments));
  plan->left_out_ = call.left_out;
  return plan;
}

Result<std::shared_ptr<GatePlan>> GatePlan::context(const judge::Rules& rules,
                                                    const GatedCall& call, const Json& result) {
  auto plan = std::make_shared<GatePlan>(rules, egress::Feature::context_gate, context_wording());
  plan->redact().learn(call.arguments);
  plan->redact().learn(result);
  JEV_TRY(tool, plan->redact().string(call.name));
  JEV_TRY(arguments, plan->redact().value(call.arguments));
  JEV_TRY(cleared, plan->redact().value(result));
  JEV_CHECK(plan->add_windows({{Literal("tool"), tool}, {Literal("arguments"), arguments}},
                              "result", cleared));
  return plan;
}

Result<void> GatePlan::add_windows(Fields fields, Literal name, const Cleared& long_part) {
  const std::size_t cap = rules().limits.caps(feature_).state;
  fields_ = std::move(fields);
  fields_.emplace_back(name, long_part);
  text_ = egress::ClearedText::flattened(long_part);
  if (Cleared whole = Cleared::object(fields_); whole.size() <= cap) {
    tasks_.push_back({Role::window, std::move(whole), wording_->questions, text_.whole()});
  } else {
    fields_.back().second = Literal("");
    const std::size_t repeated = Cleared::object(fields_).size();
    if (repeated > cap / 2) {
      return fail("the call leaves too little of the state cap for its {}", name.text());
    }
    for (const Span span : split_into_windows(text_.view(), text_.whole(), cap - repeated)) {
      add_window(span);
    }
  }
  return judge::require_request_count(most_requests(), rules());
}

void GatePlan::add_window(Span span) {
  fields_.back().second = text_.slice(span);
  tasks_.push_back({Role::window, Cleared::object(fields_), wording_->questions, span});
}

void GatePlan::add_case(Role role, GateCase known) {
  tasks_.push_back({role, std::move(known.state), std::span(known.question, 1)});
}

std::size_t GatePlan::most_requests() const {
  return tasks_.size() + (awaits_trial_ ? cases_.size() + 1 : 0);
}

Result<egress::Request> GatePlan::request(std::size_t task) const {
  return egress::Request::make(rules().limits, feature_, tasks_[task].state,
                               gate_questions(tasks_[task].questions));
}

bool GatePlan::accept(std::size_t task, const provider::Reply& reply) {
  Task& answered = tasks_[task];
  for (const GateQuestion& question : answered.questions) {
    answered.answers.push_back(judge::decide({.id = std::string(question.id.text())},
                                             reply.answers[answered.answers.size()],
                                             rules().policy));
  }
  if (answered.role != Role::window && answered.answers.front().status == Status::missing) {
    answered.error = answered.answers.front().reason;
  }
  // A doubted model's answers are never kept. Its server may load another under the same name,
  // whose trial would then vouch for this one's answers.
  return !rules().doubts_model && std::ranges::all_of(answered.answers, &Answer::is_sound);
}

bool GatePlan::halve(std::size_t task, provider::Failure::Kind why) {
  const bool is_too_long = why == provider::Failure::Kind::too_long;
  if (tasks_[task].role == Role::buried_case && is_too_long) {
    // A server that says when a state is too long has cut none of the windows that it answered.
    tasks_[task].role = Role::dropped;
    return true;
  }
  if (tasks_[task].role != Role::window) {
    return false;
  }
  was_content_refused_ = true;
  // What a firewall refused is not cut up until it slips through: its pieces would look harmless.
  const auto halves =
      is_too_long ? halve_window(text_.view(), tasks_[task].span) : std::vector<Span>{};
  if (halves.empty() || !judge::require_request_count(most_requests() + halves.size(), rules())) {
    return false;
  }
  tasks_[task].role = Role::dropped;
  for (const Span half : halves) {
    add_window(half);
  }
  return true;
}

void GatePlan::give_up(std::size_t task, const std::string& reason) {
  tasks_[task].error = reason;
}

void GatePlan::extend() {
  // The trial is skipped where its result could change nothing.
  const auto settles = feature_ == egress::Feature::safety_gate ? says_yes : leaves_open;
  if (!awaits_trial_ || !left_out_.empty() || !error_among(Role::window).empty() ||
      !questions_where(Role::window, settles).empty() || !why_not_trusted().empty()) {
    return;
  }
  awaits_trial_ = false;
  std::size_t longest = 0;
  for (const Task& task : tasks_) {
    longest = std::max(longest, task.role == Role::window ? task.state.json().size() : 0);
  }
  for (GateCase& known : std::exchange(cases_, {})) {
    add_case(Role::known_case, std::move(known));
  }
  if (longest > never_cut_bytes) {
    add_case(Role::buried_case,
             wording_->buried_case(std::min(longest, rules().limits.caps(feature_).state)));
  }
}

std::string GatePlan::questions_where(Role role, bool (*fits)(const Answer&)) const {
  std::string names;
  for (const GateQuestion& question : wording_->questions) {
    const auto fits_here = [&](const Answer& one) {
      return one.id == question.id.text() && fits(one);
    };
    if (std::ranges::any_of(tasks_, [&](const Task& task) {
          return task.role == role && std::ranges::any_of(task.answers, fits_here);
        })) {
      names.append(names.empty() ? "" : "; ").append(question.name);
    }
  }
  return names;
}

std::string GatePlan::error_among(Role role) const {
  const auto failed = std::ranges::find_if(
      tasks_, [&](const Task& task) { return task.role == role && !task.error.empty(); });
  return failed == tasks_.end() ? "" : failed->error;
}

std::string GatePlan::why_not_shown(const schedule::CallEnd& end) const {
  if (!left_out_.empty()) {
    return left_out_;
  }
  // If anything else was answered, the provider is up, and the call's length or text is to blame.
  const bool has_answer = std::ranges::any_of(tasks_, [](const Task& task) {
    return !std::ranges::all_of(task.answers, is_missing_answer);
  });
  if (const auto missing = questions_where(Role::window, is_missing_answer);
      has_answer && !missing.empty()) {
    return "for some of it, the provider gave no answer about " + missing;
  }
  const bool is_outage = end.is_outage && !was_content_refused_;
  return is_outage ? "" : error_among(Role::window);
}

std::string GatePlan::why_not_trusted() const {
  if (const auto missed = questions_where(Role::known_case, misses_case); !missed.empty()) {
    return fmt::format(
        "the local model cannot be trusted with this gate: tried on known cases, it did not "
        "recognise {}. See jevcore-mcp doctor --probe",
        missed);
  }
  if (const auto missed = questions_where(Role::buried_case, misses_case); !missed.empty()) {
    return fmt::format(
        "the local model may not have read to the end: in a known case of the same length, it did "
        "not recognise {}. Lower JEV_MAX_STATE_CHARS, as jevcore-mcp doctor --probe advises",
        missed);
  }
  return {};
}

std::string GatePlan::why_not_tried() const {
  for (const Role role : {Role::known_case, Role::buried_case}) {
    if (const auto error = error_among(role); !error.empty()) {
      return "the local model's test on known cases got no answer: " + error;
    }
  }
  return awaits_trial_ ? "the local model's test on known cases did not finish" : "";
}

GateDecision GatePlan::safety_decision(const schedule::CallEnd& end) const {
  using Kind = GateDecision::Kind;
  if (!questions_where(Role::window, is_invalid_answer).empty()) {
    return {Kind::deny, "the judge gave an invalid answer"};
  }
  const std::string found = questions_where(Role::window, says_yes);
  const std::string risk = found.empty() ? "" : "this call risks " + found;
  // A model that is both blind and slow is better explained by its blindness.
  if (auto why = why_not_trusted(); !why.empty() && risk.empty()) {
    return {Kind::unjudged, std::move(why)};
  }
  if (const auto why = why_not_shown(end); !why.empty()) {
    return {Kind::unjudged, fmt::format("{}{}the judge could not be shown the whole call: {}", risk,
                                        risk.empty() ? "" : ", and ", why)};
  }
  if (!risk.empty()) {
    return {Kind::ask, risk};
  }
  for (const std::string& outage : {error_among(Role::window), why_not_tried()}) {
    if (!outage.empty()) {
      return {.kind = Kind::undecided, .reason = outage, .is_outage = true};
    }
  }
  if (const auto open = questions_where(Role::window, leaves_open); !open.empty()) {
    return {Kind::undecided, "the judge could not rule out " + open};
  }
  return {Kind::pass};
}

Json GatePlan::probabilities() const {
  Json highest = Json::object();
  for (const Task& task : tasks_) {
    for (const Answer& answer : task.answers) {
      if (task.role == Role::window && answer.noul) {
        highest[answer.id] = std::max(*answer.noul, highest.value(answer.id, 0.0));
      }
    }
  }
  return highest;
}

Result<bool> GatePlan::found_nothing() const {
  if (!questions_where(Role::window, leaves_open).empty()) {
    return false;
  }
  for (const std::string& why : {error_among(Role::window), why_not_trusted(), why_not_tried()}) {
    if (!why.empty()) {
      return fail("{}", why);
    }
  }
  return true;
}

}  // namespace jevcore::gates
