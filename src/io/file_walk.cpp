#include "io/file_walk.hpp"

#include "base/glob.hpp"
#include "io/file_patterns.hpp"
#include "io/git_ignores.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <system_error>
#include <unordered_set>
#include <utility>

namespace jevcore::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_path = 4096;

/// Why an entry is passed over. Empty if it is not.
using Reason = std::string_view;
constexpr Reason holds_credentials = "may hold credentials";
constexpr Reason is_unfollowed_link = "a link that is not followed";

std::unexpected<Error> cannot_read(const std::string& named, const Error& reason) {
  return fail("cannot read {}: {}", named, reason.message);
}

std::uint64_t readable_bytes(const FoundFile& file) {
  return file.bytes > max_file_bytes ? 0 : file.bytes;
}

/// One entry of a folder.
struct Entry {
  std::string name;
  fs::file_type type = fs::file_type::unknown;

  bool is_folder() const { return type == fs::file_type::directory; }
};

/// By name. The listing itself tells each entry's type, so this costs no call for each.
std::vector<Entry> list_folder(const Path& folder, std::error_code& error) {
  std::vector<Entry> entries;
  for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
    std::error_code vanished;
    auto type = fs::file_type::unknown;
    if (entry->is_symlink(vanished)) {
      type = fs::file_type::symlink;
    } else if (entry->is_directory(vanished)) {
      type = fs::file_type::directory;
    }
    entries.push_back({to_text(entry->path().filename()), type});
  }
  std::ranges::sort(entries, {}, &Entry::name);
  return entries;
}

/// First learns where every glob starts, and then walks down from the topmost of those folders,
/// taking up the other globs as it passes theirs. A glob's tag is the number of its path.
class Walk {
public:
  Walk(const FileAccess& access, const std::atomic<bool>& stop)
      : access_(&access),
        stop_(&stop),
        start_(to_text(access.start() / "")),
        exclusions_(access),
        git_(stop) {}

  Result<FoundFiles> run(const std::vector<std::string>& paths,
                         const std::vector<std::string>& exclude) && {
    for (const std::string& pattern : exclude) {
      if (pattern.size() > longest_path) {
        return fail("a glob to exclude may have up to {} bytes", longest_path);
      }
      JEV_CHECK(check_stop());
      JEV_CHECK(exclusions_.add(pattern));
    }
    found_.resize(paths.size());
    unmatched_.resize(paths.size());
    for (std::size_t tag = 0; tag < paths.size(); ++tag) {
      JEV_CHECK(check_stop());
      JEV_CHECK(add_path(paths[tag], tag));
    }
    for (const auto& [path, tag] : named_files_) {
      JEV_CHECK(take_named(path, paths[tag], tag));
    }
    // A folder sorts before all that it holds. What is left afterwards was not on the way.
    while (!unwalked_.empty()) {
      JEV_CHECK(walk_folder(Path(unwalked_.begin()->first), {}));
    }
    for (const auto& error : unmatched_) {
      if (error) {
        return std::unexpected(*error);
      }
    }
    return finish();
  }

private:
  Result<void> check_stop() const { return *stop_ ? fail("stopped") : Result<void>(); }

  Result<void> add_path(const std::string& named, std::size_t tag) {
    if (named.empty() || named.size() > longest_path) {
      return fail("a path must have from 1 to {} bytes", longest_path);
    }
    if (is_glob(named, *access_)) {
      return add_glob(named, tag);
    }
    const auto path = access_->resolve(to_path(named));
    if (!path) {
      return cannot_read(named, path.error());
    }
    if (std::error_code error; fs::is_directory(*path, error)) {
      start_at(*path, {.tag = tag});
    } else {
      exclusions_.add_origin(*path, false);
      named_files_.emplace_back(*path, tag);
      named_.insert(to_text(*path));
    }
    return {};
  }

  Result<void> add_glob(const std::string& named, std::size_t tag) {
    const auto patterns = expand_braces(named);
    if (!patterns) {
      return cannot_read(named, patterns.error());
    }
    unmatched_[tag] = fail("{} matches no file that may be read{}", named,
                           exclusions_.empty() ? "" : " and is not excluded")
                          .error();
    for (const std::string& pattern : *patterns) {
      auto [written, glob] = anchor_glob(pattern, *access_);
      glob.tag = tag;
      // One of {src,lib} may well be absent, which matters only if nothing else matches.
      if (const auto folder = access_->resolve(written)) {
        start_at(*folder, std::move(glob));
      } else {
        unmatched_[tag] = cannot_read(pattern, folder.error()).error();
      }
    }
    return {};
  }

  void start_at(const Path& folder, Glob glob) {
    exclusions_.add_origin(folder, true);
    unwalked_[folder].push_back(&globs_.emplace_back(std::move(glob)));
    named_.insert(to_text(folder));
  }

  Result<void> take_named(const Path& path, const std::string& named, std::size_t tag) {
    if (const Reason reason = exclusions_.reason_against(named, path); !reason.empty()) {
      skipped_.add(reason, shown(to_text(path)));
      return {};
    }
    std::error_code error;
    const std::uint64_t bytes = fs::file_size(path, error);
    if (error || !fs::is_regular_file(path, error)) {
      return cannot_read(named, Error{"it is not a regular file"});
    }
    return take(to_text(path), bytes, tag);
  }

  Result<void> walk_folder(const Path& folder, GlobMatcher wanted) {
    const auto starting = unwalked_.extract(folder);
    for (const Glob* glob : starting ? starting.mapped() : std::vector<const Glob*>()) {
      wanted.add(*glob);
    }
    const auto unwanted = exclusions_.within(folder);
    if (!unwanted) {
      skipped_.add(Skipped::excluded, shown(to_text(folder)));
      return {};
    }
    std::error_code error;
    const std::vector<Entry> entries = list_folder(folder, error);
    if (error) {
      skipped_.add(Skipped::unreadable, shown(to_text(folder)), true);
    }
    const std::string prefix = to_text(folder / "");
    for (const Entry& entry : entries) {
      JEV_CHECK(check_stop());
      JEV_CHECK(visit(entry, prefix + entry.name, wanted.after(entry.name), *unwanted));
    }
    return {};
  }

  Result<void> visit(const Entry& entry, const std::string& path, const GlobMatcher& wanted,
                     const GlobMatcher& unwanted) {
    const std::vector<std::size_t> tags = wanted.matches();
    if (entry.is_folder() ? !wanted.may_match_below() : tags.empty()) {
      return {};
    }
    for (const std::size_t tag : tags) {
      unmatched_[tag].reset();
    }
    JEV_TRY(reason, reason_against(entry, path, unwanted));
    if (!reason.empty()) {
      return pass_over(reason, path, entry.is_folder());
    }
    if (!entry.is_folder()) {
      return take_entry(entry, path, std::ranges::min(tags));
    }
    // A junction on Windows looks like a plain folder until it is resolved.
    const Path folder = to_path(path);
    const auto resolved = access_->resolve(folder);
    return resolved && *resolved == folder ? walk_folder(*resolved, wanted)
                                           : pass_over(is_unfollowed_link, path, true);
  }

  Result<Reason> reason_against(const Entry& entry, const std::string& path,
                                const GlobMatcher& unwanted) {
    if (Exclusions::excludes(unwanted.after(entry.name), entry.is_folder())) {
      return Skipped::excluded;
    }
    if (entry.name.starts_with('.')) {
      return "hidden";
    }
    if (entry.is_folder() ? is_never_entered(entry.name) : is_never_read(entry.name)) {
      return holds_credentials;
    }
    JEV_TRY(is_ignored, git_.ignores(path));
    if (is_ignored) {
      return "ignored by git";
    }
    return entry.is_folder() && is_linked_worktree(to_path(path)) ? "a git worktree" : "";
  }

  Result<void> take_entry(const Entry& entry, const std::string& path, std::size_t tag) {
    Path file = to_path(path);
    if (access_->is_env_file(file)) {
      return pass_over(holds_credentials, path);
    }
    // A listing on Windows does not tell links from files.
    if (on_windows || entry.type == fs::file_type::symlink) {
      const auto target = access_->resolve(file);
      JEV_TRY(is_followed, target ? may_follow(file, *target) : false);
      if (!target || !is_followed) {
        std::error_code error;
        return pass_over(is_unfollowed_link, path, target && fs::is_directory(*target, error));
      }
      file = *target;
    }
    std::error_code error;
    const std::uint64_t bytes = fs::file_size(file, error);
    if (error) {
      return pass_over("not a regular file", path);
    }
    return take(to_text(file), bytes, tag);
  }

  /// A link must not bring in what the walk itself would pass over. Links to folders lead out of
  /// the roots, or round in circles.
  Result<bool> may_follow(const Path& link, const Path& target) {
    if (target == link) {
      return true;
    }
    const Path folder = link.parent_path();
    const bool is_hidden =
        std::any_of(std::ranges::mismatch(folder, target).in2, target.end(),
                    [](const Path& part) { return to_text(part).starts_with('.'); });
    std::error_code error;
    if (is_hidden || fs::is_directory(target, error) || exclusions_.excludes(target, false)) {
      return false;
    }
    JEV_TRY(is_ignored, git_.ignores(to_text(target)));
    return !is_ignored;
  }

  /// What was also named outright has its own turn.
  Result<void> pass_over(Reason reason, const std::string& path, bool is_folder = false) {
    if (!named_.contains(path)) {
      skipped_.add(reason, shown(path), is_folder);
    }
    return {};
  }

  Result<void> take(const std::string& path, std::uint64_t bytes, std::size_t tag) {
    found_[tag].push_back({.path = shown(path), .bytes = bytes, .is_named = named_.contains(path)});
    bytes_ += readable_bytes(found_[tag].back());
    if (++count_ > max_tree_files || bytes_ > max_tree_bytes) {
      return fail(
          "the paths hold over {}, the most that one call searches; name fewer, or exclude some",
          count_ > max_tree_files ? counted(max_tree_files, "file")
                                  : fmt::format("{} MiB", max_tree_bytes / mebibyte));
    }
    return {};
  }

  /// The same as `FileAccess::shown`, without taking the path apart.
  std::string shown(const std::string& path) const {
    if (path + '/' == start_ || path == start_) {
      return ".";
    }
    return path.starts_with(start_) ? path.substr(start_.size()) : path;
  }

  /// Links and names given outright can lead to one file twice.
  FoundFiles finish() {
    FoundFiles result{.skipped = std::move(skipped_)};
    result.files.reserve(count_);
    // The views stay valid, because the vector never has to grow.
    std::unordered_set<std::string_view> seen;
    for (auto& files : found_) {
      for (FoundFile& file : files) {
        if (!seen.contains(file.path)) {
          result.bytes += readable_bytes(file);
          seen.insert(result.files.emplace_back(std::move(file)).path);
        }
      }
    }
    return result;
  }

  const FileAccess* access_;
  const std::atomic<bool>* stop_;
  /// With a `/` at its end.
  std::string start_;
  Exclusions exclusions_;
  GitIgnores git_;

  std::deque<Glob> globs_;
  std::map<Path, std::vector<const Glob*>> unwalked_;
  std::vector<std::pair<Path, std::size_t>> named_files_;
  /// Those files, and the folders where globs start.
  std::unordered_set<std::string> named_;

  /// By tag.
  std::vector<std::vector<FoundFile>> found_;
  std::vector<std::optional<Error>> unmatched_;
  std::size_t count_ = 0;
  std::uint64_t bytes_ = 0;
  Skipped skipped_;
};

}  // namespace

Result<FoundFiles> find_files(const std::vector<std::string>& paths,
                              const std::vector<std::string>& exclude, const FileAccess& access,
                              const std::atomic<bool>& stop) {
  return Walk(access, stop).run(paths, exclude);
}

}  // namespace jevcore::io
