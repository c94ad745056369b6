#include "judge/rank/rank_plan.hpp"

#include "base/text.hpp"
#include "egress/list_redactor.hpp"
#include "judge/answer.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace jevcore::judge {
namespace {

constexpr PassageSize hit_size{.lines = 25, .characters = std::numeric_limits<std::size_t>::max()};
constexpr std::size_t most_narrowed_hits = 20;
/// A file is worth narrowing, and a part of it is confirmed, from this relevance.
constexpr double least_confirming = 0.5;

}  // namespace

RankPlan::RankPlan(const Rules& rules, std::string_view query, RankOptions options)
    : Plan(rules), words_(query), options_(std::move(options)) {}

Result<std::shared_ptr<RankPlan>> RankPlan::make(const Rules& rules, std::string_view query,
                                                 std::span<const Json> candidates,
                                                 const RankOptions& options, const Json& unsent) {
  const egress::Caps caps = rules.limits.caps(egress::Feature::rank);
  JEV_CHECK(require_subject("query", query, caps));
  const std::size_t per_request =
      options.isolate || rules.wording == Wording::plain ? 1 : max_candidates_per_request;
  JEV_CHECK(require_request_count((candidates.size() + per_request - 1) / per_request, rules,
                                  "at least "));
  std::size_t characters = 0;
  for (const Json& candidate : candidates) {
    characters += candidate.is_string() ? count_characters(text_of(candidate)) : 0;
  }
  JEV_CHECK(require_total_within(characters, caps, rules));

  auto plan = std::make_shared<RankPlan>(rules, query, options);
  plan->redact().learn(unsent);
  egress::ListRedactor list(plan->redact(), egress::Numbering::across_list);
  for (const Json& candidate : candidates) {
    list.learn(candidate);
  }
  JEV_CHECK(plan->prepare_requests(query));
  for (const Json& candidate : candidates) {
    list.add(candidate);
  }
  list.flush();
  while (auto text = list.take_text()) {
    JEV_CHECK(*text);
    plan->candidates_.push_back({.text = std::move(**text)});
  }
  const std::vector<Piece> pieces = plan->windows();
  plan->tasks_ = plan->packed(pieces);
  JEV_CHECK(require_request_count(plan->size(), rules));
  if (plan->size() > 1) {
    // Another order may pack less tightly, which must not cost a candidate its turn.
    if (Tasks ordered = plan->packed(plan->likeliest_first(pieces));
        ordered.size() <= rules.limits.requests_per_call) {
      plan->tasks_ = std::move(ordered);
    }
  }
  return plan;
}

Result<std::shared_ptr<RankPlan>> RankPlan::for_files(const Rules& rules, std::string_view query,
                                                      std::vector<Document> files,
                                                      const RankOptions& options) {
  JEV_CHECK(require_subject("query", query, rules.limits.caps(egress::Feature::rank)));
  auto plan = std::make_shared<RankPlan>(rules, query, options);
  plan->has_files_ = true;
  for (const Document& file : files) {
    plan->redact().learn_text(file.text);
  }
  JEV_CHECK(plan->prepare_requests(query));
  plan->candidates_.reserve(files.size());
  for (Document& file : files) {
    // Each original goes as its copy is made, so that the tree is not held twice.
    JEV_TRY(text, plan->redact().text(std::string(std::move(file.text))));
    plan->candidates_.push_back({.text = std::move(text), .path = std::move(file.path)});
  }
  plan->tasks_ = plan->packed(plan->likeliest_first(plan->windows()));
  plan->exceeds_limit_ = plan->size() > rules.limits.requests_per_call;
  return plan;
}

Result<void> RankPlan::prepare_requests(std::string_view query) {
  const std::string written = options_.criterion.value_or("");
  redact().learn_text(query);
  redact().learn_text(written);
  JEV_TRY(cleared,
          as_subject("query", redact().string(query), rules().limits.caps(egress::Feature::rank)));
  JEV_TRY(criterion, redact().string(written));
  JEV_TRY(requests,
          RankRequests::make(rules(), std::move(cleared),
                             trim(written).empty() ? std::nullopt : std::optional(criterion),
                             options_.isolate));
  requests_ = std::make_unique<RankRequests>(std::move(requests));
  return {};
}

std::vector<RankPlan::Piece> RankPlan::windows() const {
  const std::size_t room = requests_->room() - requests_->overhead();
  std::vector<Piece> pieces;
  for (std::size_t index = 0; index < candidates_.size(); ++index) {
    const egress::ClearedText& text = candidates_[index].text;
    for (const Span window : split_into_windows(text.view(), text.whole(), room)) {
      pieces.push_back({index, window});
    }
  }
  return pieces;
}

std::vector<RankPlan::Piece> RankPlan::likeliest_first(const std::vector<Piece>& pieces) const {
  std::vector<LexicalQuery::Counts> counts;
  counts.reserve(pieces.size());
  for (const auto& [index, window] : pieces) {
    const Candidate& candidate = candidates_[index];
    counts.push_back(words_.count(window.of(candidate.text.view()), candidate.path));
  }
  const std::vector<double> scores = words_.scores(counts);
  std::vector<std::size_t> order(pieces.size());
  std::ranges::generate(order, [next = std::size_t{0}]() mutable { return next++; });
  std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return scores[i]; });
  std::vector<Piece> ordered;
  ordered.reserve(pieces.size());
  for (const std::size_t i : order) {
    ordered.push_back(pieces[i]);
  }
  return ordered;
}

RankPlan::Tasks RankPlan::packed(const std::vector<Piece>& pieces) const {
  const std::size_t room = requests_->room();
  Tasks tasks;
  std::size_t left = 0;
  for (const Piece& piece : pieces) {
    const std::size_t needed =
        json_width(piece.window.of(candidates_[piece.candidate].text.view())) +
        requests_->overhead();
    if (tasks.empty() || needed > left || tasks.back().size() == requests_->most_texts()) {
      tasks.emplace_back();
      left = room;
    }
    tasks.back().push_back(piece);
    left -= needed;
  }
  return tasks;
}

Result<egress::Request> RankPlan::request(std::size_t task) const {
  std::vector<egress::Cleared> texts;
  texts.reserve(tasks_[task].size());
  for (const auto& [candidate, window] : tasks_[task]) {
    texts.push_back(candidates_[candidate].text.slice(window));
  }
  return requests_->about(texts);
}

bool RankPlan::accept(std::size_t task, const provider::Reply& reply) {
  bool sound = true;
  for (std::size_t position = 0; position < tasks_[task].size(); ++position) {
    const auto relevance = read_noul(reply.answers[position]);
    sound = sound && relevance.has_value();
    note(tasks_[task][position], relevance);
  }
  return sound;
}

void RankPlan::note(const Piece& piece, const Result<double>& relevance) {
  Candidate& candidate = candidates_[piece.candidate];
  if (is_narrowing_) {
    Narrowing& narrowing = narrowings_.at(piece.candidate);
    relevance ? narrowing.hear(reaches(*relevance, least_confirming)) : narrowing.abandon();
  } else if (!relevance) {
    // The least of several reasons, so that the order of replies does not choose.
    const std::string& reason = relevance.error().message;
    candidate.error = candidate.error.empty() ? reason : std::min(candidate.error, reason);
  } else if (*relevance > candidate.relevance ||
             (*relevance == candidate.relevance && piece.window < candidate.best)) {
    candidate.relevance = *relevance;
    candidate.best = piece.window;
  }
}

bool RankPlan::halve(std::size_t task, provider::Failure::Kind why) {
  const std::vector<Piece> pieces = tasks_[task];
  const std::size_t before = tasks_.size();
  if (pieces.size() > 1) {
    const auto middle = pieces.begin() + static_cast<std::ptrdiff_t>(pieces.size() / 2);
    tasks_.emplace_back(pieces.begin(), middle);
    tasks_.emplace_back(middle, pieces.end());
  } else if (why == provider::Failure::Kind::too_long && !is_narrowing_) {
    const auto [candidate, window] = pieces.front();
    for (const Span half : halve_window(candidates_[candidate].text.view(), window)) {
      tasks_.push_back({{candidate, half}});
    }
  }
  return tasks_.size() > before;
}

void RankPlan::give_up(std::size_t task, const std::string& reason) {
  for (const Piece& piece : tasks_[task]) {
    note(piece, fail("{}", reason));
  }
}

void RankPlan::leave_unsent(std::size_t task, const std::string& reason) {
  if (!has_files_ || is_narrowing_) {
    give_up(task, reason);
    return;
  }
  for (const Piece& piece : tasks_[task]) {
    candidates_[piece.candidate].is_unread = true;
  }
}

std::size_t RankPlan::reserved_requests() const {
  return exceeds_limit_ && !is_narrowing_ ? rules().limits.requests_per_call / 10 : 0;
}

void RankPlan::extend() {
  if (has_files_ && !is_narrowing_) {
    const std::vector<Ranking::Entry> hits = result().entries;
    for (const auto& hit : std::span(hits).first(std::min(hits.size(), most_narrowed_hits))) {
      const Candidate& file = candidates_[hit.index];
      if (reaches(hit.relevance, least_confirming) && !hit_size.admits(file.text, file.best)) {
        narrowings_.emplace(hit.index, Narrowing(file.text, file.best, words_, hit_size));
      }
    }
    is_narrowing_ = true;
  }
  std::vector<Piece> pieces;
  for (const auto& [candidate, narrowing] : narrowings_) {
    if (const auto span = narrowing.next()) {
      pieces.push_back({candidate, *span});
    }
  }
  std::ranges::move(packed(pieces), std::back_inserter(tasks_));
}

Ranking RankPlan::result() const {
  Ranking ranking{.total = candidates_.size()};
  std::map<std::string_view, std::size_t> groups;
  for (std::size_t index = 0; index < candidates_.size(); ++index) {
    const Candidate& candidate = candidates_[index];
    if (!candidate.error.empty()) {
      const auto [group, is_new] = groups.emplace(candidate.error, groups.size());
      if (is_new) {
        ranking.failed.push_back({.error = candidate.error});
      }
      ranking.failed[group->second].indexes.push_back(index);
    } else if (candidate.is_unread) {
      ++ranking.unread;
    }
    // A hit stays one whatever the failed windows hold, but a low relevance would be a guess.
    const double least = candidate.error.empty() ? 0 : least_confirming;
    if (reaches(candidate.relevance, std::max(least, options_.min.value_or(0)))) {
      const auto narrowing = narrowings_.find(index);
      const auto found = narrowing == narrowings_.end() ? std::nullopt : narrowing->second.found();
      ranking.entries.push_back(
          {index, candidate.relevance, candidate.text.lines(found.value_or(candidate.best))});
    }
  }
  std::ranges::stable_sort(ranking.entries, std::greater{}, &Ranking::Entry::relevance);
  ranking.entries.resize(std::min(ranking.entries.size(), options_.top.value_or(ranking.total)));
  return ranking;
}

std::size_t count_incomplete(const Ranking& ranking) {
  std::size_t count = ranking.unread;
  for (const Ranking::Failed& group : ranking.failed) {
    count += group.indexes.size();
  }
  return count;
}

}  // namespace jevcore::judge
