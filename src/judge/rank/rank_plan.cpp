#include "judge/rank/rank_plan.hpp"

#include "base/text.hpp"
#include "egress/list_redactor.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::judge {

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

  auto plan = std::make_shared<RankPlan>(rules, options);
  plan->redact().learn(unsent);
  egress::ListRedactor list(plan->redact(), egress::Numbering::across_list);
  for (const Json& candidate : candidates) {
    list.learn(candidate);
  }
  JEV_CHECK(plan->prepare(query, options));
  for (const Json& candidate : candidates) {
    list.add(candidate);
  }
  list.flush();
  while (auto text = list.take_text()) {
    JEV_CHECK(*text);
    plan->candidates_.emplace_back().text = std::move(**text);
  }
  JEV_CHECK(plan->plan_reading(LexicalQuery(query)));
  return plan;
}

Result<void> RankPlan::plan_reading(const LexicalQuery& words) {
  std::vector<Piece> pieces;
  for (std::size_t index = 0; index < candidates_.size(); ++index) {
    std::ranges::move(requests().windows(index, candidates_[index].text),
                      std::back_inserter(pieces));
  }
  std::vector<Batch> batches = requests().packed(pieces);
  JEV_CHECK(require_request_count(batches.size(), rules()));
  if (batches.size() > 1) {
    // Another order may pack less tightly, which must not cost a candidate its turn.
    if (auto ordered = requests().packed(likeliest_first(pieces, words));
        ordered.size() <= most_requests()) {
      batches = std::move(ordered);
    }
  }
  add(std::move(batches));
  return {};
}

}  // namespace jevcore::judge
