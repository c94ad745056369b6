#include "input/left_out.hpp"

#include "base/words.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

namespace jevcore::input {
namespace {

/// A paragraph or one of its runs, which the converted text should hold.
struct Sought {
  std::string spelling;
  std::size_t paragraph;
};

/// Strikes each piece out of `unclaimed`, and gives the paragraphs of those that are not there. So
/// no text stands for two pieces, and since the longest go first, a dropped "No" is not found in
/// "Nothing".
Result<std::set<std::size_t>> strike_out(std::vector<Sought> pieces, std::string& unclaimed,
                                         const Conversion& conversion) {
  std::ranges::stable_sort(pieces, std::greater{}, [](const Sought& piece) {
    return std::pair(piece.spelling.size(), std::string_view(piece.spelling));
  });
  std::set<std::size_t> missing;
  std::string_view previous;
  std::size_t at = 0;
  for (const auto& [spelling, paragraph] : pieces) {
    JEV_CHECK(conversion.require_time_left());
    at = unclaimed.find(spelling, spelling == previous ? at : 0);
    previous = spelling;
    if (at == std::string::npos) {
      missing.insert(paragraph);
    } else {
      unclaimed.replace(at, spelling.size(), spelling.size(), ' ');
    }
  }
  return missing;
}

std::string whole_text(const TextRuns& runs) {
  return fmt::format("{}", fmt::join(runs, ""));
}

}  // namespace

Result<std::string> text_left_out(const Conversion& conversion, std::string_view converted,
                                  PageMargins margins) {
  JEV_TRY(paragraphs, paragraphs_in(conversion, margins));
  std::string unclaimed = paragraphs.empty() ? "" : words::spelling(converted);
  std::vector<Sought> wholes;
  wholes.reserve(paragraphs.size());
  for (const TextRuns& paragraph : paragraphs) {
    wholes.push_back({words::spelling(whole_text(paragraph)), wholes.size()});
  }
  JEV_TRY(broken, strike_out(std::move(wholes), unclaimed, conversion));
  // A note's number or a link's address may stand between two runs.
  std::vector<Sought> runs;
  for (const std::size_t paragraph : broken) {
    for (const std::string& run : paragraphs[paragraph]) {
      runs.push_back({words::spelling(run), paragraph});
    }
  }
  JEV_TRY(missing, strike_out(std::move(runs), unclaimed, conversion));
  std::string text;
  for (const std::size_t paragraph : missing) {
    text += fmt::format("\n{}\n", trim(whole_text(paragraphs[paragraph])));
  }
  return text;
}

}  // namespace jevcore::input
