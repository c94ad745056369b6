#pragma once

#include "input/document.hpp"

namespace jevcore::input {

/// The text of each page. A scanned page is a gap, and so is damage that poppler reads past.
Result<DocumentText> read_pdf(const Conversion& conversion, std::size_t most_bytes);

}  // namespace jevcore::input
