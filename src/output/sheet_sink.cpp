#include "output/sheet_sink.hpp"

#include "base/text.hpp"
#include "egress/redactor.hpp"
#include "input/csv_rows.hpp"
#include "input/table_layout.hpp"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <utility>

namespace jevcore::output {
namespace {

std::unexpected<Error> sheet_failure(const std::string& out, std::string_view reason) {
  return fail("cannot write {}: {}", egress::quotable(out, {}, 4096), reason);
}

Result<void> naming_sheet(const std::string& out, const Result<void>& result) {
  return result ? result : sheet_failure(out, result.error().message);
}

/// Such as -5, +3, -1.234,50, -1e-3 or -12%.
bool is_plain_number(std::string_view text) {
  const auto take_one_of = [&](std::string_view bytes) {
    const bool is_there = text.find_first_of(bytes) == 0;
    text.remove_prefix(is_there ? 1 : 0);
    return is_there;
  };
  const auto take_digits = [&] {
    const auto count = std::min(text.find_first_not_of("0123456789"), text.size());
    text.remove_prefix(count);
    return count > 0;
  };
  take_one_of("+-");
  bool is_number = take_digits();
  while (take_one_of(".,")) {
    is_number = take_digits();
  }
  if (is_number && take_one_of("eE")) {
    take_one_of("+-");
    is_number = take_digits();
  }
  return is_number && (text.empty() || text == "%");
}

/// A sheet keeps its separator, unless it changes from TSV to CSV or the other way.
char sheet_separator(std::string_view extension, const input::Table* table) {
  if (extension == ".tsv") {
    return '\t';
  }
  const bool is_kept =
      table != nullptr && !table->is_tsv && input::known_separators.contains(table->separator);
  return is_kept ? table->separator : ',';
}

/// `header` with the answers' columns after it. Spreadsheets look names up without regard to case.
Result<std::vector<std::string>> with_answer_columns(
    std::vector<std::string> header, std::span<const judge::RawQuestion> questions) {
  std::set<std::string> own;
  for (const std::string& name : header) {
    own.insert(ascii_lower(trim(name)));
  }
  std::vector<std::string> added;
  for (const judge::RawQuestion& question : questions) {
    for (const char* suffix : {"", "_probability", "_status"}) {
      added.push_back(fmt::format("jev_{}{}", question.id, suffix));
    }
  }
  added.emplace_back("jev_error");
  std::set<std::string> seen;
  for (std::string& name : added) {
    const std::string key = ascii_lower(trim(name));
    if (own.contains(key)) {
      return fail("the input already has a column {}; rename or remove that column",
                  egress::quotable(name, {}));
    }
    if (!seen.insert(key).second) {
      return fail("two columns would be named {}; give the question another id",
                  egress::quotable(name, {}));
    }
    header.push_back(std::move(name));
  }
  return header;
}

std::string number_cell(std::optional<double> number) {
  return number ? fmt::format("{:.6g}", *number) : "";
}

/// The answer, its probability and its status.
std::array<std::string, 3> answer_cells(const Answer& answer, bool synthetic) {
  if (!answer.is_sound()) {
    return {"", "", std::string(name_of(answer.status))};
  }
  std::string status(synthetic ? "synthetic" : name_of(answer.status));
  if (answer.type == QuestionType::noul) {
    return {std::string(name_of(answer.band)), number_cell(answer.noul), std::move(status)};
  }
  std::optional<double> top;
  for (const auto& [label, probability] : answer.probabilities) {
    top = std::max(top.value_or(0), probability);
  }
  return {answer.choice.value_or(number_cell(answer.score)), number_cell(top), std::move(status)};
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

std::string json_cell(const Json* value) {
  if (value == nullptr) {
    return "";
  }
  return value->is_string() ? text_of(*value) : dump(*value);
}

}  // namespace

Result<void> require_not_input(const std::string& out,
                               const std::vector<std::string>& input_paths) {
  const io::Path path = io::to_path(out);
  for (const std::string& input_path : input_paths) {
    const io::Path source = input_path == "-" ? io::standard_input_path() : io::to_path(input_path);
    std::error_code ignored;
    if (std::filesystem::equivalent(path, source, ignored) ||
        std::filesystem::equivalent(io::OutputFile::temporary_of(path), source, ignored)) {
      return sheet_failure(out, "that would replace an input of this command; choose another name");
    }
  }
  return {};
}

std::string as_sheet_text(std::string cell) {
  // Excel in East Asia takes the full-width signs too.
  constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  const std::string_view text = trim(cell);
  const auto opens = [&](std::string_view sign) { return text.starts_with(sign); };
  // A dash alone is how people write "nothing", and no formula.
  if (std::ranges::any_of(signs, opens) && text != "-" && !is_plain_number(text)) {
    cell.insert(0, 1, '\'');
  }
  return cell;
}

SheetSink::SheetSink(std::string out, io::OutputFile file, const input::ListSource& source)
    : out_(std::move(out)), file_(std::move(file)), source_(&source), fields_(source.fields()) {}

Result<std::unique_ptr<SheetSink>> SheetSink::create(const std::string& out,
                                                     const std::vector<std::string>& input_paths,
                                                     const input::ListSource& source,
                                                     std::span<const judge::RawQuestion> questions,
                                                     bool synthetic) {
  const std::string extension = ascii_lower(io::to_text(io::to_path(out).extension()));
  if (extension != ".csv" && extension != ".tsv") {
    return sheet_failure(out, "--out must end in .csv, .tsv or .jsonl");
  }
  JEV_CHECK(require_not_input(out, input_paths));
  std::vector<std::string> own =
      source.table() != nullptr ? source.table()->header : source.fields();
  if (own.empty()) {
    own.emplace_back("item");
  }
  auto header = with_answer_columns(std::move(own), questions);
  if (!header) {
    return sheet_failure(out, header.error().message);
  }
  auto file = io::OutputFile::create(io::to_path(out));
  if (!file) {
    return sheet_failure(out, file.error().message);
  }
  std::unique_ptr<SheetSink> sink(new SheetSink(out, std::move(*file), source));
  sink->questions_ = questions.size();
  sink->width_ = header->size();
  sink->separator_ = sheet_separator(extension, source.table());
  sink->synthetic_ = synthetic;
  JEV_CHECK(sink->write_head(std::move(*header)));
  return sink;
}

Result<void> SheetSink::write_head(std::vector<std::string> header) {
  // Excel reads a file as UTF-8 only if it starts with this, and has no `sep=` line.
  JEV_CHECK(naming_sheet(out_, file_.write(byte_order_mark)));
  if (const input::Table* table = source_->table()) {
    for (const input::Table::Title& title : table->titles) {
      JEV_CHECK(write_empty(title.empty_above));
      JEV_CHECK(write_row(title.cells));
    }
    JEV_CHECK(write_empty(table->empty_above_header));
  }
  return write_row(std::move(header));
}

Result<void> SheetSink::write_empty(const input::EmptyRows& rows) {
  for (std::size_t i = 0; i < rows.of_cells + rows.blank_lines; ++i) {
    JEV_CHECK(write_row(std::vector<std::string>(i < rows.of_cells ? width_ : 0)));
  }
  return {};
}

Result<void> SheetSink::write_row(std::vector<std::string> cells) {
  for (std::string& cell : cells) {
    cell = as_sheet_text(std::move(cell));
  }
  return naming_sheet(out_, file_.write(input::csv_line(cells, separator_)));
}

std::vector<std::string> SheetSink::own_cells(const input::Origin& origin) const {
  if (const input::Table* table = source_->table()) {
    // The surplus cells of a damaged row from a pipe stay out of the answers' columns.
    std::vector<std::string> cells = origin.cells;
    for (std::size_t i = table->header.size(); i < cells.size(); ++i) {
      cells[table->header.size() - 1] += table->separator + cells[i];
    }
    cells.resize(table->header.size());
    return cells;
  }
  if (fields_.empty()) {
    return {json_cell(&origin.record)};
  }
  std::vector<std::string> cells;
  cells.reserve(width_);
  for (const std::string& field : fields_) {
    cells.push_back(json_cell(member(origin.record, field)));
  }
  return cells;
}

Result<void> SheetSink::take(const run::Row& row) {
  JEV_CHECK(write_empty(row.origin.empty_above));
  std::vector<std::string> cells = own_cells(row.origin);
  const Answer missing;
  for (std::size_t i = 0; i < questions_; ++i) {
    const Answer& answer = i < row.judged.answers.size() ? row.judged.answers[i] : missing;
    std::ranges::move(row.is_empty() ? std::array<std::string, 3>{"", "", "empty"}
                                     : answer_cells(answer, synthetic_),
                      std::back_inserter(cells));
  }
  cells.push_back(error_cell(row.judged));
  return write_row(std::move(cells));
}

Result<void> SheetSink::commit() {
  if (const input::Table* table = source_->table()) {
    JEV_CHECK(write_empty(table->empty_at_end));
  }
  return naming_sheet(out_, file_.commit());
}

}  // namespace jevcore::output
