#include "egress/question.hpp"

#include <utility>

namespace jevcore::egress {
namespace {

Literal type_literal(QuestionType type) {
  switch (type) {
  case QuestionType::choice:
    return "choice";
  case QuestionType::score:
    return "score";
  default:
    return "noul";
  }
}

Cleared criteria_of(const Question& question) {
  std::vector<Cleared> levels;
  std::vector<std::pair<Cleared, Cleared>> labelled;
  for (const Option& option : question.options) {
    if (question.type == QuestionType::score) {
      levels.push_back(option.description);
    } else {
      labelled.emplace_back(option.label, option.description);
    }
  }
  return labelled.empty() ? Cleared::array(levels) : Cleared::object(labelled);
}

}  // namespace

Cleared Question::body() const {
  std::vector<std::pair<Cleared, Cleared>> members{{Literal("type"), type_literal(type)},
                                                   {Literal("instructions"), instructions}};
  if (!options.empty()) {
    members.emplace_back(Literal("criteria"), criteria_of(*this));
  }
  return Cleared::object(members);
}

std::size_t Question::size() const {
  // With a colon, and a comma or the closing brace.
  return id.size() + body().size() + 2;
}

Question noul(Cleared id, Cleared instructions) {
  return {std::move(id), QuestionType::noul, std::move(instructions)};
}

Question noul(Cleared id, Cleared instructions, Literal if_true, Literal if_false) {
  return {std::move(id),
          QuestionType::noul,
          std::move(instructions),
          {{Literal("true"), if_true}, {Literal("false"), if_false}}};
}

Questions::Questions(std::vector<Question> list) {
  std::vector<std::pair<Cleared, Cleared>> members;
  members.reserve(list.size());
  for (const Question& question : list) {
    members.emplace_back(question.id, question.body());
  }
  shared_ = std::make_shared<const Shared>(Shared{std::move(list), Cleared::object(members)});
}

}  // namespace jevcore::egress
