#pragma once

#include "base/result.hpp"
#include "io/os.hpp"

#include <string_view>

namespace jevcore::io {

/// Adds a line to a regular file that only its owner can read, in one write, so that processes can
/// share the file. It never waits for a reader. Errors give the reason alone, without the path.
Result<void> append_to_private_log(const Path& path, std::string_view line);

}  // namespace jevcore::io
