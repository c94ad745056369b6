#include "input/prose.hpp"

#include "io/text_file.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <utility>

namespace jevcore::input {
namespace {

/// pandoc takes these paragraphs out of the body, and its own templates drop some of them.
constexpr std::string_view pandoc_template =
    "$if(title)$# $title$\n\n$endif$$if(subtitle)$# $subtitle$\n\n$endif$"
    "$for(author)$# $author$\n\n$endfor$$if(abstract)$$abstract$\n\n$endif$$body$\n";

/// Bars between cells let redaction see which column holds passwords.
constexpr std::string_view plain_with_bars = "plain-simple_tables-multiline_tables+pipe_tables";

/// How an RTF group begins, and how it must for pandoc to do right by it. `\x` means nothing.
using Rewrite = std::pair<std::string_view, std::string_view>;

/// pandoc skips fields, shapes, and the footnotes that LibreOffice marks as optional. The first
/// row that fits applies.
constexpr auto body_rewrites = std::to_array<Rewrite>({
    {R"({\*\footnote)", R"({\footnote)"},
    {R"({\field)", R"({\x)"},
    {R"({\fldrslt)", R"({\x)"},
    {R"({\*\shpinst)", R"({\x)"},
    {R"({\shptxt)", R"({\par)"},
    // A shape's copy for old readers, and its settings.
    {R"({\shprslt)", R"({\*\x)"},
    {R"({\sp{)", R"({\*\x{)"},
    {R"({\shp)", R"({\x)"},
});
constexpr auto margin_rewrites =
    std::to_array<Rewrite>({{R"({\header)", R"({\x)"}, {R"({\footer)", R"({\x)"}});

std::string rewritten(std::string_view rtf, std::span<const Rewrite> rewrites) {
  std::string result;
  for (auto at = rtf.find('{'); at != std::string_view::npos; at = rtf.find('{')) {
    result += rtf.substr(0, at);
    rtf.remove_prefix(at);
    const auto fitting = std::ranges::find_if(
        rewrites, [&](const Rewrite& one) { return rtf.starts_with(one.first); });
    const auto [from, to] = fitting == rewrites.end() ? Rewrite{"{", "{"} : *fitting;
    result += to;
    rtf.remove_prefix(from.size());
  }
  return result += rtf;
}

/// Replaces the copy. Gives why pandoc will still not read all of it, if it will not.
Result<std::string> expose_rtf_text(const Conversion& conversion, PageMargins margins) {
  JEV_TRY(file, io::File::open(conversion.copy()));
  JEV_TRY(bytes, io::read_bytes(file, max_document_bytes));
  bytes = rewritten(bytes, body_rewrites);
  if (margins == PageMargins::included) {
    bytes = rewritten(bytes, margin_rewrites);
  }
  JEV_CHECK(conversion.add_file(io::to_text(conversion.copy().filename()), bytes));
  return bytes.contains(R"(\nestcell)")
             ? "pandoc drops cells from its nested tables; save it as .docx"
             : "";
}

}  // namespace

Result<DocumentText> read_prose(const Conversion& conversion, std::size_t most_bytes, Markup markup,
                                PageMargins margins) {
  const std::string_view format = conversion.converter().extension;
  DocumentText document;
  if (format == "rtf") {
    JEV_TRY(gap, expose_rtf_text(conversion, margins));
    document.gap = std::move(gap);
  }
  JEV_TRY(layout, conversion.add_file("template.txt", pandoc_template));
  JEV_CHECK(conversion.run(
      {"pandoc", "+RTS", "-M2g", "-RTS", "--sandbox", fmt::format("--from={}", format),
       fmt::format("--to={}", markup == Markup::plain ? plain_with_bars : "gfm"), "--wrap=none",
       "--track-changes=accept", "--template=" + layout, io::to_text(conversion.copy())},
      appending_to(document.text, most_bytes)));
  return document;
}

}  // namespace jevcore::input
