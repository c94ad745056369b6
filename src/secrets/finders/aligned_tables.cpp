// Columns of secrets in a table that only spaces align, as a terminal or a PDF has it.

#include "secrets/decision/vocabulary.hpp"
#include "secrets/finders/finders.hpp"
#include "secrets/finders/tables.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// Whether a cell ends at `at`. Narrow columns leave only one space in "Password Username".
bool ends_cell(Cursor at) {
  return at.at_end() || at.at_one_of("\r\n") || at.at("  ") ||
         (at.at(' ') && ends_in(at.behind(longest_keyword), "password") &&
          owner_titles.has((at + 1).run(is_name, longest_keyword)));
}

/// The cells of a line, which two spaces or more part.
struct AlignedRow : TableRow {
  /// Where each cell stands, in characters.
  std::vector<Stretch> spans;

  explicit AlignedRow(Cursor line) {
    std::size_t column = 0;
    for (end = line; !end.at_end() && !end.at_one_of("\r\n") && cells.size() < most_columns;) {
      const Cursor begin = end;
      const std::size_t first_column = column;
      do {
        column += continues_character(end.peek()) ? 0 : 1;
        ++end;
      } while (!begin.at(' ') && !ends_cell(end));
      if (!begin.at(' ')) {
        cells.push_back({begin, end.back_over(is_blank, end - begin)});
        spans.push_back({first_column, column});
      }
    }
  }
};

/// Declarations and help texts are aligned too, but have no owner among their titles.
Columns secret_columns_of_accounts(const AlignedRow& header) {
  // Justified prose has two spaces between many of its words.
  const auto is_prose = [](const Excerpt& title) {
    return std::ranges::count(title.text(), ' ') > 3 || title.begin.at('/') ||
           (is_lower(title.begin.peek()) && grammar_words.has(title.text()));
  };
  return names_owner(header) && std::ranges::none_of(header.cells, is_prose)
             ? secret_columns(header)
             : Columns{};
}

/// Whether no other title is nearer to `cell` than that of `column`.
bool is_below(Stretch cell, const std::vector<Stretch>& titles, std::size_t column) {
  const auto distance = [cell](Stretch title) {
    return std::max(title.begin + 1, cell.end) - cell.end + std::max(cell.begin + 1, title.end) -
           title.end;
  };
  return std::ranges::none_of(
      titles, [&](Stretch other) { return distance(other) < distance(titles[column]); });
}

/// Whether `row` begins another table, or this one's next page. A password may be `secret`.
bool is_next_header(const AlignedRow& row, const Columns& columns) {
  const Columns next = secret_columns_of_accounts(row);
  const auto is_secret = [](const Clues& column) { return column.secrecy != Secrecy::none; };
  return !next.empty() && (std::ranges::equal(next, columns, {}, &Clues::name, &Clues::name) ||
                           !std::ranges::equal(next, columns, {}, is_secret, is_secret));
}

/// Adds the secrets of `row`, and says whether it is one of the table's. `above` is the last row
/// without gaps, since each page of a PDF is aligned anew.
bool add_row(Search& search, const Rule& rule, const AlignedRow& row, const AlignedRow& header,
             const std::vector<Stretch>& above, const Columns& columns) {
  constexpr int most_spaces = 5;
  // A wrapped cell's further lines are indented, and a full cell is only one space from the next.
  const Stretch first = row.spans.front();
  const auto spaces = std::ranges::count(row.cells.front().text(), ' ');
  bool belongs = row.cells.size() > 1 || first.begin > header.spans.front().end ||
                 (first.end > header.spans[1].begin && (spaces == 1 || spaces == 2));
  for (std::size_t column = 0; belongs && column < columns.size(); ++column) {
    const Clues clues{columns[column].name, columns[column].secrecy, Place::prose};
    for (std::size_t cell = 0; clues.secrecy != Secrecy::none && cell < row.cells.size(); ++cell) {
      // Gaps mislead a count of the cells, and wide characters their places, so any will do.
      if ((cell != column || row.cells.size() != columns.size()) &&
          !is_below(row.spans[cell], header.spans, column) &&
          !is_below(row.spans[cell], above, column)) {
        continue;
      }
      if (std::ranges::count(row.cells[cell].text(), ' ') > most_spaces && row.cells.size() <= 2) {
        belongs = false;  // A page of prose, perhaps in two columns.
      } else {
        search.add(rule, cell_secret(row.cells[cell], clues, false));
      }
    }
  }
  return belongs && row.cells.size() <= columns.size() + 1;
}

/// Reads the table, if the line at `top` is its header, and returns its end.
Cursor read_aligned_table(Search& search, const Rule& rule, Cursor top) {
  // A page's footer and the next one's header may stand between two rows.
  constexpr int most_strays = 4;
  const AlignedRow header(top.stopping_at(top + longest_header));
  const Columns columns = secret_columns_of_accounts(header);
  Cursor end = top + (header.end - top);
  std::vector<Stretch> above = header.spans;
  int strays = 0;
  for (Cursor at = end; !columns.empty() && strays <= most_strays && at.at_one_of("\r\n");) {
    const AlignedRow row(at.past(is_space).back_over_line());
    if (row.cells.empty() || is_next_header(row, columns)) {
      break;
    }
    strays = add_row(search, rule, row, header, above, columns) ? 0 : strays + 1;
    above = row.cells.size() == columns.size() ? row.spans : above;
    at = row.end;
    end = strays == 0 ? at : end;
  }
  return end;
}

}  // namespace

Cursor find_aligned_columns(Search& search, const Rule& rule, const Label& label) {
  if (ends_cell(label.end) && !search.has_read(rule, label.begin) &&
      label.end.first_ahead("\n", longest_header)) {
    const Cursor top = label.begin.back_over([](char c) { return c != '\n'; }, longest_header);
    search.mark_read(rule, {label.begin, read_aligned_table(search, rule, top)});
  }
  // The other rules still look at this name, and at those in the cells.
  return nothing_read;
}

}  // namespace jevcore::secrets
