#include "output/sheet_sink.hpp"

#include "input/table_layout.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::output {
namespace {

/// A sheet keeps its separator, unless it changes from TSV to CSV.
char csv_separator(const input::Table* table) {
  const bool is_kept =
      table != nullptr && !table->is_tsv && input::known_separators.contains(table->separator);
  return is_kept ? table->separator : ',';
}

std::string json_cell(const Json& value) {
  return value.is_string() ? text_of(value) : dump(value);
}

}  // namespace

SheetSink::SheetSink(std::unique_ptr<SheetFile> file, const input::ListSource& source)
    : file_(std::move(file)), source_(&source) {
  for (std::string& field : source.fields()) {
    fields_.emplace(std::move(field), fields_.size());
  }
}

Result<std::unique_ptr<SheetSink>> SheetSink::create(const std::string& out,
                                                     const std::vector<std::string>& input_paths,
                                                     const input::ListSource& source,
                                                     std::span<const judge::RawQuestion> questions,
                                                     bool synthetic, bool revises) {
  JEV_TRY(file, SheetFile::create(out, input_paths, csv_separator(source.table())));
  std::vector<std::string> header =
      source.table() != nullptr ? source.table()->header : source.fields();
  if (header.empty()) {
    header.emplace_back("item");
  }
  auto columns = AnswerColumns::place(header, questions, revises);
  if (!columns) {
    return sheet_failure(out, columns.error().message);
  }
  std::unique_ptr<SheetSink> sink(new SheetSink(std::move(file), source));
  sink->columns_ = std::move(*columns);
  sink->width_ = header.size();
  sink->synthetic_ = synthetic;
  JEV_CHECK(sink->write_head(header));
  JEV_CHECK(sink->file_->require_room(source.extent()));
  return sink;
}

Result<void> SheetSink::write_head(const std::vector<std::string>& header) {
  if (const input::Table* table = source_->table()) {
    for (const input::Table::Title& title : table->titles) {
      JEV_CHECK(write_empty(title.empty_above));
      JEV_CHECK(file_->write(text_cells(title.cells), RowStyle::plain));
    }
    JEV_CHECK(write_empty(table->empty_above_header));
  }
  return file_->write(text_cells(header), RowStyle::header);
}

Result<void> SheetSink::write_empty(const input::EmptyRows& rows) {
  for (std::size_t i = 0; i < rows.of_cells + rows.blank_lines; ++i) {
    JEV_CHECK(file_->write(std::vector<Cell>(i < rows.of_cells ? width_ : 0), RowStyle::plain));
  }
  return {};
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
    return {json_cell(origin.record)};
  }
  std::vector<std::string> cells(fields_.size());
  if (origin.record.is_object()) {
    for (const auto& [field, value] : members_of(origin.record)) {
      if (const auto column = fields_.find(field); column != fields_.end()) {
        cells[column->second] = json_cell(value);
      }
    }
  }
  return cells;
}

Result<void> SheetSink::take(const run::Row& row) {
  JEV_CHECK(write_empty(row.origin.empty_above));
  std::vector<Cell> cells = text_cells(own_cells(row.origin));
  cells.resize(width_);
  columns_.fill(cells, row, synthetic_);
  const bool is_doubtful =
      std::ranges::count(row.judged.answers, Status::undecided, &Answer::status) > 0;
  return file_->write(cells, is_doubtful ? RowStyle::doubtful : RowStyle::plain);
}

Result<void> SheetSink::commit() {
  if (const input::Table* table = source_->table()) {
    JEV_CHECK(write_empty(table->empty_at_end));
  }
  return file_->commit();
}

}  // namespace jevcore::output
