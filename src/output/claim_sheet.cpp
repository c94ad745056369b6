#include "output/claim_sheet.hpp"

#include "base/text.hpp"
#include "output/display.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace jevcore::output {
namespace {

/// The sources and their quotes, with contradictions first. These many always fit a cell.
std::pair<std::string, std::string> citation_cells(std::vector<Finding::Passage> passages) {
  constexpr std::size_t most_cited = 7;
  std::ranges::stable_partition(
      passages, [](const auto& passage) { return passage.verdict != Verdict::supported; });
  std::vector<std::string> sources;
  std::vector<std::string> quotes;
  for (const auto& passage : std::span(passages).first(std::min(passages.size(), most_cited))) {
    const std::string number = passages.size() > 1 ? fmt::format("[{}] ", sources.size() + 1) : "";
    sources.push_back(number + source_of(passage, Style()));
    if (!passage.quote.empty()) {
      quotes.push_back(number + passage.quote);
    }
  }
  if (passages.size() > most_cited) {
    sources.push_back(fmt::format("and {} more", passages.size() - most_cited));
  }
  return {fmt::to_string(fmt::join(sources, "\n")), fmt::to_string(fmt::join(quotes, "\n"))};
}

}  // namespace

Result<std::unique_ptr<SheetFile>> begin_claim_sheet(const std::string& out,
                                                     const std::vector<std::string>& input_paths,
                                                     const std::vector<run::Claim>& claims) {
  JEV_TRY(sheet, SheetFile::create(out, input_paths));
  const auto header =
      std::to_array<std::string>({"line", "claim", "verdict", "supports", "contradicts",
                                  "sufficient", "source", "quote", "note"});
  JEV_CHECK(sheet->write(text_cells(header), RowStyle::header));
  input::Extent extent{.rows = claims.size()};
  for (const run::Claim& claim : claims) {
    extent.add_cell(claim.text, claim.line);
  }
  JEV_CHECK(sheet->require_room(extent));
  return std::move(sheet);
}

Result<void> finish_claim_sheet(SheetFile& sheet, const run::CheckResult& result, bool synthetic) {
  constexpr std::size_t longest_note = 8000;
  for (std::size_t i = 0; i < result.findings.size(); ++i) {
    const Finding& finding = result.findings[i];
    const run::Claim& claim = result.claims[i];
    const auto [sources, quotes] =
        citation_cells(finding.passages.value_or(std::vector<Finding::Passage>()));
    Cell line(claim.line == 0 ? "" : std::to_string(claim.line));
    line.number = parse_decimal(line.text);
    const std::string note = finding.error.empty() ? finding.reason : finding.error;
    const std::array cells{line,
                           Cell(claim.text),
                           Cell(name_of(finding.verdict)),
                           Cell::of_number(finding.supports),
                           Cell::of_number(finding.contradicts),
                           Cell::of_number(finding.sufficient),
                           Cell(sources),
                           Cell(quotes),
                           Cell(synthetic ? "synthetic" : shorten(note, longest_note))};
    const bool is_open =
        finding.verdict == Verdict::undecided || finding.verdict == Verdict::unknown;
    JEV_CHECK(sheet.write(cells, is_open ? RowStyle::doubtful : RowStyle::plain));
  }
  return sheet.commit();
}

}  // namespace jevcore::output
