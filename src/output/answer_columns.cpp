#include "output/answer_columns.hpp"

#include "base/text.hpp"
#include "egress/redactor.hpp"
#include "judge/labels.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace jevcore::output {
namespace {

/// The answer, its probability and its status.
std::array<Cell, 3> answer_cells(const Answer& answer, bool synthetic) {
  if (!answer.is_sound()) {
    return {Cell(), Cell(), Cell(name_of(answer.status))};
  }
  const Cell status(synthetic ? "synthetic" : name_of(answer.status));
  if (answer.type == QuestionType::noul) {
    return {Cell(name_of(answer.band)), Cell::of_number(answer.noul), status};
  }
  std::optional<double> top;
  for (const auto& [label, probability] : answer.probabilities) {
    top = std::max(top.value_or(0), probability);
  }
  return {answer.choice ? Cell(*answer.choice) : Cell::of_number(answer.score),
          Cell::of_number(top), status};
}

std::string error_cell(const Answers& judged) {
  if (!judged.error.empty()) {
    return judged.error;
  }
  std::string reasons;
  for (const Answer& answer : judged.answers) {
    if (!answer.is_sound()) {
      reasons += fmt::format("{}{}: {}", reasons.empty() ? "" : "; ", answer.id, answer.reason);
    }
  }
  return reasons;
}

/// The likeliest level's text.
Cell level_cell(const Answer& answer) {
  if (!answer.score) {
    return {};
  }
  return Cell(answer.legend.at(judge::likeliest_label({.type = QuestionType::score}, answer)).text);
}

/// A sheet is read as text, and a workbook must get its numbers back as numbers.
void restore_number(Cell& cell) {
  if (const auto number = parse_decimal(cell.text)) {
    cell = Cell::of_number(number);
  }
}

/// Finds or adds columns by name. Spreadsheets look names up without regard to case.
class ColumnFinder {
public:
  ColumnFinder(std::vector<std::string>& header, bool revises)
      : header_(&header), revises_(revises) {
    for (std::size_t i = 0; i < header.size(); ++i) {
      own_.emplace(ascii_lower(trim(header[i])), i);
    }
  }

  Result<std::size_t> place(const std::string& name) {
    const std::string key = ascii_lower(trim(name));
    if (!placed_.insert(key).second) {
      return fail("two columns would be named {}; give the question another id",
                  egress::quotable(name, {}));
    }
    if (const auto there = own_.find(key); there != own_.end()) {
      return revises_ ? Result<std::size_t>(there->second)
                      : fail(
                            "the input already has a column {}; rename or remove it, or give "
                            "--only-undecided for a second opinion",
                            egress::quotable(name, {}));
    }
    header_->push_back(name);
    return header_->size() - 1;
  }

private:
  std::vector<std::string>* header_;
  bool revises_;
  std::map<std::string, std::size_t> own_;
  std::set<std::string> placed_;
};

}  // namespace

std::string status_column(const judge::RawQuestion& question) {
  return fmt::format("jev_{}_status", question.id);
}

Result<AnswerColumns> AnswerColumns::place(std::vector<std::string>& header,
                                           std::span<const judge::RawQuestion> questions,
                                           bool revises) {
  ColumnFinder finder(header, revises);
  AnswerColumns columns;
  for (const judge::RawQuestion& question : questions) {
    JEV_TRY(answer, finder.place("jev_" + question.id));
    JEV_TRY(probability, finder.place(fmt::format("jev_{}_probability", question.id)));
    JEV_TRY(status, finder.place(status_column(question)));
    columns.by_question_.push_back({answer, probability, status});
  }
  JEV_TRY(error, finder.place("jev_error"));
  columns.error_ = error;
  for (std::size_t i = 0; i < questions.size(); ++i) {
    if (questions[i].type == QuestionType::score) {
      JEV_TRY(level, finder.place(fmt::format("jev_{}_level", questions[i].id)));
      columns.by_question_[i].level = level;
    }
  }
  JEV_TRY(model, finder.place("jev_model"));
  columns.model_ = model;
  return columns;
}

void AnswerColumns::fill(std::vector<Cell>& cells, const run::Row& row, bool synthetic) const {
  const Answer missing;
  for (std::size_t i = 0; i < by_question_.size(); ++i) {
    const Places& places = by_question_[i];
    if (row.is_kept) {
      restore_number(cells[places.probability]);
      if (places.level) {
        restore_number(cells[places.answer]);
      }
      continue;
    }
    const Answer& answer = i < row.judged.answers.size() ? row.judged.answers[i] : missing;
    auto [value, probability, status] = row.is_empty() ? std::array{Cell(), Cell(), Cell("empty")}
                                                       : answer_cells(answer, synthetic);
    cells[places.answer] = std::move(value);
    cells[places.probability] = std::move(probability);
    cells[places.status] = std::move(status);
    if (places.level) {
      cells[*places.level] = level_cell(answer);
    }
  }
  if (!row.is_kept) {
    cells[error_] = Cell(error_cell(row.judged));
    cells[model_] = Cell(row.judged.model);
  }
}

}  // namespace jevcore::output
