#include "input/document.hpp"

#include "input/csv_rows.hpp"
#include "input/left_out.hpp"
#include "input/pdf.hpp"
#include "input/prose.hpp"
#include "input/workbook.hpp"
#include "io/file_access.hpp"
#include "io/text_file.hpp"
#include "secrets/scanner.hpp"

#include <algorithm>
#include <utility>

namespace jevcore::input {
namespace {

Result<DocumentText> read_sheets(const Conversion& conversion, std::size_t most_bytes) {
  DocumentText document;
  const io::OutputSink append_text = appending_to(document.text, most_bytes);
  JEV_CHECK(read_workbook(conversion, [&](const WorkbookRow& row) {
    const std::string title = row.is_first ? fmt::format("\n# {}\n", row.sheet) : "";
    return append_text(title + csv_line(row.cells, ','));
  }));
  return document;
}

bool has_secret_column(std::string_view text) {
  const auto hits = secrets::scan(text);
  return hits && std::ranges::count(*hits, secrets::column_rule, &secrets::Hit::rule) > 0;
}

std::string without_tables(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size()) + 1);
    text.remove_prefix(line.size());
    kept += trim(line).starts_with('|') || trim(line).starts_with("+-") ? "" : line;
  }
  return kept;
}

Result<DocumentText> convert(const Conversion& conversion, std::size_t most_bytes, Markup markup) {
  const Converter::Kind kind = conversion.converter().kind;
  if (kind == Converter::Kind::pdf) {
    return read_pdf(conversion, most_bytes);
  }
  // Markdown is read for its sentences, and a page's header or number is none.
  const auto margins = markup == Markup::plain ? PageMargins::included : PageMargins::left_out;
  JEV_TRY(document, kind == Converter::Kind::prose
                        ? read_prose(conversion, most_bytes, markup, margins)
                        : read_sheets(conversion, most_bytes));
  // A workbook's paragraphs are those of its text boxes, which no cell can stand for.
  const auto converted = kind == Converter::Kind::prose ? document.text : std::string_view();
  auto rest = text_left_out(conversion, converted, margins);
  // pandoc's copy of such a table may lack the header, without which its secrets would be sent.
  if (rest && kind == Converter::Kind::prose && has_secret_column(*rest)) {
    document.text = without_tables(document.text);
    rest = text_left_out(conversion, document.text, margins);
  }
  if (rest) {
    JEV_CHECK(appending_to(document.text, most_bytes)(*rest));
  } else {
    document.gap = rest.error().message;
  }
  return std::move(document);
}

/// Such as "page 2", or "pages 2, 5".
std::string name_pages(const std::vector<std::size_t>& pages) {
  return shorten(fmt::format("page{} {}", pages.size() > 1 ? "s" : "", fmt::join(pages, ", ")), 80);
}

std::unexpected<Error> gap_failure(const DocumentText& document) {
  return document.unread_pages.empty() ? fail("{}", document.gap)
                                       : fail("{}: {}; add text with an OCR program", document.gap,
                                              name_pages(document.unread_pages));
}

}  // namespace

void DocumentText::note_gap(std::string_view path, io::Skipped& skipped) const {
  if (!gap.empty()) {
    skipped.add(gap, unread_pages.empty() ? fmt::format("part of {}", path)
                                          : fmt::format("{} {}", path, name_pages(unread_pages)));
  }
}

Result<DocumentText> read_document(const Converter& converter, const io::File& file,
                                   std::size_t most_bytes, const std::atomic<bool>& stop,
                                   Markup markup) {
  JEV_TRY(conversion, Conversion::begin(converter, file, stop));
  JEV_TRY(document, convert(conversion, most_bytes, markup));
  document.text = to_valid_utf8(document.text);
  std::erase(document.text, '\0');
  normalise_line_ends(document.text);
  // pandoc leaves a pair of brackets where a picture was.
  if (document.text.find_first_not_of(" \t\n\f[]") == std::string::npos) {
    return document.gap.empty() ? fail("it holds no text") : gap_failure(document);
  }
  return std::move(document);
}

Result<std::string> read_whole_text(const io::File& file, std::string_view name,
                                    std::size_t most_bytes, std::string_view encoding,
                                    const std::atomic<bool>& stop, Markup markup) {
  const Converter* converter = converter_for(name);
  if (converter == nullptr) {
    return io::read_text(file, most_bytes, encoding);
  }
  JEV_TRY(document, read_document(*converter, file, most_bytes, stop, markup));
  if (!document.gap.empty()) {
    return gap_failure(document);
  }
  std::erase(document.text, page_break.front());
  return std::move(document.text);
}

Result<std::optional<std::string>> read_found_document(const io::Path& canonical,
                                                       const std::string& shown, bool is_named,
                                                       io::Skipped& skipped,
                                                       const std::atomic<bool>& stop) {
  const auto file = io::File::open_regular(canonical);
  auto document = file ? read_document(*converter_for(shown), *file, io::max_file_bytes, stop)
                       : std::unexpected(file.error());
  if (document) {
    document->note_gap(shown, skipped);
    return std::move(document->text);
  }
  const std::string& reason = document.error().message;
  if (is_named || stop) {
    return fail("cannot read {}: {}", shown, reason);
  }
  skipped.add(reason.substr(0, reason.find(": ")), shown);
  return std::nullopt;
}

std::vector<std::size_t> page_starts(std::string_view path, std::string_view text) {
  const Converter* converter = converter_for(path);
  if (converter == nullptr || converter->kind != Converter::Kind::pdf) {
    return {};
  }
  std::vector<std::size_t> starts{1};
  std::size_t line = 1;
  for (const char byte : text) {
    line += byte == '\n' ? 1 : 0;
    if (byte == page_break.front()) {
      starts.push_back(line + 1);
    }
  }
  return starts;
}

std::optional<std::size_t> page_of(const std::vector<std::size_t>& starts, std::size_t line) {
  const std::size_t page = std::ranges::upper_bound(starts, line) - starts.begin();
  return page == 0 ? std::nullopt : std::optional(page);
}

}  // namespace jevcore::input
