#pragma once

#include "base/result.hpp"
#include "input/item.hpp"
#include "input/list_options.hpp"
#include "input/table.hpp"

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace jevcore::input {

/// The header's line and names, redacted.
std::string describe_header(const Table& table, std::span<const std::string> keys);

/// Divides each entry of a list into what is judged and what stays behind in its origin. A column
/// is a table's column, or a field at the top of a JSON record.
class ColumnSelector {
public:
  /// With `is_pipe`, a record that has none of the chosen columns is an error of its own, because
  /// the end of the list, where a wrong name shows, comes only after it has been sent.
  ColumnSelector(ListOptions options, bool is_pipe);

  /// Refuses a column that the table does not have.
  Result<void> take_header(const Table& table);
  /// Sets `Item::error` if the entry cannot have the columns.
  void select(Item& item);
  /// Refuses a column that no record had.
  Result<void> finish() const;

  /// The fields of all records so far, in the order first met. Empty if an entry was no record, or
  /// they are too many. Known only with `keeps_whole`, or if a column is named.
  std::vector<std::string> fields() const;

private:
  void note_field(const std::string& name);
  void note_fields(const Json& record);
  void name_field(std::string_view name, const std::string& field);
  void choose_columns();
  std::string_view first_name_in(std::string_view list) const;
  std::string place_of(const Item& item) const;
  bool is_sent_by_default(std::string_view name) const;
  void divide(Item& item) const;

  ListOptions options_;
  bool is_pipe_;
  bool is_table_ = false;
  std::size_t entries_ = 0;
  /// What the options' `columns` come to, among the fields so far.
  std::vector<std::string> chosen_;
  /// The place of each among them, by its name without spaces around it.
  std::map<std::string, std::size_t, std::less<>> places_;
  std::vector<std::string> fields_;
  /// The fields that go by each name, which has no spaces around it.
  std::map<std::string, std::vector<std::string>, std::less<>> fields_by_name_;
  /// In any of those names.
  std::size_t most_commas_ = 0;
  bool are_fields_whole_ = true;
};

}  // namespace jevcore::input
