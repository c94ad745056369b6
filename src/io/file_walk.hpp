#pragma once

#include "base/result.hpp"
#include "io/file_access.hpp"

#include <atomic>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace jevcore::io {

/// Takes one file. An error ends the walk.
using FileVisitor = std::function<Result<void>(std::string path, std::string text)>;

/// Reads what `paths` name, be they files, folders or globs: each file once, in a fixed order. A
/// file named outright that cannot be read is an error. Gives the number passed over otherwise.
Result<std::size_t> walk_files(const std::vector<std::string>& paths, const FileAccess& access,
                               const FileVisitor& visit, const std::atomic<bool>& stop);

}  // namespace jevcore::io
