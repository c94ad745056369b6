#include "io/git_ignores.hpp"

#include "base/text.hpp"

#include <string>
#include <system_error>
#include <vector>

namespace jevcore::io {
namespace {

bool is_repository(const Path& folder) {
  std::error_code error;
  const Path git = folder / ".git";
  return std::filesystem::is_regular_file(git, error) ||
         (std::filesystem::exists(git / "HEAD", error) &&
          std::filesystem::exists(git / "objects", error));
}

/// Enough to find the user's global excludes, and none of their keys.
std::vector<std::string> git_environment() {
  // A partial clone could otherwise fetch a missing .gitignore, through a command it configures.
  std::vector<std::string> variables{"GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1",
                                     "GIT_OPTIONAL_LOCKS=0"};
  const std::set<std::string_view> passed{"path",        "home",       "xdg_config_home",
                                          "userprofile", "systemroot", "git_config_global"};
  for (const auto& [name, value] : environment_variables()) {
    if (passed.contains(ascii_lower(name))) {
      variables.push_back(fmt::format("{}={}", name, value));
    }
  }
  return variables;
}

Result<std::set<Path>> list_ignored(const Path& repository, const std::atomic<bool>& stop) {
  // Listing runs no hook and no filter; fsmonitor is the one program that it would start.
  const auto listing = run_program({"git", "-C", to_text(repository), "--git-dir=.git",
                                    "--work-tree=.", "-c", "core.fsmonitor=", "ls-files", "-z",
                                    "--others", "--ignored", "--exclude-standard", "--directory"},
                                   git_environment(), stop);
  if (!listing) {
    return fail("cannot learn what git ignores in {}: {}. Install or repair git, or name the files",
                to_text(repository), listing.error().message);
  }
  std::set<Path> ignored;
  for (auto entry : split(*listing, std::string_view("\0", 1))) {
    entry.remove_suffix(entry.ends_with('/') ? 1 : 0);
    ignored.insert(repository / to_path(entry));
  }
  return ignored;
}

}  // namespace

Result<bool> GitIgnores::ignores(const Path& path) {
  JEV_TRY(ignored, ignored_in(path.parent_path()));
  for (Path part = path; ignored != nullptr && part.has_relative_path();
       part = part.parent_path()) {
    if (ignored->contains(part)) {
      return true;
    }
  }
  return false;
}

Result<const std::set<Path>*> GitIgnores::ignored_in(const Path& folder) {
  if (const auto known = by_folder_.find(folder); known != by_folder_.end()) {
    return known->second;
  }
  if (is_repository(folder)) {
    JEV_TRY(ignored, list_ignored(folder, *stop_));
    return by_folder_[folder] = &(by_repository_[folder] = std::move(ignored));
  }
  if (!folder.has_relative_path()) {
    return nullptr;
  }
  JEV_TRY(above, ignored_in(folder.parent_path()));
  return by_folder_[folder] = above;
}

}  // namespace jevcore::io
