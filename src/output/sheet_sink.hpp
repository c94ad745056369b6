#pragma once

#include "input/list_source.hpp"
#include "judge/question.hpp"
#include "output/answer_columns.hpp"
#include "output/sheet_file.hpp"
#include "run/rows.hpp"

#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

/// Errors here are whole messages, which name the output.
namespace jevcore::output {

/// Writes a list as a sheet, with columns for the answers after its own.
class SheetSink : public run::RowSink {
public:
  /// `source` must have been opened with `keeps_whole`, and must outlive the sink. Whatever can be
  /// refused is refused here, before anything is sent. With `revises`, it is a sheet of our own.
  static Result<std::unique_ptr<SheetSink>> create(const std::string& out,
                                                   const std::vector<std::string>& input_paths,
                                                   const input::ListSource& source,
                                                   std::span<const judge::RawQuestion> questions,
                                                   bool synthetic, bool revises);

  Result<void> take(const run::Row& row) override;
  /// Makes the file appear. Without this, nothing is left of it.
  Result<void> commit();

private:
  SheetSink(std::unique_ptr<SheetFile> file, const input::ListSource& source);

  Result<void> write_head(const std::vector<std::string>& header);
  Result<void> write_empty(const input::EmptyRows& rows);
  std::vector<std::string> own_cells(const input::Origin& origin) const;

  std::unique_ptr<SheetFile> file_;
  const input::ListSource* source_;
  /// The columns of a list of JSON objects. Without any, a list that is no table has one column.
  std::unordered_map<std::string, std::size_t> fields_;
  AnswerColumns columns_;
  std::size_t width_ = 0;
  bool synthetic_ = false;
};

}  // namespace jevcore::output
