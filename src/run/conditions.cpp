#include "run/conditions.hpp"

#include "base/text.hpp"
#include "egress/redactor.hpp"
#include "judge/ask/ask_plan.hpp"
#include "judge/labels.hpp"

#include <algorithm>
#include <vector>

namespace jevcore::run {

Result<void> Conditions::add(std::span<const judge::RawQuestion> questions, std::string_view id,
                             std::string_view value, std::span<const std::string> keys) {
  const auto listed = [&](const std::vector<std::string>& names) {
    constexpr std::size_t longest_list = 2000;
    return egress::quotable(fmt::to_string(fmt::join(names, ", ")), keys, longest_list);
  };
  const auto question = std::ranges::find(questions, id, &judge::RawQuestion::id);
  if (question == questions.end()) {
    std::vector<std::string> ids;
    std::ranges::transform(questions, std::back_inserter(ids), &judge::RawQuestion::id);
    return fail("no question is called \"{}\"; the ids are {}", egress::quotable(id, keys),
                listed(ids));
  }
  const auto label = judge::label_named(*question, value);
  // As in a summary, the brackets are for a question with an option of that name.
  // A sheet's cell for an undecided noul says "uncertain".
  const std::string word = ascii_lower(trim(value));
  const bool is_undecided =
      !label && (word == "undecided" || word == "(undecided)" || word == "uncertain");
  if (!label && !is_undecided) {
    return fail("{} has no answer \"{}\"; its answers are {}, and undecided",
                egress::quotable(id, keys), egress::quotable(value, keys),
                listed(judge::labels_of(*question)));
  }
  Wanted& wanted =
      wanted_.try_emplace(question - questions.begin(), Wanted{*question}).first->second;
  if (label) {
    wanted.labels.insert(*label);
  }
  wanted.takes_undecided = wanted.takes_undecided || is_undecided;
  return {};
}

Conditions::Match Conditions::match(const Answers& item) const {
  Match worst = Match::met;
  for (const auto& [position, wanted] : wanted_) {
    if (item.answers.empty() || item.answers[position].status != Status::decided) {
      const bool is_wanted =
          wanted.takes_undecided && !item.answers.empty() && item.answers[position].is_sound();
      worst = std::max(worst, is_wanted ? Match::met : Match::undecided);
    } else if (!wanted.labels.contains(
                   judge::likeliest_label(wanted.question, item.answers[position]))) {
      worst = Match::unmet;
    }
  }
  return worst;
}

bool Conditions::keeps(const Answers& item) const {
  return judge::is_incomplete(item) || match(item) == Match::met;
}

}  // namespace jevcore::run
