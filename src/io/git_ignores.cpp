#include "io/git_ignores.hpp"

#include "base/text.hpp"
#include "io/program.hpp"
#include "io/text_file.hpp"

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
  std::vector<std::string> variables = variables_named(
      {"path", "home", "xdg_config_home", "userprofile", "systemroot", "git_config_global"});
  // A partial clone could otherwise fetch a missing .gitignore, through a command it configures.
  variables.insert(variables.end(),
                   {"GIT_ALLOW_PROTOCOL=none", "GIT_NO_LAZY_FETCH=1", "GIT_OPTIONAL_LOCKS=0"});
  return variables;
}

Result<std::unordered_set<std::string>> list_ignored(const Path& repository,
                                                     const std::atomic<bool>& stop) {
  // Listing runs no hook and no filter; fsmonitor is the one program that it would start.
  const Program git{{"git", "-C", to_text(repository), "--git-dir=.git", "--work-tree=.", "-c",
                     "core.fsmonitor=", "ls-files", "-z", "--others", "--ignored",
                     "--exclude-standard", "--directory"},
                    git_environment()};
  std::string listing;
  const auto end = run_program(
      git,
      [&](std::string_view bytes) {
        listing += bytes;
        return Result<void>();
      },
      stop);
  if (!end || !end->has_succeeded) {
    return fail("cannot learn what git ignores in {}: {}. Install or repair git, or name the files",
                to_text(repository), end ? "git failed" : end.error().message);
  }
  std::unordered_set<std::string> ignored;
  for (auto entry : split(listing, std::string_view("\0", 1))) {
    entry.remove_suffix(entry.ends_with('/') ? 1 : 0);
    ignored.insert(to_text(repository / to_path(entry)));
  }
  return ignored;
}

}  // namespace

bool is_linked_worktree(const Path& folder) {
  constexpr std::string_view label = "gitdir: ";
  std::error_code error;
  if (!std::filesystem::is_regular_file(folder / ".git", error)) {
    return false;
  }
  const auto file = File::open_regular(folder / ".git");
  const std::string pointer = file ? read_text(*file, mebibyte).value_or("") : "";
  // A submodule has such a file too, but shares its repository with nothing.
  return pointer.starts_with(label) &&
         std::filesystem::exists(folder / to_path(trim(pointer.substr(label.size()))) / "commondir",
                                 error);
}

Result<bool> GitIgnores::ignores(const std::string& path) {
  JEV_TRY(folder, holder_of(path));
  return folder.ignores(path);
}

Result<GitIgnores::Folder> GitIgnores::holder_of(const std::string& path) {
  const std::string key = path.substr(0, path.rfind('/') + 1);
  if (const auto known = folders_.find(key); known != folders_.end()) {
    return known->second;
  }
  const Path place = to_path(key).parent_path();
  Folder folder;
  if (is_repository(place)) {
    JEV_TRY(ignored, list_ignored(place, *stop_));
    folder.listed = std::make_shared<std::unordered_set<std::string>>(std::move(ignored));
  } else if (place.has_relative_path()) {
    JEV_TRY(above, holder_of(to_text(place)));
    folder = {.listed = above.listed, .is_ignored = above.ignores(to_text(place))};
  }
  return folders_[key] = folder;
}

}  // namespace jevcore::io
