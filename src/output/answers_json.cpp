#include "output/answers_json.hpp"

#include "judge/ask/ask_plan.hpp"

#include <utility>

namespace jevcore::output {
namespace {

Json encode_answer(const Answer& answer) {
  Json object;
  append(object, "type", name_of(answer.type));
  append(object, "status", name_of(answer.status));
  append_if_any(object, "reason", answer.reason);
  if (answer.noul) {
    append(object, "noul", *answer.noul);
    append(object, "band", name_of(answer.band));
  }
  append_if_set(object, "choice", answer.choice);
  if (answer.score) {
    append(object, "score", *answer.score);
    Json legend;
    for (const Content& level : answer.legend) {
      append(legend, std::to_string(legend.size()),
             level.is_json ? parse_json(level.text, JsonNumbers::as_written).value_or(level.text)
                           : Json(level.text));
    }
    append(object, "legend", std::move(legend));
  }
  if (!answer.probabilities.empty()) {
    append(object, "probabilities", object_of(answer.probabilities));
  }
  append_if_set(object, "confidence", answer.confidence);
  return object;
}

Json bare_value(const Answer& answer) {
  if (answer.choice) {
    return *answer.choice;
  }
  const auto number = answer.noul ? answer.noul : answer.score;
  return number ? Json(*number) : Json();
}

Json encode_answers(const Answers& answers) {
  Json by_id = Json::object();
  for (const Answer& answer : answers.answers) {
    append(by_id, answer.id, encode_answer(answer));
  }
  return by_id;
}

Json row_named(const run::Row& row) {
  Json object;
  append(object, "index", row.index);
  append_origin(object, row.origin);
  if (row.is_empty()) {
    append(object, "status", "empty");
  }
  return object;
}

/// One short row an item.
class ShortRows final : public run::RowSink {
public:
  explicit ShortRows(const run::Conditions& where) : where_(&where) {}

  Result<void> take(const run::Row& row) override {
    if (!where_->keeps(row.judged)) {
      return {};
    }
    Json object = row_named(row);
    Json values;
    Json undecided = Json::array();
    for (const Answer& answer : row.judged.answers) {
      append(values, answer.id, bare_value(answer));
      if (answer.status != Status::decided) {
        undecided.push_back(answer.id);
      }
    }
    if (!row.judged.answers.empty()) {
      append(object, "answers", std::move(values));
      append(object, "undecided", std::move(undecided));
    }
    append_if_any(object, "error", row.judged.error);
    rows_.push_back(std::move(object));
    return {};
  }

  Json take_rows() { return std::move(rows_); }

private:
  const run::Conditions* where_;
  Json rows_ = Json::array();
};

}  // namespace

Json encode_asked(const Answers& answers, const Receipt& receipt) {
  Json fields;
  append(fields, "answers", encode_answers(answers));
  return encode_result(std::move(fields), judge::count_unsound(answers), receipt);
}

Json encode_asked_items(run::AskJob& job, const run::Conditions& where, const std::string& header,
                        const Receipt& receipt) {
  ShortRows rows(where);
  job.drain(rows).value();
  Json fields;
  append_if_any(fields, "header", header);
  append_self_check(fields, *job.plan());
  append(fields, "summary", encode_summary(job.tally()));
  append(fields, "results", rows.take_rows());
  return encode_result(std::move(fields), job.tally().incomplete(), receipt);
}

void append_self_check(Json& fields, const judge::AskPlan& plan) {
  if (const judge::SelfCheck* check = plan.self_check()) {
    append(fields, "pack",
           {{"packed", check->has_passed},
            {"checked", check->rows},
            {"compared", check->compared},
            {"disagreed", check->disagreed},
            {"note", check->summary()}});
  }
}

Json encode_summary(const run::Tally& tally) {
  Json summary = Json::object();
  for (const run::Tally::Counts& counts : tally.by_question()) {
    append(summary, counts.question.id, object_of(counts.named()));
  }
  return summary;
}

Json encode_full_row(const run::Row& row, std::string_view provider) {
  Json object = row_named(row);
  if (!row.judged.answers.empty()) {
    append(object, "provider", provider);
    append(object, "model", row.judged.model);
    append(object, "answers", encode_answers(row.judged));
  }
  append_if_any(object, "error", row.judged.error);
  return object;
}

}  // namespace jevcore::output
