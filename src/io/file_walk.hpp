#pragma once

#include "base/result.hpp"
#include "io/file_access.hpp"
#include "io/skipped.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace jevcore::io {

/// A walk that finds more than this is refused, before any file is opened.
inline constexpr std::size_t max_tree_files = 250'000;
inline constexpr std::uint64_t max_tree_bytes = std::uint64_t{2048} * mebibyte;

struct FoundFile {
  /// As `FileAccess::shown` gives it. From `FileAccess::start` it leads through no link.
  std::string path;
  std::uint64_t bytes = 0;
  /// Named outright, so that failing to read it is an error.
  bool is_named = false;
};

struct FoundFiles {
  /// Each file once: in the order of the paths that first matched them, and then by name.
  std::vector<FoundFile> files;
  /// Of those within `max_file_bytes`.
  std::uint64_t bytes = 0;
  Skipped skipped;
};

/// Finds the regular files that `paths` name and `access` allows, without opening them. A path is a
/// file, a folder or a glob. No folder is listed twice, and an excluded one is not listed at all.
Result<FoundFiles> find_files(const std::vector<std::string>& paths,
                              const std::vector<std::string>& exclude, const FileAccess& access,
                              const std::atomic<bool>& stop);

}  // namespace jevcore::io
