#pragma once

#include "base/result.hpp"
#include "io/os.hpp"

#include <atomic>
#include <memory>
#include <string>
#include <unordered_map>
#include <unordered_set>

namespace jevcore::io {

/// Whether `git worktree add` made the folder, which is then a second copy of some repository.
bool is_linked_worktree(const Path& folder);

/// What git ignores, asked of git itself, once for each repository.
class GitIgnores {
public:
  explicit GitIgnores(const std::atomic<bool>& stop) : stop_(&stop) {}

  /// `path` is canonical but for its last part, and written as by `to_text`. Fails if git cannot
  /// say, since ignored files are where secrets tend to be kept.
  Result<bool> ignores(const std::string& path);

private:
  struct Folder {
    /// What its repository ignores. Null outside a repository.
    std::shared_ptr<const std::unordered_set<std::string>> listed;
    bool is_ignored = false;

    bool ignores(const std::string& entry) const {
      return is_ignored || (listed && listed->contains(entry));
    }
  };

  Result<Folder> holder_of(const std::string& path);

  const std::atomic<bool>* stop_;
  /// By their paths, each with a `/` at its end.
  std::unordered_map<std::string, Folder> folders_;
};

}  // namespace jevcore::io
