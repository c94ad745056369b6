#include "judge/labels.hpp"

#include "base/text.hpp"
#include "base/words.hpp"

#include <algorithm>
#include <cmath>

namespace jevcore::judge {
namespace {

std::vector<std::string> level_numbers(const RawQuestion& question) {
  std::vector<std::string> numbers;
  while (numbers.size() < question.criteria.size()) {
    numbers.push_back(std::to_string(numbers.size()));
  }
  return numbers;
}

std::vector<std::string> level_texts(const RawQuestion& question) {
  std::vector<std::string> texts;
  texts.reserve(question.criteria.size());
  for (const auto& [label, description] : question.criteria) {
    texts.push_back(description.is_string() ? text_of(description) : label);
  }
  return texts;
}

bool can_serve_as_labels(const std::vector<std::string>& texts) {
  constexpr std::size_t longest = 40;
  return std::ranges::all_of(texts, [&](const std::string& text) {
    return count_characters(text) <= longest && std::ranges::count(texts, text) == 1;
  });
}

/// Ways to spell each label, in the labels' order. An earlier way wins over a later one.
std::vector<std::vector<std::string>> spellings_of(const RawQuestion& question) {
  switch (question.type) {
  case QuestionType::noul:
    return {labels_of(question), {"true", "false"}, {"1", "0"}};
  case QuestionType::choice:
    return {labels_of(question)};
  default:
    // Among levels called 1 to 5, a typed 0 is a mistake, and not the first of them.
    const std::vector<std::string> labels = labels_of(question);
    const bool has_own_numbers =
        std::ranges::any_of(labels, [](const auto& one) { return parse_decimal(one).has_value(); });
    return {labels, level_texts(question), has_own_numbers ? labels : level_numbers(question)};
  }
}

std::string comparable(std::string_view label) {
  std::string text = words::folded(label);
  // Spreadsheets keep the no-break spaces of pasted text.
  constexpr std::string_view no_break_space = "\u00a0";
  for (auto at = text.find(no_break_space); at != std::string::npos;
       at = text.find(no_break_space, at)) {
    text.replace(at, no_break_space.size(), " ");
  }
  return std::string(trim(text));
}

auto likeliest_probability(const Answer& answer) {
  return std::ranges::max_element(answer.probabilities, {},
                                  [](const auto& entry) { return entry.second; });
}

}  // namespace

std::vector<std::string> labels_of(const RawQuestion& question) {
  if (question.type == QuestionType::noul) {
    return {"yes", "no"};
  }
  std::vector<std::string> labels;
  labels.reserve(question.criteria.size());
  for (const auto& [label, description] : question.criteria) {
    labels.push_back(label);
  }
  const bool is_listed = question.type == QuestionType::score && labels == level_numbers(question);
  return is_listed && can_serve_as_labels(level_texts(question)) ? level_texts(question) : labels;
}

std::optional<std::size_t> label_named(const RawQuestion& question, std::string_view typed) {
  for (const auto& spellings : spellings_of(question)) {
    // Two options may differ only in their letter case.
    auto found = std::ranges::find(spellings, trim(typed));
    if (found == spellings.end() &&
        std::ranges::count(spellings, comparable(typed), comparable) == 1) {
      found = std::ranges::find(spellings, comparable(typed), comparable);
    }
    if (found != spellings.end()) {
      return found - spellings.begin();
    }
  }
  // pandas writes a column of whole numbers this way once it has a blank.
  const std::string_view number = trim(typed);
  const std::string_view whole = number.substr(0, number.rfind('.'));
  return number.ends_with(".0") && parse_whole_number(whole) ? label_named(question, whole)
                                                             : std::nullopt;
}

std::size_t likeliest_label(const RawQuestion& question, const Answer& answer) {
  if (answer.noul) {
    return *answer.noul >= 0.5 ? 0 : 1;
  }
  if (answer.choice) {
    return std::ranges::find(question.criteria, *answer.choice,
                             [](const auto& option) -> const auto& { return option.first; }) -
           question.criteria.begin();
  }
  return answer.probabilities.empty()
             ? static_cast<std::size_t>(std::llround(answer.score.value_or(0)))
             : parse_whole_number(likeliest_probability(answer)->first).value_or(0);
}

double top_probability(const Answer& answer) {
  if (answer.noul) {
    return std::max(*answer.noul, 1 - *answer.noul);
  }
  return answer.probabilities.empty() ? 0 : likeliest_probability(answer)->second;
}

}  // namespace jevcore::judge
