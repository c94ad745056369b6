#pragma once

#include "base/result.hpp"
#include "input/conversion.hpp"
#include "input/document.hpp"
#include "input/paragraphs.hpp"

#include <cstddef>

namespace jevcore::input {

/// What pandoc makes of a word processor's file or a book.
Result<DocumentText> read_prose(const Conversion& conversion, std::size_t most_bytes, Markup markup,
                                PageMargins margins);

}  // namespace jevcore::input
