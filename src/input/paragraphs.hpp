#pragma once

#include "base/result.hpp"
#include "input/conversion.hpp"

#include <string>
#include <vector>

/// The text that a document of zipped XML holds, read only to learn what its converter left out.
namespace jevcore::input {

/// The text of a paragraph or a table, in the runs into which its markup breaks it.
using TextRuns = std::vector<std::string>;

enum class PageMargins { left_out, included };

/// Without comments and tracked deletions. A format that is not zipped XML has none.
Result<std::vector<TextRuns>> paragraphs_in(const Conversion& conversion, PageMargins margins);

}  // namespace jevcore::input
