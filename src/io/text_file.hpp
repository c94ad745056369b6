#pragma once

#include "base/result.hpp"
#include "io/os.hpp"

#include <cstddef>
#include <string>
#include <string_view>

/// Errors here give the reason alone, without the path.
namespace jevcore::io {

/// All of a file of at most `limit` bytes.
Result<std::string> read_bytes(const File& file, std::size_t limit);

/// The same as UTF-8, without a BOM and with LF line ends, so that how it was saved cannot change
/// an answer. `encoding` is a name that iconv knows, or empty for UTF-8. A BOM overrules it.
Result<std::string> read_text(const File& file, std::size_t limit, std::string_view encoding = {});

}  // namespace jevcore::io
