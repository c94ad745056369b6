#include "judge/question.hpp"

namespace jevcore::judge {
namespace {

using egress::Cleared;
using egress::Literal;
using Options = std::vector<egress::Option>;

Result<Cleared> clear_wording(const Json& wording, const Rules& rules, egress::Redactor& redactor) {
  JEV_TRY(cleared, redactor.value(wording));
  return rules.text_only && wording.is_structured() ? cleared.as_string() : std::move(cleared);
}

Result<Options> clear_levels(const RawQuestion& question, const Rules& rules,
                             egress::Redactor& redactor, AnswerShape& shape) {
  Options levels;
  for (const auto& [label, description] : question.criteria) {
    JEV_TRY(level, description.is_null() ? redactor.label(label) : redactor.value(description));
    shape.labels.push_back(std::to_string(levels.size()));
    shape.legend.push_back(description.is_structured() ? Content::json(level.json())
                                                       : Content(level.text()));
    levels.push_back({.description = rules.text_only ? level.as_string() : std::move(level)});
  }
  return levels;
}

Result<Options> clear_options(const RawQuestion& question, const Rules& rules,
                              egress::Redactor& redactor, AnswerShape& shape) {
  Options options;
  for (const auto& [label, description] : question.criteria) {
    JEV_TRY(key, redactor.label(label));
    JEV_TRY(meaning, clear_wording(description, rules, redactor));
    // OpenRouter wants both sides of a noul described.
    const bool is_open_side = question.type == QuestionType::noul && description.is_null();
    options.push_back(
        {std::move(key), is_open_side ? Literal("Every other case.") : std::move(meaning)});
    shape.labels.push_back(label);
  }
  return options;
}

}  // namespace

Result<ClearedQuestion> clear_question(const RawQuestion& question, const Rules& rules,
                                       egress::Redactor& redactor) {
  if (question.criteria.size() > rules.most_options) {
    return fail(
        "it has {} options, and a chat server reports the probabilities of at most {}; ask for a "
        "group first, and then within it",
        question.criteria.size(), rules.most_options);
  }
  AnswerShape shape{
      .id = question.id, .type = question.type, .threshold = question.threshold.value_or(0)};
  JEV_TRY(id, redactor.label(question.id));
  JEV_TRY(instructions, clear_wording(question.instructions, rules, redactor));
  JEV_TRY(options, question.type == QuestionType::score
                       ? clear_levels(question, rules, redactor, shape)
                       : clear_options(question, rules, redactor, shape));
  return ClearedQuestion{
      std::move(shape),
      {std::move(id), question.type, std::move(instructions), std::move(options)}};
}

}  // namespace jevcore::judge
