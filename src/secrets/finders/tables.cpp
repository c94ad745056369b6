// Columns of secrets, in CSV, a Markdown or database table, or an INSERT statement.

#include "secrets/finders/tables.hpp"

#include "secrets/decision/closed_list.hpp"
#include "secrets/decision/shape.hpp"
#include "secrets/finders/finders.hpp"

namespace jevcore::secrets {
namespace {

constexpr std::size_t longest_title = 48;
constexpr std::size_t longest_padding = 64;

struct RowSyntax {
  char separator = ',';
  /// Rows are in parentheses, as SQL has them.
  bool tuples = false;
  /// A written `\n` ends a row, as it does in a table that is within a string.
  bool written_breaks = true;
};

Cursor cell_end(Cursor at, RowSyntax syntax) {
  if (const auto quoted = read_quoted(at)) {
    at = quoted->end;
  }
  const auto ends_row = [&] { return at.at_break() && (syntax.written_breaks || !at.at('\\')); };
  for (int depth = 0; !at.at_end() && !ends_row(); ++at) {
    if (syntax.tuples) {
      depth += (at.at('(') ? 1 : 0) - (at.at(')') ? 1 : 0);
    }
    if (depth < 0 || (depth == 0 && at.at(syntax.separator))) {
      break;
    }
  }
  return at;
}

TableRow read_row(Cursor at, RowSyntax syntax) {
  const auto is_padding = [](char c) { return c == ' '; };
  for (TableRow row;; at = row.end + 1) {
    at = at.past(is_padding);
    row.end = cell_end(at, syntax);
    row.cells.push_back({at, row.end.back_over(is_padding, row.end - at)});
    if (!row.end.at(syntax.separator) || row.cells.size() == most_columns) {
      return row;
    }
  }
}

/// With a space after each comma, the cell may as well be a part of a sentence or of code.
bool is_title(Excerpt cell) {
  const std::string_view title = trimmed(cell.text(), [](char c) { return c == '*'; });
  const bool listed = cell.begin.follows(", ") || cell.end.at(", ");
  const auto is_spelling = [&](char c) {
    return is_word(c) || !is_ascii(c) || is_one_of(c, listed ? " -'\"`" : " -'\"`()[]./#?");
  };
  return title.size() <= longest_title && !title.contains("  ") && !title.contains("//") &&
         (!listed || std::ranges::count(title, ' ') <= 2) &&
         std::ranges::all_of(title, is_spelling);
}

/// Whether the cell is one of a secret, although the row above it is most likely no header.
bool is_telling(std::string_view cell, const Clues& column) {
  const Shape shape = shape_of(cell.substr(0, judged_length));
  return shape == Shape::random || (shape == Shape::mixed && column.secrecy == Secrecy::password);
}

/// Adds the secrets of `row`. False if it has something else in their place.
bool add_cells(Search& search, const Rule& rule, const TableRow& row, const Columns& columns,
               Place place, bool below_data = false) {
  bool fits = false;
  for (std::size_t index = 0; index < std::min(row.cells.size(), columns.size()); ++index) {
    const Clues column{columns[index].name, columns[index].secrecy, place};
    const Excerpt cell = row.cells[index];
    if (column.secrecy == Secrecy::none) {
      continue;
    }
    const bool is_first = index == 1 && row.cells[0].empty() && place == Place::prose;
    const auto secret = !below_data || is_telling(cell.text(), column)
                            ? cell_secret(cell, column, is_first)
                            : std::nullopt;
    search.add(rule, secret);
    fits = fits || secret || is_on_closed_list(trimmed(cell.text(), is_quote), column.name);
  }
  return fits;
}

/// `names` is within the parentheses of `INSERT INTO users (name, password) VALUES (...), (...)`.
Cursor find_inserted(Search& search, const Rule& rule, Cursor names) {
  constexpr RowSyntax syntax{',', true};
  constexpr std::string_view keyword = "values";
  const auto close = names.first_ahead(")", longest_header);
  if (!close) {
    return nothing_read;
  }
  Cursor at = (*close + 1).past_space();
  if (!equals_any_case(at.ahead(keyword.size()), keyword)) {
    return nothing_read;
  }
  const Columns columns = secret_columns(read_row(names.stopping_at(*close), syntax));
  for (at = (at + keyword.size()).past_space(); !columns.empty() && at.take({"("});) {
    const TableRow row = read_row(at, syntax);
    add_cells(search, rule, row, columns, Place::code);
    at = row.end.past_any({"),"}).past_space();
  }
  return at;
}

bool is_number(const Excerpt& cell) {
  return shape_of(cell.text()) == Shape::number;
}

/// Whether `row` is data like those above it, as `password` is in an index or `Grants Pass` among
/// towns. A sheet's titles and the gaps between its tables are padded with empty cells.
bool is_amid_rows(Cursor line, const TableRow& row, RowSyntax syntax) {
  const bool has_id = std::ranges::any_of(row.cells.front().text(), is_digit);
  // A heading behind its line's number or prefix has no other title beside it. On line 1
  // it may still be that of a sheet's only column.
  const std::string_view first = line.until(row.cells.front().end + 1);
  const Cursor below = (line + (row.end - line)).past_break();
  if (row.cells.size() == 2 && row.cells.front().text() != "1" &&
      (is_number(row.cells.front()) || below.at(first))) {
    return true;
  }
  TableRow others = row;
  std::erase_if(others.cells, [](const Excerpt& cell) { return is_secret_name(cell.text()); });
  bool amid = has_id || !names_owner(others) || std::ranges::any_of(row.cells, is_number);
  // Some tables have one row of remarks above their header.
  for (int count = has_id ? 1 : 2; amid && count > 0; --count) {
    const Cursor end = line - (line.follows("\r\n") ? 2 : 1);
    line = end.back_over([](char c) { return c != '\n'; }, longest_header);
    const TableRow above = read_row(line.stopping_at(end), syntax);
    amid = above.cells.size() == row.cells.size() &&
           above.cells.back().empty() == row.cells.back().empty();
  }
  return amid;
}

bool is_underline(Cursor line) {
  constexpr std::size_t sample = 8;
  return line.ahead(sample).contains("--") || line.ahead(sample).contains("+==");
}

/// After a stray line, `row` may be the header of another table, with its secrets in other columns.
void add_secret_titles(const TableRow& row, Columns& columns) {
  const Columns more = row.cells.size() == columns.size() ? secret_columns(row) : Columns{};
  for (std::size_t index = 0; index < more.size(); ++index) {
    columns[index] = std::ranges::max(columns[index], more[index], {}, &Clues::secrecy);
  }
}

Cursor find_rows(Search& search, const Rule& rule, Cursor line, RowSyntax syntax) {
  const TableRow header = read_row(line.stopping_at(line + longest_header), syntax);
  Cursor at = line + (header.end - line);
  syntax.written_breaks = at.at('\\');
  // A row with none below it is no header.
  Columns columns = at.at_break() ? secret_columns(header) : Columns{};
  // A table that was written for people to read pads its cells, and may hold any word in them.
  const bool padded = header.cells.size() > 1 && header.cells[1].begin.follows(" ");
  const bool amid = !columns.empty() && is_amid_rows(line, header, syntax);
  const bool is_data = amid && std::ranges::any_of(header.cells, is_number);
  const Place drawn = padded || syntax.separator == '|' ? Place::prose : Place::setting;
  const Place place = amid ? Place::code : drawn;
  // A doubtful header is data after all if several rows in turn do not fit it.
  constexpr int most_misfits = 5;
  const auto says_password = [](const Clues& column) {
    return column.secrecy == Secrecy::password && !ends_in(column.name, "pass");
  };
  const bool doubtful = is_data || (amid && std::ranges::none_of(columns, says_password));
  int misfits = 0;
  for (bool after_stray = false; !columns.empty() && at.at_break() && misfits < most_misfits;) {
    const TableRow row = read_row(at.past_break(), syntax);
    const bool first = at == header.end;
    const bool stray = row.cells.size() != columns.size() && !(first && is_underline(at));
    // One stray line among the rows does not end the table.
    if (stray && (after_stray || first)) {
      break;
    }
    if (!stray) {
      const bool fits = add_cells(search, rule, row, columns, place, is_data);
      misfits = fits || !doubtful ? 0 : misfits + 1;
    }
    if (after_stray) {
      add_secret_titles(row, columns);
    }
    after_stray = stray;
    at = row.end;
  }
  return at;
}

/// Reads the table in whose header `trigger` stands, if it does.
Cursor read_table(Search& search, const Rule& rule, Excerpt trigger) {
  constexpr std::string_view separators = ",|\t;";
  const Cursor title_end =
      trigger.end.past([](char c) { return is_word(c) || !is_ascii(c); }, longest_keyword);
  // With a point, the name ends a sentence.
  const Cursor after = (title_end.at('.') ? title_end : past_title(title_end))
                           .past([](char c) { return is_one_of(c, " \"`"); }, longest_padding);
  if (!after.at_one_of(separators) && !after.at_one_of(")\r\n")) {
    return nothing_read;
  }
  const std::string_view before = trigger.begin.line_before();
  // A header is a short line with another below it.
  if (const std::string_view rest = after.ahead(longest_header);
      !rest.contains('\n') && !rest.contains('\r') && !rest.contains("\\n") &&
      !rest.contains(')')) {
    return nothing_read;
  }
  if (const auto open = trigger.begin.last_behind("(", before.size());
      open && !open->until(trigger.begin).contains(')')) {
    return find_inserted(search, rule, *open + 1);
  }
  const char separator =
      after.at_one_of("\r\n") ? char_at(before, before.find_last_of(separators)) : after.peek();
  return separator == '\0' ? nothing_read
                           : find_rows(search, rule, trigger.begin - before.size(), {separator});
}

}  // namespace

bool names_owner(const TableRow& header) {
  return std::ranges::any_of(header.cells, [](const Excerpt& title) {
    std::string_view words = title.text();
    return owner_titles.has(words.substr(words.rfind(' ') + 1)) ||
           (std::ranges::count(words, ' ') == 1 && owner_titles.has(take_entry(words, ' ')));
  });
}

Columns secret_columns(const TableRow& header) {
  Columns columns;
  int titled = 0;
  for (const Excerpt& cell : header.cells) {
    // A row with a gap that begins with a number is data.
    if (!is_title(cell) || (cell.empty() && is_digit(header.cells.front().begin.peek()))) {
      return {};
    }
    titled += cell.empty() ? 0 : 1;
    const Secrecy secrecy = field_secrecy(cell.text());
    columns.push_back({cell.text(), secrecy > Secrecy::possible ? secrecy : Secrecy::none});
  }
  // A list in code ends its lines with a comma.
  const bool table = titled > 1 && !header.end.follows(",");
  const auto is_secret = [](const Clues& column) { return column.secrecy != Secrecy::none; };
  return table && std::ranges::any_of(columns, is_secret) ? columns : Columns{};
}

std::optional<Excerpt> cell_secret(Excerpt cell, Clues clues, bool is_first) {
  const Cursor begin = cell.begin.stopping_at(cell.end);
  const bool chosen = clues.secrecy == Secrecy::password || clues.secrecy == Secrecy::number;
  // A drawn table's first column may hold names instead, of which `password` was only one.
  if (chosen && clues.place != Place::code && !is_first) {
    clues.place = Place::setting;
    return secret_at(begin, clues, Until::line_end);
  }
  const auto secret = secret_at(begin, clues, Until::line);
  const bool whole = secret && secret->end.past_quote() == cell.end &&
                     (clues.place == Place::code || !secret->text().contains(' '));
  return whole ? secret : std::nullopt;
}

Cursor find_columns(Search& search, const Rule& rule, const Label& label) {
  if (!search.has_read(rule, label.begin)) {
    search.mark_read(rule, {label.begin, read_table(search, rule, {label.begin, label.end})});
  }
  // The other rules still look at this name, and at those in the cells.
  return nothing_read;
}

}  // namespace jevcore::secrets
