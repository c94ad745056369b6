#include "input/list_parser.hpp"

#include "input/array_reader.hpp"
#include "input/line_reader.hpp"
#include "input/table_reader.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::input {

Result<std::unique_ptr<ListParser>> ListParser::create(Setup setup, ItemSink sink) {
  if (setup.format == ListFormat::unknown) {
    JEV_TRY(named, named_format(setup.options.format, setup.file_name));
    setup.format = named;
  }
  JEV_TRY(decoder, TextDecoder::create(setup.options.encoding));
  ColumnSelector selector(setup.options, setup.is_pipe);
  return std::make_unique<ListParser>(std::move(setup), std::move(decoder), std::move(selector),
                                      std::move(sink));
}

ListParser::ListParser(Setup setup, TextDecoder decoder, ColumnSelector selector, ItemSink sink)
    : setup_(std::move(setup)),
      decoder_(std::move(decoder)),
      selector_(std::move(selector)),
      sink_(std::move(sink)) {
  if (setup_.format != ListFormat::unknown && setup_.format != ListFormat::json) {
    start_reader();
  }
}

Result<void> ListParser::feed(std::string bytes, bool is_last) {
  if (constexpr std::size_t enough = 4; first_bytes_.size() < enough) {
    first_bytes_ += bytes.substr(0, enough);
    JEV_CHECK(refuse_workbook(first_bytes_));
  }
  // The entries before a byte that is not text are still good.
  Result<void> decoded = decoder_.decode(bytes, is_last);
  JEV_CHECK(feed_text(bytes, is_last && decoded));
  return is_last && decoded ? selector_.finish() : decoded;
}

Result<void> ListParser::feed_text(std::string_view text, bool is_last) {
  if (reader_ && table_reader_ == nullptr && setup_.options.header_row) {
    return fail("only CSV and TSV have a header row, and it is neither");
  }
  if (reader_) {
    return reader_->feed(text, is_last);
  }
  start_ += text;
  drop_leading_blank_lines();
  const bool is_final = is_last || start_.size() > mebibyte;
  if (!is_final && text.find_first_of("\r\n") == std::string_view::npos) {
    return {};
  }
  JEV_TRY(found, format_of_content(setup_.format, {.text = start_,
                                                   .first_line = first_line_,
                                                   .is_final = is_final,
                                                   .has_columns = setup_.options.names_columns() ||
                                                                  setup_.options.header_row}));
  if (!found) {
    return {};
  }
  setup_.format = *found;
  start_reader();
  return feed_text(std::exchange(start_, {}), is_last);
}

void ListParser::drop_leading_blank_lines() {
  const auto blank = std::string_view(start_).substr(0, start_.find_first_not_of(" \t\r\n"));
  first_line_ += std::ranges::count(blank, '\n');
  start_.erase(0, blank.rfind('\n') + 1);
}

void ListParser::start_reader() {
  ItemSink select = [this](Item item) {
    selector_.select(item);
    return sink_(std::move(item));
  };
  if (setup_.format == ListFormat::json_array) {
    reader_ = std::make_unique<ArrayReader>(first_line_, std::move(select));
  } else if (setup_.format == ListFormat::csv || setup_.format == ListFormat::tsv ||
             setup_.format == ListFormat::sheet) {
    auto reader = std::make_unique<TableReader>(
        TableReader::Setup{
            .is_tsv = setup_.format == ListFormat::tsv,
            .is_sheet = setup_.format == ListFormat::sheet,
            .is_pipe = setup_.is_pipe,
            .first_line = first_line_,
            .header_line = setup_.options.header_row,
            .on_header = [this](const Table& table) { return selector_.take_header(table); }},
        std::move(select));
    table_reader_ = reader.get();
    reader_ = std::move(reader);
  } else {
    const bool refuses_wrapper = !names_json_lines(setup_.options.format, setup_.file_name);
    auto reader = std::make_unique<LineReader>(setup_.format, refuses_wrapper, first_line_,
                                               std::move(select));
    line_reader_ = reader.get();
    reader_ = std::move(reader);
  }
}

ListFormat ListParser::format() const {
  return line_reader_ != nullptr ? line_reader_->format() : setup_.format;
}

const Table* ListParser::table() const {
  return table_reader_ != nullptr ? table_reader_->table() : nullptr;
}

}  // namespace jevcore::input
