#pragma once

#include "base/glob.hpp"
#include "base/result.hpp"
#include "io/file_access.hpp"

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace jevcore::io {

/// Whether `named` is a glob. A name such as `app/[id]` is not, if it exists.
bool is_glob(const std::string& named, const FileAccess& access);

/// A glob divided where its wildcards begin.
struct AnchoredGlob {
  /// As written, so it is still to be resolved.
  Path folder;
  Glob rest;
};

/// `pattern` has no braces.
AnchoredGlob anchor_glob(const std::string& pattern, const FileAccess& access);

/// The `exclude` globs of a walk. As in a .gitignore, a glob without a `/` matches a name at any
/// depth, and a `/` at its end keeps it to folders. The others start where relative paths do, and
/// at each folder that the walk was given.
class Exclusions {
public:
  explicit Exclusions(const FileAccess& access) : access_(&access), start_(access.start()) {}

  Result<void> add(const std::string& pattern);
  bool empty() const { return relative_.empty(); }
  /// Tells of a canonical path that the walk was given.
  void add_origin(const Path& path, bool is_folder);

  /// The matcher for the entries of a canonical folder. None if the folder is itself excluded.
  std::optional<GlobMatcher> within(const Path& folder) const;
  static bool excludes(const GlobMatcher& entry, bool is_folder);
  /// `path` is canonical but for its last part.
  bool excludes(const Path& path, bool is_folder) const;
  /// Why a file that was named outright is left out; empty if it is not. A shell expands `src/*`
  /// into names, and the exclusions are meant for those too.
  std::string_view reason_against(const std::string& named, const Path& canonical) const;

private:
  void add_without_braces(const std::string& pattern);

  const FileAccess* access_;
  Path start_;
  std::set<Path> origins_{start_};
  /// Matched from each origin.
  std::deque<Glob> relative_;
  /// Matched from one canonical folder.
  std::multimap<Path, Glob> anchored_;
  /// Those written with a leading `**`. Outside the starting folder they see the whole path.
  std::deque<Glob> anywhere_;
};

}  // namespace jevcore::io
