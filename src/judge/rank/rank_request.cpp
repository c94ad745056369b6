#include "judge/rank/rank_request.hpp"

#include "base/text.hpp"
#include "judge/wording.hpp"

#include <algorithm>
#include <array>

namespace jevcore::judge {
namespace {

using egress::Cleared;
using egress::Literal;

/// Jev tells subjects apart by name, not by position. These are of one length and mean nothing.
/// Only sketches, whose answers are never reported, use them all.
constexpr auto candidate_keys = std::to_array<Literal>(
    {"item_a", "item_b", "item_c", "item_d", "item_e", "item_f", "item_g", "item_h", "item_i",
     "item_j", "item_k", "item_l", "item_m", "item_n", "item_o", "item_p", "item_q", "item_r",
     "item_s", "item_t", "item_u", "item_v", "item_w", "item_x", "item_y", "item_z"});

Cleared shown_of(const Piece& piece) {
  if (piece.sketch.empty()) {
    return piece.text->slice(piece.span);
  }
  Cleared lines = Literal("");
  for (const Span line : piece.sketch) {
    lines = Cleared::joined({lines, piece.text->slice(line), Literal("\n")});
  }
  return lines;
}

std::size_t shown_width(const Piece& piece) {
  return piece.sketch.empty() ? json_width(piece.span.of(piece.text->view()))
                              : shown_of(piece).size() - 2;
}

}  // namespace

Result<RankRequests> RankRequests::make(const Rules& rules, egress::Redactor& redactor,
                                        std::string_view query, const RankOptions& options) {
  const std::string written = options.criterion.value_or("");
  redactor.learn_text(query);
  redactor.learn_text(written);
  JEV_TRY(subject,
          as_subject("query", redactor.string(query), rules.limits.caps(egress::Feature::rank)));
  JEV_TRY(cleared, redactor.string(written));
  const auto criterion = trim(written).empty() ? std::nullopt : std::optional(cleared);

  RankRequests requests(rules, std::move(subject));
  const bool is_alone = options.isolate || requests.is_plain();
  JEV_TRY(whole, requests.questions(criterion, is_alone ? 1 : max_candidates_per_request, false));
  JEV_TRY(sketched, requests.questions(criterion, is_alone ? 1 : candidate_keys.size(), true));
  requests.questions_ = std::move(whole);
  requests.sketch_questions_ = std::move(sketched);
  return requests;
}

Result<std::vector<egress::Question>> RankRequests::questions(
    const std::optional<Cleared>& criterion, std::size_t most, bool are_for_sketches) const {
  const std::size_t cap = rules_->limits.caps(egress::Feature::rank).questions;
  std::vector<egress::Question> fitting;
  std::size_t size = 1;
  for (const Literal key : std::span(candidate_keys).first(most)) {
    egress::Question next = question(key, criterion, are_for_sketches);
    size += next.size();
    if (size > cap) {
      break;
    }
    fitting.push_back(std::move(next));
  }
  if (fitting.empty()) {
    return fail(
        "{} makes a question of {} characters, over the cap of {}; shorten it, or raise "
        "JEV_MAX_QUESTION_CHARS",
        criterion ? "criterion" : "query", size, cap);
  }
  return fitting;
}

egress::Question RankRequests::question(Literal key, const std::optional<Cleared>& criterion,
                                        bool is_for_sketch) const {
  if (criterion) {
    const Cleared opening = is_plain() ? wording::plain::before_criterion.around(query_)
                                       : wording::full::before_criterion.around(key);
    return egress::noul(key, Cleared::joined({opening, *criterion}));
  }
  if (is_plain()) {
    return egress::noul(key, wording::plain::relevance.around(query_));
  }
  return is_for_sketch ? egress::noul(key, wording::full::promise.around(key))
                       : egress::noul(key, wording::full::relevance.around(key),
                                      wording::full::if_relevant, wording::full::if_irrelevant);
}

const std::vector<egress::Question>& RankRequests::questions_for(const Piece& piece) const {
  return piece.sketch.empty() ? questions_ : sketch_questions_;
}

std::size_t RankRequests::room() const {
  return rules_->limits.caps(egress::Feature::rank).state - state_of({Literal("")}).size();
}

std::size_t RankRequests::overhead() const {
  // What `,"item_a":""` adds to a state.
  return is_plain() ? 0 : candidate_keys[0].text().size() + 6;
}

std::vector<Piece> RankRequests::windows(std::size_t candidate,
                                         const egress::ClearedText& text) const {
  std::vector<Piece> pieces;
  for (const Span window : split_into_windows(text.view(), text.whole(), room())) {
    pieces.push_back({candidate, &text, window});
  }
  return pieces;
}

std::vector<Batch> RankRequests::packed(std::span<const Piece> pieces) const {
  const std::size_t whole_room = room() + overhead();
  std::vector<Batch> batches;
  std::size_t left = 0;
  for (const Piece& piece : pieces) {
    const std::size_t needed = shown_width(piece) + overhead();
    if (batches.empty() || needed > left || batches.back().size() == questions_for(piece).size() ||
        batches.back().front().sketch.empty() != piece.sketch.empty()) {
      batches.emplace_back();
      left = whole_room;
    }
    batches.back().push_back(piece);
    left -= std::min(needed, left);
  }
  return batches;
}

Cleared RankRequests::state_of(const std::vector<Cleared>& texts) const {
  if (is_plain()) {
    return texts.front();
  }
  std::vector<std::pair<Cleared, Cleared>> keyed;
  keyed.reserve(texts.size());
  for (const Cleared& text : texts) {
    keyed.emplace_back(candidate_keys.at(keyed.size()), text);
  }
  return Cleared::object(
      {{Literal("query"), query_}, {Literal("candidates"), Cleared::object(keyed)}});
}

Result<egress::Request> RankRequests::about(const Batch& batch) const {
  std::vector<Cleared> texts;
  texts.reserve(batch.size());
  std::ranges::transform(batch, std::back_inserter(texts), shown_of);
  const auto first = questions_for(batch.front()).begin();
  return egress::Request::make(rules_->limits, egress::Feature::rank, state_of(texts),
                               std::vector(first, first + std::ssize(texts)));
}

std::vector<Batch> halves_of(const Batch& batch, provider::Failure::Kind why) {
  if (batch.size() > 1) {
    const auto middle = batch.begin() + std::ssize(batch) / 2;
    return {{batch.begin(), middle}, {middle, batch.end()}};
  }
  std::vector<Batch> halves;
  const Piece& piece = batch.front();
  if (why == provider::Failure::Kind::too_long && piece.sketch.empty()) {
    for (const Span half : halve_window(piece.text->view(), piece.span)) {
      halves.push_back({Piece{piece.candidate, piece.text, half}});
    }
  }
  return halves;
}

std::vector<Piece> likeliest_first(const std::vector<Piece>& pieces, const LexicalQuery& query,
                                   std::span<const std::string> paths) {
  std::vector<LexicalQuery::Counts> counts;
  counts.reserve(pieces.size());
  for (const Piece& piece : pieces) {
    counts.push_back(query.count(piece.span.of(piece.text->view()),
                                 paths.empty() ? std::string_view() : paths[piece.candidate]));
  }
  const std::vector<double> scores = query.scores(counts);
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

}  // namespace jevcore::judge
