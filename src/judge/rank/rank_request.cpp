#include "judge/rank/rank_request.hpp"

#include "judge/wording.hpp"

#include <array>
#include <span>

namespace jevcore::judge {
namespace {

using egress::Cleared;
using egress::Literal;

/// Jev tells subjects apart by name, not by position. These are of one length and mean nothing.
constexpr std::array<Literal, max_candidates_per_request> candidate_keys{
    "item_a", "item_b", "item_c", "item_d", "item_e", "item_f", "item_g", "item_h",
    "item_i", "item_j", "item_k", "item_l", "item_m", "item_n", "item_o", "item_p"};

}  // namespace

Result<RankRequests> RankRequests::make(const Rules& rules, Cleared query,
                                        const std::optional<Cleared>& criterion, bool isolate) {
  RankRequests requests(rules, std::move(query));
  const std::size_t cap = rules.limits.caps(egress::Feature::rank).questions;
  const std::size_t most = isolate || requests.is_plain() ? 1 : candidate_keys.size();
  std::size_t size = 1;
  for (const Literal key : std::span(candidate_keys).first(most)) {
    egress::Question question = requests.question(key, criterion);
    size += question.size();
    if (size > cap) {
      break;
    }
    requests.questions_.push_back(std::move(question));
  }
  if (requests.questions_.empty()) {
    return fail(
        "{} makes a question of {} characters, over the cap of {}; shorten it, or raise "
        "JEV_MAX_QUESTION_CHARS",
        criterion ? "criterion" : "query", size, cap);
  }
  return requests;
}

egress::Question RankRequests::question(Literal key,
                                        const std::optional<Cleared>& criterion) const {
  if (criterion) {
    const Cleared opening = is_plain() ? wording::plain::before_criterion.around(query_)
                                       : wording::full::before_criterion.around(key);
    return egress::noul(key, Cleared::joined({opening, *criterion}));
  }
  return is_plain() ? egress::noul(key, wording::plain::relevance.around(query_))
                    : egress::noul(key, wording::full::relevance.around(key),
                                   wording::full::if_relevant, wording::full::if_irrelevant);
}

std::size_t RankRequests::room() const {
  const std::size_t cap = rules_->limits.caps(egress::Feature::rank).state;
  return cap - state_of({Literal("")}).size() + overhead();
}

std::size_t RankRequests::overhead() const {
  // What `,"item_a":""` adds to a state.
  return is_plain() ? 0 : candidate_keys[0].text().size() + 6;
}

Cleared RankRequests::state_of(const std::vector<Cleared>& texts) const {
  if (is_plain()) {
    return texts.front();
  }
  std::vector<std::pair<Cleared, Cleared>> keyed;
  keyed.reserve(texts.size());
  for (const Cleared& text : texts) {
    keyed.emplace_back(questions_[keyed.size()].id, text);
  }
  return Cleared::object(
      {{Literal("query"), query_}, {Literal("candidates"), Cleared::object(keyed)}});
}

Result<egress::Request> RankRequests::about(const std::vector<Cleared>& texts) const {
  const auto count = static_cast<std::ptrdiff_t>(texts.size());
  return egress::Request::make(rules_->limits, egress::Feature::rank, state_of(texts),
                               std::vector(questions_.begin(), questions_.begin() + count));
}

}  // namespace jevcore::judge
