#include "judge/check/check_plan.hpp"

#include "base/text.hpp"
#include "egress/list_redactor.hpp"
#include "judge/check/claim_request.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::judge {
namespace {

constexpr std::string_view call_ended = "the call ended first";

/// These hold for one call, and answers that are kept count against none of them.
bool was_cut_short(std::string_view error) {
  return error.contains("JEV_TIMEOUT_MS") || error.contains("JEV_MAX_REQUESTS") ||
         error.contains(call_ended);
}

}  // namespace

Result<std::shared_ptr<CheckPlan>> CheckPlan::make(const Rules& rules,
                                                   std::span<const std::string> claims,
                                                   std::vector<Document> evidence) {
  const ClaimSource given = [&](egress::Redactor& /*redactor*/) {
    return std::vector(claims.begin(), claims.end());
  };
  return make(rules, given, std::move(evidence));
}

Result<std::shared_ptr<CheckPlan>> CheckPlan::make(const Rules& rules, const ClaimSource& source,
                                                   std::vector<Document> evidence) {
  for (Document& document : evidence) {
    normalise_line_ends(document.text);
  }
  auto plan = std::make_shared<CheckPlan>(rules);
  JEV_TRY(claims, source(plan->redact()));
  JEV_CHECK(plan->clear(claims, evidence));
  JEV_CHECK(plan->plan_reading());
  return plan;
}

Result<std::shared_ptr<CheckPlan>> CheckPlan::make(const Rules& rules,
                                                   std::span<const std::string> claims,
                                                   std::string evidence) {
  return make(rules, claims, std::vector<Document>{{.text = std::move(evidence)}});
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
  std::vector<egress::LearntText> learnt;
  for (const Document& document : evidence) {
    learnt.push_back(redact().learn_text(document.text));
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
  for (std::size_t i = 0; i < evidence.size(); ++i) {
    JEV_TRY(text, redact().text(std::move(learnt[i])));
    evidence_.push_back({evidence[i].path, std::move(text)});
  }
  return {};
}

Result<void> CheckPlan::plan_reading() {
  for (std::size_t first = 0; first < claims_.size();) {
    const std::size_t count = claims_that_fit(rules(), std::span(claims_).subspan(first));
    const auto group = std::span(claims_).subspan(first, count);
    JEV_CHECK(claim_request(rules(), group, egress::Literal("")));
    const std::size_t room = room_for_evidence(rules(), group);
    for (std::size_t document = 0; document < evidence_.size(); ++document) {
      const egress::ClearedText& text = evidence_[document].text;
      for (const Span window : split_into_windows(text.view(), text.whole(), room)) {
        requests_.push_back({first, count, {document, window}});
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
  const auto& [first, count, excerpt, number] = requests_[task];
  if (stage_ == Stage::trial) {
    return trial_.request(number);
  }
  return claim_request(rules(), std::span(claims_).subspan(first, count),
                       evidence_[excerpt.document].text.slice(excerpt.span));
}

void CheckPlan::note(const PlannedRequest& asked, std::size_t position, Reading reading) {
  ClaimCase& claim = cases_[asked.first + position];
  if (stage_ == Stage::reading) {
    claim.note(asked.excerpt, std::move(reading));
  } else if (stage_ == Stage::confirming) {
    claim.note_confirmation(asked.excerpt, std::move(reading));
  } else {
    claim.note_step(asked.number, reading);
  }
}

bool CheckPlan::accept(std::size_t task, const provider::Reply& reply) {
  const PlannedRequest& asked = requests_[task];
  if (stage_ == Stage::trial) {
    return trial_.accept(asked.number, reply);
  }
  bool sound = true;
  for (std::size_t position = 0; position < asked.count; ++position) {
    Reading reading = read_claim(rules(), reply, position);
    sound = sound && reading.error.empty();
    note(asked, position, std::move(reading));
  }
  return sound;
}

bool CheckPlan::halve(std::size_t task, provider::Failure::Kind why) {
  if (stage_ != Stage::reading) {
    return false;
  }
  const auto [first, count, excerpt, number] = requests_[task];
  const std::string_view text = evidence_[excerpt.document].text.view();
  const std::size_t before = requests_.size();
  // Where the questions are the larger part, halving the evidence would gain little.
  const auto asked = request(task);
  const bool are_claims_larger =
      count > 1 && asked && asked->questions().size() > asked->state().size();
  if (why == provider::Failure::Kind::too_long && !are_claims_larger) {
    for (const Span half : halve_window(text, excerpt.span)) {
      requests_.push_back({first, count, {excerpt.document, half}});
    }
  }
  if (requests_.size() > before || count == 1) {
    return requests_.size() > before;
  }
  // One of the claims may be at fault. A claim that is left alone moves into the state.
  for (const auto& [from, some] :
       {std::pair{first, count / 2}, std::pair{first + count / 2, count - count / 2}}) {
    const std::size_t room = room_for_evidence(rules(), std::span(claims_).subspan(from, some));
    for (const Span window : split_into_windows(text, excerpt.span, room)) {
      requests_.push_back({from, some, {excerpt.document, window}});
    }
  }
  return true;
}

void CheckPlan::give_up(std::size_t task, const std::string& reason) {
  const PlannedRequest& asked = requests_[task];
  if (stage_ == Stage::trial) {
    trial_.give_up(asked.number, reason);
    return;
  }
  for (std::size_t position = 0; position < asked.count; ++position) {
    note(asked, position, {.error = reason.empty() ? "it was not sent" : reason});
  }
}

void CheckPlan::add_requests(std::size_t claim, const std::set<Excerpt>& excerpts) {
  for (const Excerpt excerpt : excerpts) {
    requests_.push_back({claim, 1, excerpt});
  }
}

/// Adds tasks that can change a verdict, or moves on to the next stage.
void CheckPlan::plan_next_round() {
  const std::size_t before = size();
  for (std::size_t claim = 0; claim < cases_.size(); ++claim) {
    if (stage_ == Stage::reading && rules().wording == Wording::plain) {
      add_requests(claim, cases_[claim].split_support());
    } else if (stage_ == Stage::trial) {
      add_requests(claim, cases_[claim].doubt_contradictions(trial_.mistakes_silence()));
    }
  }
  if (stage_ == Stage::reading && size() > before) {
    return;
  }
  if (stage_ == Stage::trial) {
    stage_ = Stage::confirming;
  } else if (stage_ == Stage::reading && rules().doubts_model &&
             std::ranges::any_of(cases_, &ClaimCase::has_contradiction)) {
    stage_ = Stage::trial;
    for (std::size_t known = 0; known < trial_.size(); ++known) {
      requests_.push_back({.number = known});
    }
  } else {
    stage_ = Stage::narrowing;
    std::ranges::for_each(cases_, &ClaimCase::begin_searches);
  }
}

void CheckPlan::extend() {
  const std::size_t before = size();
  while (stage_ != Stage::narrowing && size() == before) {
    plan_next_round();
  }
  for (std::size_t claim = 0; stage_ == Stage::narrowing && claim < cases_.size(); ++claim) {
    for (const auto& [search, excerpt] : cases_[claim].next_steps()) {
      requests_.push_back({claim, 1, excerpt, search});
    }
  }
}

std::size_t CheckPlan::most_added_tasks() const {
  // These stages ask about sentences and about parts of parts, which only the limit bounds.
  if (rules().wording == Wording::plain || rules().doubts_model) {
    return most_requests();
  }
  std::size_t most = 0;
  for (const PlannedRequest& asked : requests_) {
    most += asked.count *
            ClaimCase::most_steps_in(evidence_[asked.excerpt.document].text, asked.excerpt.span);
  }
  return most;
}

std::vector<Finding> CheckPlan::result() {
  // A call that was stopped is not extended, and what it never asked must count as unread.
  while (stage_ != Stage::narrowing) {
    std::size_t task = size();
    for (plan_next_round(); task < size(); ++task) {
      give_up(task, std::string(call_ended));
    }
  }
  std::vector<Finding> findings;
  findings.reserve(cases_.size());
  for (const ClaimCase& claim : cases_) {
    Finding& finding = findings.emplace_back(claim.finding());
    if (was_cut_short(finding.error)) {
      finding.error +=
          ". The same call again reads on, while its answers are cached or in a JEV_STORE";
    }
  }
  return findings;
}

std::size_t count_incomplete(const std::vector<Finding>& findings) {
  return std::ranges::count_if(findings, [](const Finding& one) { return !one.error.empty(); });
}

}  // namespace jevcore::judge
