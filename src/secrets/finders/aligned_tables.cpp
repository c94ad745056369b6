// Columns of secrets in a table that only spaces align, as a terminal or a PDF has it.

#include "secrets/finders/finders.hpp"
#include "secrets/finders/tables.hpp"
#include "secrets/text/words.hpp"

namespace jevcore::secrets {
namespace {

/// How far a wider cell may begin before the one above it, where they are centred.
constexpr std::size_t most_overhang = 6;

/// The cells of a line, which two spaces or more part.
struct AlignedRow : TableRow {
  /// Where each cell stands, in characters.
  std::vector<Stretch> spans;

  explicit AlignedRow(Cursor line) {
    const auto ends_row = [this] { return end.at_end() || end.at_one_of("\r\n"); };
    std::size_t column = 0;
    for (end = line; !ends_row() && cells.size() < most_columns;) {
      const Cursor begin = end;
      const std::size_t first_column = column;
      do {
        column += continues_character(end.peek()) ? 0 : 1;
        ++end;
      } while (!begin.at(' ') && !ends_row() && !end.at("  "));
      if (!begin.at(' ')) {
        cells.push_back({begin, end.back_over(is_blank, end - begin)});
        spans.push_back({first_column, column});
      }
    }
  }
};

/// Declarations and help texts are aligned too, but have no title that says whose secrets they are.
Columns secret_columns_of_accounts(const AlignedRow& header) {
  static constexpr WordSet owners(
      "user username name login account email e-mail id host server service site system url "
      "network ssid database benutzer benutzername usuario usuário utilisateur identifiant utente "
      "gebruiker логин Логин Пользователь 用户 用户名 账号 ユーザー名 아이디");
  const auto names_owner = [](const Excerpt& title) {
    return owners.has(title.text().substr(title.text().rfind(' ') + 1));
  };
  return std::ranges::any_of(header.cells, names_owner) ? secret_columns(header) : Columns{};
}

/// What stands below `title` in a row with gaps. `above` is that column's cell in an earlier row.
std::optional<Excerpt> cell_below(const AlignedRow& row, Stretch title, Stretch above) {
  for (std::size_t index = 0; index < row.cells.size(); ++index) {
    const Excerpt cell = row.cells[index];
    const auto [begin, end] = row.spans[index];
    if (end <= std::min(title.begin, above.begin) ||
        begin >= std::max(title.end, above.begin + 1)) {
      continue;
    }
    if (begin + most_overhang >= std::min(title.begin, above.begin) &&
        (begin > 0 || title.begin == 0)) {
      return cell;
    }
    // A full cell is only one space from the next. More words are a sentence.
    if (const auto spaces = std::ranges::count(cell.text(), ' '); spaces == 1 || spaces == 2) {
      return Excerpt{cell.end.back_over([](char c) { return c != ' '; }), cell.end};
    }
  }
  return std::nullopt;
}

/// Whether `row` begins another table, or this one's next page. A password may be `secret`.
bool is_next_header(const AlignedRow& row, const Columns& columns) {
  const Columns next = secret_columns_of_accounts(row);
  const auto is_secret = [](const Clues& column) { return column.secrecy != Secrecy::none; };
  return !next.empty() && (std::ranges::equal(next, columns, {}, &Clues::name, &Clues::name) ||
                           !std::ranges::equal(next, columns, {}, is_secret, is_secret));
}

/// Reads the table, if the line at `top` is its header, and returns its end.
Cursor read_aligned_table(Search& search, const Rule& rule, Cursor top) {
  // A page's footer and the next one's header may stand between two rows.
  constexpr int most_strays = 4;
  const AlignedRow header(top.stopping_at(top + longest_header));
  const Columns columns = secret_columns_of_accounts(header);
  Cursor end = top + (header.end - top);
  std::vector<Stretch> above = header.spans;
  // Each page is aligned anew, so until a row without gaps only the order of cells counts.
  bool is_new_page = false;
  int strays = 0;
  for (Cursor at = end; !columns.empty() && strays <= most_strays && at.at_one_of("\r\n");) {
    const AlignedRow row(at.past(is_space).back_over_line());
    if (row.cells.empty() || is_next_header(row, columns)) {
      break;
    }
    const bool whole = row.cells.size() == columns.size();
    // The further lines of a wrapped cell are indented.
    bool belongs = row.cells.size() > 1 || row.spans.front().begin >= above[1].begin;
    for (std::size_t index = 0; index < columns.size(); ++index) {
      if (columns[index].secrecy == Secrecy::none) {
        continue;
      }
      const bool by_order =
          whole || (is_new_page && row.cells.size() > std::max<std::size_t>(index, 1));
      if (const auto cell =
              by_order ? row.cells[index] : cell_below(row, header.spans[index], above[index]);
          cell && (index > 0 || belongs)) {
        search.add(
            rule,
            cell_secret(*cell, {columns[index].name, columns[index].secrecy, Place::prose}, false));
        belongs = true;
      }
    }
    above = whole ? row.spans : above;
    is_new_page = !whole && (is_new_page || row.cells.front().begin.at('\f'));
    strays = belongs ? 0 : strays + 1;
    at = row.end;
    end = belongs ? at : end;
  }
  return end;
}

}  // namespace

Cursor find_aligned_columns(Search& search, const Rule& rule, const Label& label) {
  const bool is_cell = label.end.at("  ") || label.end.at_one_of("\r\n");
  if (is_cell && !search.has_read(rule, label.begin) &&
      label.end.first_ahead("\n", longest_header)) {
    search.mark_read(rule,
                     {label.begin, read_aligned_table(search, rule, label.begin.line_start())});
  }
  // The other rules still look at this name, and at those in the cells.
  return nothing_read;
}

}  // namespace jevcore::secrets
