#pragma once

#include "base/result.hpp"
#include "input/conversion.hpp"
#include "input/paragraphs.hpp"

#include <string>
#include <string_view>

namespace jevcore::input {

/// The paragraphs of a document that `converted`, its converter's text, does not hold whole, each
/// after a blank line. Converters drop text boxes, fields and much else without a word.
Result<std::string> text_left_out(const Conversion& conversion, std::string_view converted,
                                  PageMargins margins);

}  // namespace jevcore::input
