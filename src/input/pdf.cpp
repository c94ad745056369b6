#include "input/pdf.hpp"

#include "secrets/decision/secrecy.hpp"
#include "secrets/scanner.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <span>

namespace jevcore::input {
namespace {

/// pdftotext ends each page with a form feed.
std::vector<std::string_view> pages_of(std::string_view text) {
  std::vector<std::string_view> pages;
  while (!text.empty()) {
    pages.push_back(text.substr(0, text.find('\f')));
    text.remove_prefix(std::min(pages.back().size() + 1, text.size()));
  }
  return pages;
}

std::string joined(std::span<const std::string_view> pages) {
  std::string text;
  for (const std::string_view& page : pages) {
    // The spaces before the first line's words align them.
    const std::string_view words = trim(page);
    const std::size_t begin = words.empty() ? 0 : words.data() - page.data();
    const std::size_t indent = begin - (page.substr(0, begin).rfind('\n') + 1);
    text += fmt::format("{}{:{}}{}\n", &page == pages.data() ? "" : page_break, "", indent, words);
  }
  return text;
}

/// Whether a short line holds a secret's name, as a column's title does in reading order.
bool has_secret_title(std::string_view page) {
  constexpr std::size_t longest_titles = 48;
  const auto names_secret = [](std::string_view name) {
    return secrets::field_secrecy(name) > secrets::Secrecy::possible;
  };
  return std::ranges::any_of(split(page, "\r\n"), [&](std::string_view line) {
    return line.size() <= longest_titles &&
           (names_secret(line) || std::ranges::any_of(split(line, " "), names_secret));
  });
}

/// Reading order takes a table apart, so that redaction cannot tell which cells are secrets. The
/// pages of such a table are taken as they are laid out.
void keep_secret_tables(std::vector<std::string_view>& pages,
                        std::span<const std::string_view> laid_out) {
  const std::string text = joined(laid_out);
  std::vector<secrets::Hit> cells = secrets::scan(text).value_or(std::vector<secrets::Hit>{});
  std::erase_if(cells, [](const secrets::Hit& hit) {
    return hit.rule != secrets::aligned_column_rule && hit.rule != secrets::directive_rule;
  });
  bool is_in_table = false;
  for (std::size_t page = 0, begin = 0; page < pages.size(); ++page) {
    const std::size_t end = text.find(page_break, begin + 1);
    const auto cell = std::ranges::lower_bound(cells, begin, {}, &secrets::Hit::begin);
    is_in_table =
        cell != cells.end() && cell->begin < end && (is_in_table || has_secret_title(pages[page]));
    pages[page] = is_in_table ? laid_out[page] : pages[page];
    begin = end;
  }
}

/// For each page, the square inches that pictures cover.
Result<std::map<std::size_t, double>> picture_areas(const Conversion& conversion) {
  std::string listing;
  JEV_CHECK(conversion.run({"pdfimages", "-list", io::to_text(conversion.copy())},
                           appending_to(listing, max_document_bytes)));
  std::map<std::size_t, double> areas;
  for (const std::string_view line : split(listing, "\r\n")) {
    // page num type width height ... x-ppi y-ppi size ratio
    const std::vector<std::string_view> words = split(line, " ");
    const auto number = [&](std::size_t i) { return parse_decimal(words[i]).value_or(0); };
    if (const std::size_t count = words.size(); count > 8 && !words[2].ends_with("mask")) {
      areas[parse_whole_number(words[0]).value_or(0)] +=
          number(3) * number(4) / std::max(number(count - 4) * number(count - 3), 0.25);
    }
  }
  return areas;
}

/// Whether the page is of one shade. Letters that were drawn as curves are in no picture.
Result<bool> is_blank_page(const Conversion& conversion, std::size_t page) {
  const std::string number = std::to_string(page);
  std::string image;
  JEV_CHECK(conversion.run({"pdftoppm", "-gray", "-scale-to", "400", "-f", number, "-l", number,
                            io::to_text(conversion.copy())},
                           appending_to(image, mebibyte)));
  constexpr std::string_view header_end = "\n255\n";
  const auto at = image.find(header_end);
  return at != std::string::npos &&
         image.find_first_not_of(image.back(), at + header_end.size()) == std::string::npos;
}

Result<std::vector<std::size_t>> scanned_pages(const Conversion& conversion,
                                               const std::vector<std::string_view>& pages) {
  // A scan may bear a stamp or a page number as text. A4 and Letter are about 95 square inches.
  constexpr std::size_t longest_stamp = 300;
  constexpr double least_scan_area = 40;
  JEV_TRY(areas, picture_areas(conversion));
  std::vector<std::size_t> scanned;
  for (std::size_t page = 1; page <= pages.size(); ++page) {
    const std::string_view text = trim(pages[page - 1]);
    bool is_scan = text.size() <= longest_stamp && areas[page] >= least_scan_area;
    if (!is_scan && text.empty()) {
      JEV_TRY(is_blank, is_blank_page(conversion, page));
      is_scan = !is_blank;
    }
    if (is_scan) {
      scanned.push_back(page);
    }
  }
  return scanned;
}

/// Of a file that was cut short, poppler may read an earlier revision without a word.
bool has_end_marker(const io::Path& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const auto size = std::clamp<std::streamoff>(file.tellg(), 0, 1024);
  std::string tail(static_cast<std::size_t>(size), '\0');
  file.seekg(-size, std::ios::end).read(tail.data(), size);
  const auto marker = tail.rfind("%%EOF");
  return marker != std::string::npos && tail.find(" obj", marker) == std::string::npos;
}

}  // namespace

Result<DocumentText> read_pdf(const Conversion& conversion, std::size_t most_bytes) {
  std::string text;
  const std::string file = io::to_text(conversion.copy());
  JEV_TRY(errors, conversion.run({"pdftotext", "-enc", "UTF-8", file, "-"},
                                 appending_to(text, most_bytes)));
  std::vector<std::string_view> pages = pages_of(text);
  std::string layout;
  if (std::ranges::any_of(pages, has_secret_title)) {
    JEV_CHECK(conversion.run({"pdftotext", "-layout", "-enc", "UTF-8", file, "-"},
                             appending_to(layout, max_document_bytes)));
    std::vector<std::string_view> laid_out = pages_of(layout);
    laid_out.resize(pages.size());
    keep_secret_tables(pages, laid_out);
  }
  DocumentText document;
  document.text = joined(pages);
  if (errors.contains("Error") || !has_end_marker(conversion.copy())) {
    document.gap = "it is damaged or cut short";
    return document;
  }
  JEV_TRY(scanned, scanned_pages(conversion, pages));
  document.gap = scanned.empty() ? "" : "a scan or a picture, with no text to read";
  document.unread_pages = std::move(scanned);
  return document;
}

}  // namespace jevcore::input
