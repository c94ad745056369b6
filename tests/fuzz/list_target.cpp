// The input is a list file: a table, JSON or lines.

#include "base/text.hpp"
#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "input/csv_rows.hpp"
#include "input/list_parser.hpp"
#include "input/list_source.hpp"

#include <algorithm>
#include <cstdint>

namespace jevcore::fuzz {
namespace {

struct ParsedList {
  std::vector<input::Item> items;
  std::optional<input::Table> table;
  std::string error;
};

ParsedList parse_in_chunks(std::string_view bytes, const input::ListOptions& options,
                           std::size_t longest) {
  ParsedList list;
  const auto parser = input::ListParser::create({.options = options}, [&](input::Item item) {
                        list.items.push_back(std::move(item));
                        return Result<void>();
                      }).value();
  Result<void> fed;
  for (const std::string_view chunk : cut_into_chunks(bytes, longest)) {
    fed = fed ? parser->feed(std::string(chunk), false) : fed;
  }
  fed = fed ? parser->feed("", true) : fed;
  list.error = fed ? "" : fed.error().message;
  if (const input::Table* table = parser->table()) {
    list.table = *table;
  }
  return list;
}

/// What is left of text without the bytes that a table's own syntax may use up.
std::string substance_of(std::string_view text) {
  std::string substance(text);
  std::erase_if(substance, [](char c) { return std::string_view("\",;|\t \r\n").contains(c); });
  return substance;
}

void require_nothing_lost(std::string_view bytes, const input::Table& table,
                          const std::vector<input::Item>& items) {
  std::string read;
  for (const input::Table::Title& title : table.titles) {
    read += input::csv_line(title.cells, ',');
  }
  read += input::csv_line(table.header, ',');
  for (const input::Item& item : items) {
    read += input::csv_line(item.origin.cells, ',');
  }
  require(substance_of(read) == substance_of(bytes), "every cell is read, once and in order");
}

void require_round_trip(const std::vector<std::string>& cells, char separator) {
  const std::string text = input::csv_line(std::vector<std::string>(cells.size(), "a"), separator) +
                           input::csv_line(cells, separator);
  const auto again = input::parse_items(fmt::format("sep={}\n{}", separator, text), "a.csv",
                                        {.header_row = 2, .keeps_whole = true}, 1);
  if (!again && again.error().message.contains("look like rows of their own")) {
    return;
  }
  require(again && again->size() == 1 && again->front().origin.cells == cells,
          "a row survives writing and reading");
}

void check_table(std::string_view bytes, const char* format) {
  const input::ListOptions options{.format = format, .keeps_whole = true};
  const ParsedList whole = parse_in_chunks(bytes, options, longest_expansion);
  const ParsedList pieces = parse_in_chunks(bytes, options, 7);
  require(whole.error.empty() == pieces.error.empty(), "chunks do not change what is refused");
  if (!whole.error.empty() || !whole.table) {
    return;
  }
  const auto is_same = [](const input::Item& first, const input::Item& second) {
    return first.value == second.value && first.origin.line == second.origin.line;
  };
  require(std::ranges::equal(whole.items, pieces.items, is_same), "chunks do not change the rows");
  // Text that a BOM puts in another encoding has other bytes once it is read.
  if (is_utf8(bytes) && !ascii_lower(bytes).contains("sep=") && !bytes.contains(byte_order_mark)) {
    require_nothing_lost(bytes, *whole.table, whole.items);
  }
  if (!whole.items.empty() && whole.items.back().error.empty()) {
    const input::Item& last = whole.items.back();
    require(parse_json(dump(last.value)).has_value(), "no two columns have one name");
    require_round_trip(last.origin.cells, ',');
    require_round_trip(last.origin.cells, '\t');
  }
}

void check_items(std::string_view bytes, std::string_view name, const input::ListOptions& options) {
  const auto items = input::parse_items(bytes, name, options, SIZE_MAX);
  if (!items) {
    require(is_utf8(items.error().message) &&
                printable(items.error().message).size() == items.error().message.size(),
            "an error cannot steer a terminal");
    return;
  }
  std::size_t line = 1;
  for (const input::Item& item : *items) {
    if (item.is_empty()) {
      continue;
    }
    require(item.value.is_structured() || (item.value.is_string() && is_utf8(text_of(item.value))),
            "an item is an object, an array or UTF-8 text");
    require(item.origin.line >= line, "items come in the order of their lines");
    require(
        options.columns.empty() ||
            std::ranges::all_of(members_of(item.value),
                                [](const auto& held) { return trim(held.first).starts_with('a'); }),
        "only the chosen columns are judged");
    line = item.origin.line;
  }
}

}  // namespace

void fuzz_list(std::string_view input) {
  check_table(input, "csv");
  check_table(input, "tsv");
  check_items(input, "list", {});
  check_items(input, "list", {.columns = {"a"}});
  check_items(input, "a.json", {});
  check_items(input, "list", {.encoding = "utf-16le"});
}

}  // namespace jevcore::fuzz
