#pragma once

#include "base/result.hpp"
#include "io/os.hpp"

#include <atomic>
#include <map>
#include <set>

namespace jevcore::io {

/// What git ignores, asked of git itself, once for each repository.
class GitIgnores {
public:
  explicit GitIgnores(const std::atomic<bool>& stop) : stop_(&stop) {}

  /// `path` is canonical but for its last part. Fails if git cannot say, since ignored files are
  /// where secrets tend to be kept.
  Result<bool> ignores(const Path& path);

private:
  Result<const std::set<Path>*> ignored_in(const Path& folder);

  const std::atomic<bool>* stop_;
  std::map<Path, std::set<Path>> by_repository_;
  std::map<Path, const std::set<Path>*> by_folder_;
};

}  // namespace jevcore::io
