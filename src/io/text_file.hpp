#pragma once

#include "base/result.hpp"
#include "io/os.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace jevcore::io {

/// Refuses what is not UTF-8 text, naming the line. `first_line` is the number of the first one.
Result<void> require_text(std::string_view bytes, std::size_t first_line = 1);

/// All of a UTF-8 file of at most `limit` bytes, without a BOM and with LF line ends, so that how
/// it was saved cannot change an answer. Errors give the reason alone.
Result<std::string> read_text(const File& file, std::size_t limit);

}  // namespace jevcore::io
