#include "run/tally.hpp"

#include "egress/redactor.hpp"
#include "judge/ask/ask_plan.hpp"
#include "judge/labels.hpp"

#include <algorithm>

namespace jevcore::run {

std::vector<std::pair<std::string, std::size_t>> Tally::Counts::named() const {
  std::vector<std::pair<std::string, std::size_t>> counts;
  const auto add = [&](std::string name, std::size_t count) {
    // An option may itself be called "undecided".
    while (std::ranges::any_of(counts, [&](const auto& other) { return other.first == name; })) {
      name = fmt::format("({})", name);
    }
    counts.emplace_back(std::move(name), count);
  };
  for (const std::string& label : judge::labels_of(question)) {
    // A level may go by its description, which unlike an option's label can hold a secret.
    add(question.type == QuestionType::score ? egress::quotable(label, {}) : label,
        decided[counts.size()]);
  }
  add("undecided", undecided);
  if (unjudged > 0) {
    add("unjudged", unjudged);
  }
  if (empty > 0) {
    add("empty", empty);
  }
  if (kept > 0) {
    add("kept", kept);
  }
  return counts;
}

Tally::Tally(std::span<const judge::RawQuestion> questions) {
  for (const judge::RawQuestion& question : questions) {
    counts_.push_back({question, std::vector<std::size_t>(judge::labels_of(question).size())});
  }
}

void Tally::count(const Row& row) {
  const Answers& item = row.judged;
  ++items_;
  incomplete_ += judge::is_incomplete(item) ? 1 : 0;
  for (std::size_t i = 0; i < counts_.size(); ++i) {
    Counts& counts = counts_[i];
    if (row.is_kept) {
      ++counts.kept;
    } else if (row.is_empty()) {
      ++counts.empty;
    } else if (item.answers.empty() || !item.answers[i].is_sound()) {
      ++counts.unjudged;
    } else if (item.answers[i].status == Status::decided) {
      ++counts.decided.at(judge::likeliest_label(counts.question, item.answers[i]));
    } else {
      ++counts.undecided;
    }
  }
}

}  // namespace jevcore::run
