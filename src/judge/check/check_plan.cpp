#include "judge/check/check_plan.hpp"

#include "base/text.hpp"
#include "egress/list_redactor.hpp"
#include "judge/check/claim_request.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::judge {

Result<std::shared_ptr<CheckPlan>> CheckPlan::make(const Rules& rules,
                                                   std::span<const std::string> claims,
                                                   std::span<const Document> evidence) {
  auto plan = std::make_shared<CheckPlan>(rules);
  JEV_CHECK(plan->clear(claims, evidence));
  JEV_CHECK(plan->plan_reading());
  return plan;
}

Result<std::shared_ptr<CheckPlan>> CheckPlan::make(const Rules& rules,
                                                   std::span<const std::string> claims,
                                                   std::string evidence) {
  const Document document{.text = std::move(evidence)};
  return make(rules, claims, std::span(&document, 1));
}

Result<void> CheckPlan::clear(std::span<const std::string> claims,
                              std::span<const Document> evidence) {
  const egress::Caps caps = rules().limits.caps(egress::Feature::check);
  const auto name_at = [&](std::size_t i) {
    return claims.size() == 1 ? "claim" : fmt::format("claims[{}]", i);
  };
  const std::size_t least_groups =
      (claims.size() + max_claims_per_request - 1) / max_claims_per_request;
  JEV_CHECK(require_request_count(least_groups * evidence.size(), rules(), "at least "));
  std::size_t characters = 0;
  for (const Document& document : evidence) {
    characters += count_characters(document.text);
  }
  JEV_CHECK(
      require_total_within(characters * std::max<std::size_t>(least_groups, 1), caps, rules()));

  egress::ListRedactor list(redact());
  for (std::size_t i = 0; i < claims.size(); ++i) {
    JEV_CHECK(require_subject(name_at(i), claims[i], caps));
    list.learn(claims[i]);
  }
  for (const Document& document : evidence) {
    redact().learn_text(document.text);
  }
  for (const std::string& claim : claims) {
    list.add(claim);
  }
  list.flush();
  while (auto claim = list.take()) {
    JEV_TRY(cleared, as_subject(name_at(claims_.size()), std::move(*claim), caps));
    cases_.emplace_back(egress::ClearedText::of(cleared).view(), evidence_, rules().policy);
    claims_.push_back(std::move(cleared));
  }
  for (const Document& document : evidence) {
    JEV_TRY(text, redact().text(document.text));
    evidence_.push_back({document.path, std::move(text)});
  }
  return {};
}

Result<void> CheckPlan::plan_reading() {
  for (std::size_t first = 0; first < claims_.size();) {
    const std::size_t count = claims_that_fit(rules(), std::span(claims_).subspan(first));
    const auto group = std::span(claims_).subspan(first, count);
    JEV_CHECK(claim_request(rules(), group, egress::Literal("")));
    const std::size_t room = room_for_evidence(rules(), group);
    for (std::size_t exhibit = 0; exhibit < evidence_.size(); ++exhibit) {
      const egress::ClearedText& text = evidence_[exhibit].text;
      for (const Span window : split_into_windows(text.view(), text.whole(), room)) {
        tasks_.push_back({first, count, {exhibit, window}});
      }
    }
    first += count;
    // Stopping here bounds the work; the claims so far stand in for the rest.
    if (size() > rules().limits.requests_per_call) {
      return require_request_count(size() * claims_.size() / first, rules(),
                                   first < claims_.size() ? "about " : "");
    }
  }
  return {};
}

Result<egress::Request> CheckPlan::request(std::size_t task) const {
  const auto& [first, count, place, number] = tasks_[task];
  if (stage_ == Stage::trial) {
    return trial_.request(number);
  }
  return claim_request(rules(), std::span(claims_).subspan(first, count),
                       evidence_[place.exhibit].text.slice(place.span));
}

void CheckPlan::note(const Task& task, std::size_t position, Reading reading) {
  ClaimCase& claim = cases_[task.first + position];
  if (stage_ == Stage::reading) {
    claim.note(task.place, std::move(reading));
  } else if (stage_ == Stage::accusations) {
    claim.hear_accusation({task.number, task.place}, reading);
  } else {
    claim.hear({task.number, task.place}, reading);
  }
}

bool CheckPlan::accept(std::size_t task, const provider::Reply& reply) {
  const Task& asked = tasks_[task];
  if (stage_ == Stage::trial) {
    return trial_.accept(asked.number, reply);
  }
  bool sound = true;
  for (std::size_t position = 0; position < asked.count; ++position) {
    Reading reading = read_claim(rules(), reply.answers, position, asked.count);
    sound = sound && reading.error.empty();
    note(asked, position, std::move(reading));
  }
  return sound;
}

bool CheckPlan::halve(std::size_t task, provider::Failure::Kind why) {
  if (stage_ != Stage::reading) {
    return false;
  }
  const auto [first, count, place, number] = tasks_[task];
  const std::string_view text = evidence_[place.exhibit].text.view();
  const std::size_t before = tasks_.size();
  // Where the questions are the larger part, halving the evidence would gain little.
  const auto asked = request(task);
  const bool are_claims_larger =
      count > 1 && asked && asked->questions().size() > asked->state().size();
  if (why == provider::Failure::Kind::too_long && !are_claims_larger) {
    for (const Span half : halve_window(text, place.span)) {
      tasks_.push_back({first, count, {place.exhibit, half}});
    }
  }
  if (tasks_.size() > before || count == 1) {
    return tasks_.size() > before;
  }
  // One of the claims may be at fault. A claim that is left alone moves into the state.
  for (const auto& [from, some] :
       {std::pair{first, count / 2}, std::pair{first + count / 2, count - count / 2}}) {
    const std::size_t room = room_for_evidence(rules(), std::span(claims_).subspan(from, some));
    for (const Span window : split_into_windows(text, place.span, room)) {
      tasks_.push_back({from, some, {place.exhibit, window}});
    }
  }
  return true;
}

void CheckPlan::give_up(std::size_t task, const std::string& reason) {
  const Task& asked = tasks_[task];
  if (stage_ == Stage::trial) {
    trial_.give_up(asked.number, reason);
    return;
  }
  for (std::size_t position = 0; position < asked.count; ++position) {
    note(asked, position, {.error = reason.empty() ? "it was not sent" : reason});
  }
}

void CheckPlan::add_probes(std::size_t claim, const std::vector<ClaimCase::Probe>& probes) {
  for (const auto& [number, place] : probes) {
    tasks_.push_back({claim, 1, place, number});
  }
}

void CheckPlan::enter_next_stage() {
  if (stage_ == Stage::trial) {
    stage_ = Stage::accusations;
    for (std::size_t claim = 0; claim < cases_.size(); ++claim) {
      add_probes(claim, cases_[claim].suspend_accusations(trial_.accuses()));
    }
  } else if (stage_ == Stage::reading && rules().doubts_model &&
             std::ranges::any_of(cases_, &ClaimCase::is_accused)) {
    stage_ = Stage::trial;
    for (std::size_t known = 0; known < trial_.size(); ++known) {
      tasks_.push_back({.number = known});
    }
  } else {
    stage_ = Stage::narrowing;
    std::ranges::for_each(cases_, &ClaimCase::settle_accusations);
    std::ranges::for_each(cases_, &ClaimCase::begin_searches);
  }
}

void CheckPlan::extend() {
  const std::size_t before = size();
  while (stage_ != Stage::narrowing && size() == before) {
    enter_next_stage();
  }
  for (std::size_t claim = 0; stage_ == Stage::narrowing && claim < cases_.size(); ++claim) {
    add_probes(claim, cases_[claim].next_probes());
  }
}

std::vector<Finding> CheckPlan::result() {
  // A call that was stopped has not got so far, and its accusations must not count untested.
  while (stage_ != Stage::narrowing) {
    enter_next_stage();
  }
  std::vector<Finding> findings;
  findings.reserve(cases_.size());
  std::ranges::transform(cases_, std::back_inserter(findings), &ClaimCase::finding);
  return findings;
}

std::size_t count_incomplete(const std::vector<Finding>& findings) {
  return std::ranges::count_if(findings, [](const Finding& one) { return !one.error.empty(); });
}

}  // namespace jevcore::judge
