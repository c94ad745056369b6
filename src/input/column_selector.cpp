#include "input/column_selector.hpp"

#include "base/text.hpp"
#include "egress/redactor.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::input {
namespace {

std::string quoted_column(std::string_view name, std::span<const std::string> keys = {}) {
  return fmt::format("\"{}\"", egress::quotable(name, keys, 60));
}

/// Spaces around a name do not count, so that `--columns "a, b"` works.
bool is_same_column(std::string_view first, std::string_view second) {
  return trim(first) == trim(second);
}

bool is_among_columns(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::any_of(names, [&](const auto& other) { return is_same_column(other, name); });
}

std::optional<std::string> text_in_column(const Json& record, std::string_view column) {
  for (const auto& [name, value] : members_of(record)) {
    if (is_same_column(name, column) && !value.is_null()) {
      return value.is_string() ? text_of(value) : dump(value);
    }
  }
  return std::nullopt;
}

bool holds_nothing(const Json& cell) {
  return cell.is_null() || (cell.is_string() && trim(text_of(cell)).empty());
}

std::string listed_columns(std::span<const std::string> names,
                           std::span<const std::string> keys = {}) {
  constexpr std::size_t most = 50;
  std::string list;
  for (std::size_t i = 0; i < std::min(names.size(), most); ++i) {
    list += i == 0 ? "" : ", ";
    list += quoted_column(names[i], keys);
  }
  if (names.size() > most) {
    list += fmt::format(" and {} more", names.size() - most);
  }
  return names.empty() ? "none" : list;
}

}  // namespace

std::string describe_header(const Table& table, std::span<const std::string> keys) {
  return fmt::format("line {}: {}", table.header_line, listed_columns(table.names, keys));
}

ColumnSelector::ColumnSelector(ListOptions options, bool is_pipe)
    : options_(std::move(options)), is_pipe_(is_pipe) {
  choose_columns();
}

Result<void> ColumnSelector::take_header(const Table& table) {
  if (options_.on_header) {
    options_.on_header(table);
  }
  is_table_ = true;
  fields_ = table.names;
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    name_field(fields_[i], fields_[i]);
    if (const auto written = trim(table.header[i]); !written.empty() && written != fields_[i]) {
      name_field(written, fields_[i]);
    }
  }
  choose_columns();
  JEV_CHECK(finish());
  if (!chosen_.empty()) {
    return {};
  }
  const auto is_sent = [this](const std::string& name) { return is_sent_by_default(name); };
  for (const std::string& label : options_.withheld) {
    if (std::ranges::any_of(fields_by_name_[std::string(trim(label))], is_sent)) {
      return fail("column {} has a twin, which would be sent; choose what is sent with --columns",
                  quoted_column(label));
    }
  }
  if (std::ranges::none_of(fields_, is_sent)) {
    return fail("every column holds labels or earlier answers, so nothing is left to judge");
  }
  return {};
}

void ColumnSelector::note_field(const std::string& name) {
  const auto known = fields_by_name_.find(trim(name));
  if (known != fields_by_name_.end() && std::ranges::count(known->second, name) > 0) {
    return;
  }
  if (fields_.size() == max_json_keys) {
    are_fields_whole_ = false;
    return;
  }
  name_field(trim(name), name);
  fields_.push_back(name);
}

void ColumnSelector::note_fields(const Json& record) {
  const std::size_t before = fields_.size();
  for (const auto& field : members_of(record)) {
    note_field(field.first);
  }
  if (fields_.size() > before) {
    choose_columns();
  }
}

void ColumnSelector::choose_columns() {
  chosen_.clear();
  places_.clear();
  for (std::string_view rest : options_.columns) {
    do {
      const std::string_view name = first_name_in(rest);
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
      const auto known = fields_by_name_.find(trim(name));
      for (const std::string& field :
           known != fields_by_name_.end() ? known->second : std::vector{std::string(name)}) {
        if (places_.emplace(trim(field), chosen_.size()).second) {
          chosen_.push_back(field);
        }
      }
    } while (!trim(rest).empty());
  }
}

// A comma separates two names, unless a column has a name that holds it. The longest name wins.
std::string_view ColumnSelector::first_name_in(std::string_view list) const {
  std::size_t end = list.find(',');
  std::string_view name = list.substr(0, end);
  for (std::size_t commas = 0; commas < most_commas_ && end != std::string_view::npos; ++commas) {
    end = list.find(',', end + 1);
    name = fields_by_name_.contains(trim(list.substr(0, end))) ? list.substr(0, end) : name;
  }
  return name;
}

void ColumnSelector::name_field(std::string_view name, const std::string& field) {
  fields_by_name_[std::string(name)].push_back(field);
  most_commas_ = std::max<std::size_t>(most_commas_, std::ranges::count(name, ','));
}

std::string ColumnSelector::place_of(const Item& item) const {
  return item.origin.line > 0 ? fmt::format("line {}", item.origin.line)
                              : fmt::format("items[{}]", entries_ - 1);
}

void ColumnSelector::select(Item& item) {
  ++entries_;
  if (!options_.keeps_whole) {
    item.origin.cells = {};
  } else if (!is_table_) {
    item.origin.record = item.value;
  }
  item.origin.withheld.resize(options_.withheld.size());
  if (!item.value.is_object()) {
    are_fields_whole_ = false;
    if (options_.names_columns() && item.error.empty()) {
      item.error = fmt::format("{} is {}, and only a table's row or a JSON object has columns",
                               place_of(item), kind_of(item.value));
    }
  } else {
    if (!is_table_ && (options_.names_columns() || options_.keeps_whole)) {
      note_fields(item.value);
    }
    const auto is_sent = [this](const auto& field) { return is_sent_by_default(field.first); };
    if (options_.names_columns() || !std::ranges::all_of(members_of(item.value), is_sent)) {
      divide(item);
    }
  }
  // Whatever a damaged entry holds, it is not what the user chose to send.
  if (!item.error.empty()) {
    item.value = "";
  }
}

bool ColumnSelector::is_sent_by_default(std::string_view name) const {
  return !name.starts_with("jev_") && !is_among_columns(options_.withheld, name);
}

void ColumnSelector::divide(Item& item) const {
  if (options_.id) {
    item.origin.id = text_in_column(item.value, *options_.id);
  }
  for (std::size_t i = 0; i < options_.withheld.size(); ++i) {
    item.origin.withheld[i] = text_in_column(item.value, options_.withheld[i]).value_or("");
  }
  std::vector<std::pair<std::size_t, Json::object_t::value_type*>> kept;
  for (auto& field : item.value.get_ref<Json::object_t&>()) {
    const auto place = places_.find(trim(field.first));
    if (chosen_.empty() ? is_sent_by_default(field.first) : place != places_.end()) {
      kept.emplace_back(chosen_.empty() ? 0 : place->second, &field);
    }
  }
  // Fields of one name keep their order, which is that of their addresses.
  std::ranges::sort(kept);
  Json judged = Json::object();
  for (const auto& [place, field] : kept) {
    append(judged, field->first, std::move(field->second));
  }
  if (is_pipe_ && !is_table_ && !chosen_.empty() && judged.empty()) {
    item.error = fmt::format("{} has none of the chosen columns; the columns so far are {}",
                             place_of(item), listed_columns(fields_));
  }
  // A whole record says something even by its blanks.
  const bool is_part = !chosen_.empty() || judged.size() < item.value.size();
  const bool is_empty = is_part && std::ranges::all_of(judged, holds_nothing);
  item.unsent = std::exchange(item.value, is_empty ? Json() : std::move(judged));
}

Result<void> ColumnSelector::finish() const {
  std::vector<std::string> named = chosen_;
  for (const std::string& label : options_.withheld) {
    if (is_among_columns(chosen_, label)) {
      return fail("column {} holds labels, so it cannot be one of the columns that are sent",
                  quoted_column(label));
    }
    named.push_back(label);
  }
  if (options_.id) {
    named.push_back(*options_.id);
  }
  for (const std::string& name : named) {
    if (!fields_by_name_.contains(trim(name)) && (entries_ > 0 || is_table_)) {
      return fail("there is no column {}; the columns are {}", quoted_column(name),
                  listed_columns(fields_));
    }
  }
  return {};
}

std::vector<std::string> ColumnSelector::fields() const {
  return are_fields_whole_ ? fields_ : std::vector<std::string>();
}

}  // namespace jevcore::input
