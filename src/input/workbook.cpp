#include "input/workbook.hpp"

#include "input/csv_rows.hpp"
#include "input/line_splitter.hpp"
#include "input/table_layout.hpp"

#include <algorithm>
#include <charconv>
#include <chrono>
#include <utility>

namespace jevcore::input {
namespace {

// XML cannot hold these characters, so no cell passes for a sheet's name or a date.
constexpr char sheet_mark = '\x1D';
constexpr char date_mark = '\x1F';

/// Python runs this before xlsx2csv, which would otherwise misread some cells without a word.
constexpr std::string_view xlsx2csv_corrections = R"py(import re
from xml.dom import minidom
from xml.parsers import expat
create, parse = expat.ParserCreate, minidom.parseString

# Of text that is stored in its cell, it keeps only the first run or the last buffer.
class Joining:
    def __getattr__(self, method):
        parser, within, runs = create(), [], []
        def start(name, attributes):
            if within or name.rpartition(":")[2] == "is":
                within.append(name.rpartition(":")[2])
            if len(within) < 2:
                self.StartElementHandler(name, attributes)
        def text(data):
            if not within:
                self.CharacterDataHandler(data)
            elif within[-1] == "t" and "rPh" not in within:
                runs.append(data)
        def end(name):
            if within and within.pop() == "is":
                self.CharacterDataHandler("".join(runs))
                runs.clear()
            if not within:
                self.EndElementHandler(name)
        parser.StartElementHandler, parser.EndElementHandler = start, end
        parser.CharacterDataHandler = text
        parser.buffer_text, parser.buffer_size = True, 1 << 22
        return getattr(parser, method)

def plain(*arguments):
    document = parse(*arguments)
    # It takes any format with a D or an S for a date, even 0 "USD".
    for node in document.getElementsByTagNameNS("*", "numFmt"):
        code = re.sub(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^]]*\]', "", node.getAttribute("formatCode"))
        node.setAttribute("formatCode", code if code and "[" not in code else "General")
    # It drops the whole days of a duration, such as [h]:mm:ss.
    for node in document.getElementsByTagNameNS("*", "xf"):
        if node.getAttribute("numFmtId") == "46":
            node.setAttribute("numFmtId", "0")
    # It takes "0" for true, which moves each date by four years.
    for node in document.getElementsByTagNameNS("*", "workbookPr"):
        if node.getAttribute("date1904") == "0":
            node.setAttribute("date1904", "false")
    return document

expat.ParserCreate = lambda *given, **named: create(*given, **named) if given or named else Joining()
minidom.parseString = plain
)py";

/// From "YEAR MONTH DAY HOUR MINUTE SECOND MICROSECOND". A workbook stores a fraction of a day, so
/// that half past nine may come as 9:29:59.999997.
std::string iso_date(std::string_view fields) {
  namespace chrono = std::chrono;
  const std::vector<std::string_view> words = split(fields, " ");
  const auto number = [&](std::size_t i) {
    return i < words.size() ? static_cast<int>(parse_whole_number(words[i]).value_or(0)) : 0;
  };
  const auto time = chrono::sys_days(chrono::year(number(0)) / number(1) / number(2)) +
                    chrono::hours(number(3)) + chrono::minutes(number(4)) +
                    chrono::seconds(number(5) + number(6) / 500'000);
  const auto midnight = chrono::floor<chrono::days>(time);
  const chrono::year_month_day day(midnight);
  const std::string date =
      fmt::format("{:04}-{:02}-{:02}", int{day.year()}, unsigned{day.month()}, unsigned{day.day()});
  const chrono::hh_mm_ss clock(time - midnight);
  return time == midnight ? date
                          : fmt::format("{}T{:02}:{:02}:{:02}", date, clock.hours().count(),
                                        clock.minutes().count(), clock.seconds().count());
}

/// Excel stores a carriage return as `_x000D_`, and that text itself as `_x005F_x000D_`.
std::string without_escapes(std::string text) {
  constexpr std::size_t size = 7;
  for (auto at = text.find("_x00"); at != std::string::npos && at + size <= text.size();
       at = text.find("_x00", at + 1)) {
    int code = 0;
    const char* end = std::from_chars(&text[at + 4], &text[at + 6], code, 16).ptr;
    if (end == &text[at + 6] && *end == '_' && (code == '_' || (code > 0 && code < sheet_mark))) {
      text.replace(at, size, 1, static_cast<char>(code));
    }
  }
  return text;
}

std::string cell_text(std::string cell) {
  if (cell.starts_with(date_mark)) {
    return iso_date(std::string_view(cell).substr(1));
  }
  // Excel stores 19.99 as 19.989999999999998, which is the same number.
  const auto number = cell.size() > 17 && cell.contains('.') ? parse_decimal(cell) : std::nullopt;
  if (number && fmt::format("{:.17g}", *number) == cell) {
    return fmt::format("{}", *number);
  }
  return with_line_feeds(without_escapes(std::move(cell)));
}

}  // namespace

Result<std::vector<std::string>> read_workbook(
    const Conversion& conversion, const std::function<Result<void>(const WorkbookRow&)>& take) {
  std::vector<std::string> filled;
  std::string sheet;
  WorkbookRow next;
  CsvRows rows(',');
  const auto take_line = [&](std::string_view line, std::size_t number) -> Result<void> {
    if (line.starts_with(sheet_mark)) {
      // The mark, the sheet's number, " - " and its name.
      sheet = without_line_end(line.substr(std::min(line.find(" - ") + 3, line.size())));
      next = {.sheet = sheet, .is_first = true};
      return {};
    }
    JEV_TRY(row, rows.take_line(line, number));
    if (!row || row->is_empty()) {
      next.empty_above += row ? 1 : 0;
      return {};
    }
    for (std::string& cell : row->cells) {
      next.cells.push_back(cell_text(std::move(cell)));
    }
    if (next.is_first) {
      filled.push_back(sheet);
    }
    return take(std::exchange(next, {.sheet = sheet}));
  };
  LineSplitter lines(LineSplitter::Ends::any, 1);
  JEV_CHECK(conversion.add_file("sitecustomize.py", xlsx2csv_corrections));
  JEV_CHECK(conversion.run(
      {"xlsx2csv", io::to_text(conversion.copy()), "--all", "--timeformat=%H:%M:%S",
       fmt::format("--sheetdelimiter=x{}", int{sheet_mark}),
       fmt::format("--dateformat={}%Y %m %d %H %M %S %f", date_mark), "--ignore-formats", "float"},
      [&](std::string_view bytes) { return lines.feed(bytes, false, take_line); }));
  JEV_CHECK(lines.feed({}, true, take_line));
  JEV_CHECK(rows.finish());
  return filled;
}

Result<void> write_sheet(const Conversion& conversion, const std::optional<std::string>& name,
                         const io::OutputSink& sink) {
  JEV_TRY(filled, read_workbook(conversion, [&](const WorkbookRow& row) {
            if (name && row.sheet != *name) {
              return Result<void>();
            }
            std::vector<std::string> cells = row.cells;
            for (std::string& cell : cells) {
              std::ranges::replace(cell, '\n', cell_line_break);
            }
            return sink(std::string(row.empty_above, '\n') + csv_line(cells, ','));
          }));
  if (filled.empty()) {
    return fail("it holds no text");
  }
  const std::string names =
      printable(shorten(fmt::format(R"("{}")", fmt::join(filled, R"(", ")")), 2000));
  if (name && std::ranges::count(filled, *name) == 0) {
    return fail("no sheet of that name holds anything; it has {}", names);
  }
  if (!name && filled.size() > 1) {
    return fail("it has the sheets {}; choose one with --sheet NAME (sheet in a tool call)", names);
  }
  return {};
}

}  // namespace jevcore::input
