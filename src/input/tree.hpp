#pragma once

#include "base/result.hpp"
#include "io/file_access.hpp"
#include "io/file_walk.hpp"

#include <atomic>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::input {

struct TreeQuery {
  /// Files, folders or globs.
  std::vector<std::string> paths;
  /// Globs for what to leave out.
  std::vector<std::string> exclude;
  /// Empty for UTF-8.
  std::string encoding;
};

struct Tree {
  struct File {
    /// Its place among all `total` files, in walk order.
    std::size_t index = 0;
    std::string path;
    std::string text;
    /// That of its best stretch, if there was a query.
    double score = 0;
  };

  /// In walk order: that of the paths which name them, and then by name.
  std::vector<File> files;
  /// The text files that were found, whether or not they are in `files`.
  std::size_t total = 0;
  io::Skipped skipped;
};

/// Every file, if their text fits `most_bytes`. Otherwise as many as fit of the files whose best
/// stretch shares most with `query`. The same files give the same choice, and a larger `most_bytes`
/// only adds to it. A tree beyond `io::max_tree_files` or `io::max_tree_bytes` is refused unread.
/// A few bytes that are not UTF-8 are replaced.
Result<Tree> read_likeliest(const TreeQuery& tree, std::string_view query, std::size_t most_bytes,
                            const io::FileAccess& access, const std::atomic<bool>& stop);

/// Every file, or an error if their text does not fit `most_bytes`. None is repaired.
Result<Tree> read_all(const TreeQuery& tree, std::size_t most_bytes, const io::FileAccess& access,
                      const std::atomic<bool>& stop);

}  // namespace jevcore::input
