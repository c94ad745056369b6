#include "input/table_layout.hpp"

#include "base/text.hpp"
#include "input/csv_rows.hpp"
#include "input/line_splitter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace jevcore::input {
namespace {

/// A row that is not empty.
struct RowShape {
  std::size_t line = 0;
  std::size_t cells = 0;
  /// The cells that hold something. The first always counts, as an index column has no name.
  std::size_t width = 0;
  bool follows_empty_row = false;
  bool has_loose_quote = false;
};

using Shapes = std::span<const RowShape>;

/// The first lines, as one separator cuts them.
struct Sample {
  char separator = ',';
  std::vector<RowShape> rows;
  bool is_damaged = false;

  bool obeys_quoting() const {
    return !is_damaged && std::ranges::none_of(rows, &RowShape::has_loose_quote);
  }
};

Sample sample_of(const TableStart& start, char separator) {
  Sample sample{.separator = separator};
  CsvRows parser(separator);
  bool follows_empty_row = false;
  const auto is_filled = [](const std::string& cell) { return !trim(cell).empty(); };
  for (std::size_t i = 0; i < start.lines.size() && !sample.is_damaged; ++i) {
    auto taken = parser.take_line(start.lines[i], start.first_line + i);
    sample.is_damaged = !taken;
    if (const std::optional<CsvRow> row = std::move(taken).value_or(std::nullopt)) {
      if (!row->is_empty()) {
        const std::size_t rest = std::ranges::count_if(std::span(row->cells).subspan(1), is_filled);
        sample.rows.push_back(
            {row->line, row->cells.size(), 1 + rest, follows_empty_row, row->has_loose_quote});
      }
      follows_empty_row = row->is_empty();
    }
  }
  return sample;
}

template <class Predicate>
bool are_most(Shapes rows, Predicate predicate) {
  return 2 * static_cast<std::size_t>(std::ranges::count_if(rows, predicate)) > rows.size();
}

/// The rows from the first that is at least half as wide as the widest.
Shapes wide_part(Shapes rows) {
  const std::size_t widest = std::ranges::max(rows, {}, &RowShape::width).width;
  return {std::ranges::find_if(rows, [&](const RowShape& row) { return 2 * row.width >= widest; }),
          rows.end()};
}

/// Whether the first row is narrower than the next, or than most under it.
bool starts_narrow(Shapes rows) {
  const auto is_wider = [&](const RowShape& row) { return row.width > rows.front().width; };
  return rows.size() > 1 && (is_wider(rows[1]) || are_most(rows.subspan(1), is_wider));
}

/// Whether an empty row stands above the first row, in a file that has none after every row.
bool is_set_apart(Shapes rows) {
  return rows.front().follows_empty_row && (rows.size() == 1 || !rows[1].follows_empty_row);
}

/// Whether the rows could be a table, and not just lines in which the separator occurs.
bool is_regular(Shapes rows) {
  const auto is_cut = [](const RowShape& row) { return row.cells > 1; };
  const auto is_alike = [&](const RowShape& row) { return row.cells == rows.front().cells; };
  return rows.size() > 1 && is_cut(rows.front()) &&
         (std::ranges::all_of(rows, is_cut) || are_most(rows, is_alike));
}

/// The row that is the header, and whether another could be.
struct HeaderChoice {
  RowShape row;
  bool is_doubtful = false;
};

/// `may_be_one_column` unless the separator is certain.
HeaderChoice choose_header(Shapes rows, bool may_be_one_column) {
  constexpr std::size_t most_titles = 20;
  const RowShape& first = rows.front();
  const Shapes table = wide_part(rows);
  const std::size_t titles = rows.size() - table.size();
  const bool is_table = is_regular(table);
  const bool is_uncut = first.cells == 1;
  if (titles > 0 && titles <= std::min(most_titles, table.size()) && is_table &&
      !starts_narrow(table) && (is_set_apart(table) || (is_uncut && !may_be_one_column))) {
    return {table.front()};
  }
  if (is_uncut) {
    const Shapes cut(std::ranges::find_if(rows, [](const auto& row) { return row.cells > 1; }),
                     rows.end());
    if (is_table || is_regular(cut)) {
      return {is_table ? table.front() : cut.front(), true};
    }
    // In one column, a title is as wide as the table.
    return {first, rows.size() > 2 && is_set_apart(rows.subspan(1))};
  }
  // A row with more cells than the first is refused in its turn, by its line.
  const bool has_room = std::ranges::max(rows, {}, &RowShape::width).width <= first.cells;
  return {first, has_room && (titles > 0 || starts_narrow(rows))};
}

/// How badly a separator fits: the rows that it leaves uncut, and then those that it cuts oddly.
std::pair<std::size_t, std::size_t> misfit(const Sample& sample, const RowShape& header) {
  const auto is_odd = [&](const RowShape& row) {
    return row.cells != header.cells || row.has_loose_quote;
  };
  return {std::ranges::count(sample.rows, 1U, &RowShape::cells) + (sample.is_damaged ? 1 : 0),
          std::ranges::count_if(sample.rows, is_odd)};
}

/// One way to read the table.
struct Reading {
  TableLayout layout;
  bool has_columns = false;
  std::pair<std::size_t, std::size_t> misfit;
};

Reading reading_of(const TableStart& start, const Sample& sample, bool may_be_one_column) {
  const Shapes rows = sample.rows;
  if (rows.empty()) {
    return {.layout = {.separator = sample.separator, .header_line = start.first_line}};
  }
  const HeaderChoice header =
      start.is_at_header ? HeaderChoice{rows.front()} : choose_header(rows, may_be_one_column);
  const bool is_plain = rows.size() > 1 && rows[0].cells > 1 && rows[0].width == rows[0].cells &&
                        rows[1].cells == rows[0].cells;
  return {.layout = {sample.separator, header.row.line, header.is_doubtful, is_plain},
          .has_columns = header.row.cells > 1,
          .misfit = misfit(sample, header.row)};
}

}  // namespace

TableLayout find_layout(const TableStart& start, std::optional<char> separator) {
  if (separator) {
    return reading_of(start, sample_of(start, *separator), false).layout;
  }
  // A spreadsheet quotes only its own separator, which a lone column does not show.
  const Sample uncut = sample_of(start, no_separator);
  Reading best = reading_of(start, uncut, true);
  for (const char candidate : known_separators) {
    const Sample sample = sample_of(start, candidate);
    const Reading reading =
        reading_of(start, sample, uncut.obeys_quoting() || !sample.obeys_quoting());
    // No row means a damaged header, which is to be refused and not taken for a lone name.
    if (best.has_columns ? reading.has_columns && reading.misfit < best.misfit
                         : reading.has_columns || sample.rows.empty()) {
      best = reading;
    }
  }
  return best.layout;
}

TableLayout find_tsv_layout(const TableStart& start) {
  if (std::ranges::none_of(start.lines, [](const auto& line) { return line.contains('\t'); })) {
    if (const TableLayout other = find_layout(start, std::nullopt); other.is_plain) {
      return other;
    }
  }
  return find_layout(start, '\t');
}

std::optional<char> declared_separator(std::string_view line) {
  // A spreadsheet that saves the line again may quote it, and pads it like any other row.
  const std::string_view quote = line.starts_with('"') ? "\"" : "";
  line = without_line_end(line).substr(quote.size());
  constexpr std::size_t at = std::string_view("sep=").size();
  if (line.size() <= at || ascii_lower(line.substr(0, at)) != "sep=" || line[at] == '"' ||
      !is_ascii(line.substr(at, 1)) || !line.substr(at + 1).starts_with(quote)) {
    return std::nullopt;
  }
  const auto rest = line.find_first_not_of(std::string(" ,;\t") + line[at], at + 1 + quote.size());
  return rest == std::string_view::npos ? std::optional(line[at]) : std::nullopt;
}

std::vector<std::string> column_names(std::span<const std::string> header) {
  std::vector<std::string> names;
  names.reserve(header.size());
  for (const std::string& cell : header) {
    names.push_back(with_line_feeds(trim(cell)));
  }
  // A made-up name never takes one that a later column has.
  std::set<std::string> taken(names.begin(), names.end());
  std::map<std::string, std::size_t> uses;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const bool is_blank = names[i].empty();
    if (!is_blank && ++uses[names[i]] == 1) {
      continue;
    }
    const std::string stem = is_blank ? fmt::format("column_{}", i + 1) : names[i];
    names[i] = stem;
    for (std::size_t n = std::max<std::size_t>(2, is_blank ? 0 : uses[stem]);
         !taken.insert(names[i]).second; ++n) {
      names[i] = fmt::format("{}_{}", stem, n);
    }
  }
  return names;
}

std::string with_line_feeds(std::string_view cell) {
  std::string text;
  for (auto at = cell.find('\r'); at != std::string_view::npos; at = cell.find('\r')) {
    text += cell.substr(0, at);
    cell.remove_prefix(at + 1);
    text += cell.starts_with('\n') ? "" : "\n";
  }
  return text += cell;
}

}  // namespace jevcore::input
