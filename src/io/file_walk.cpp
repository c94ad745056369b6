#include "io/file_walk.hpp"

#include "base/glob.hpp"
#include "io/git_ignores.hpp"

#include <algorithm>
#include <set>
#include <system_error>
#include <utility>

namespace jevcore::io {
namespace {

namespace fs = std::filesystem;

/// The parts of a glob, and how many of them a path may have matched so far.
class GlobState {
public:
  explicit GlobState(const std::vector<std::string>& parts) : parts_(&parts) { reach(0); }

  GlobState after(std::string_view name) const {
    GlobState next = *this;
    next.reached_.clear();
    for (const std::size_t at : reached_) {
      // What lies in a matched folder matches too.
      if (at == parts_->size() || (*parts_)[at] == "**") {
        next.reach(at);
      } else if (matches_glob((*parts_)[at], name)) {
        next.reach(at + 1);
      }
    }
    return next;
  }

  bool matched() const { return reached_.contains(parts_->size()); }
  bool may_match_below() const { return !reached_.empty(); }

private:
  void reach(std::size_t at) {
    while (reached_.insert(at).second && at < parts_->size() && (*parts_)[at] == "**") {
      ++at;
    }
  }

  const std::vector<std::string>* parts_;
  std::set<std::size_t> reached_;
};

class Walk {
public:
  Walk(const FileAccess& access, const FileVisitor& visit, const std::atomic<bool>& stop)
      : access_(&access), visit_(&visit), stop_(&stop), git_(stop) {}

  Result<void> add(const std::string& named) {
    constexpr std::size_t longest_path = 4096;
    if (named.empty() || named.size() > longest_path) {
      return fail("a path must have from 1 to {} bytes", longest_path);
    }
    if (!has_wildcard(named) || is_present(to_path(named))) {
      return add_outright(named);
    }
    const auto patterns = expand_braces(named);
    if (!patterns) {
      return refuse(named, patterns.error());
    }
    const std::size_t before = matches_;
    Result<void> unmatched = fail("{} matches no file that may be read", named);
    for (const std::string& pattern : *patterns) {
      const auto [base, parts] = split_glob(pattern);
      // One of {src,lib} may well be absent, which matters only if nothing else matches.
      if (const auto folder = access_->resolve(base)) {
        JEV_CHECK(add_folder(*folder, GlobState(parts)));
      } else {
        unmatched = refuse(pattern, folder.error());
      }
    }
    return matches_ > before ? Result<void>() : unmatched;
  }

  std::size_t skipped() const {
    return std::ranges::count_if(passed_, [&](const Path& path) { return !read_.contains(path); });
  }

private:
  static std::unexpected<Error> refuse(const std::string& named, const Error& reason) {
    return fail("cannot read {}: {}", named, reason.message);
  }

  bool is_present(const Path& named) const {
    std::error_code error;
    return fs::exists(access_->start() / named, error);
  }

  Result<void> add_outright(const std::string& named) {
    const auto path = access_->resolve(to_path(named));
    if (!path) {
      return refuse(named, path.error());
    }
    if (std::error_code error; fs::is_directory(*path, error)) {
      const std::vector<std::string> anything;
      return add_folder(*path, GlobState(anything));
    }
    if (read_.contains(*path)) {
      return {};
    }
    auto text = access_->read(*path);
    return text ? take(*path, std::move(*text)) : refuse(named, text.error());
  }

  /// The folder where a glob starts, and its parts from there on.
  std::pair<Path, std::vector<std::string>> split_glob(const std::string& pattern) const {
    Path base = ".";
    std::vector<std::string> parts;
    const Path whole = to_path(pattern);
    for (const Path& part : whole) {
      const bool literal = !has_wildcard(to_text(part)) || is_present(base / part);
      if (parts.empty() && literal && base / part != "." / whole) {
        base /= part;
      } else if (!part.empty()) {
        parts.push_back(to_text(part));
      }
    }
    return {base, parts};
  }

  Result<void> add_folder(const Path& folder, const GlobState& glob) {
    std::vector<Path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
      entries.push_back(entry->path());
    }
    if (error) {
      passed_.insert(folder);
    }
    std::ranges::sort(entries);
    for (const Path& entry : entries) {
      if (*stop_) {
        return fail("stopped");
      }
      JEV_CHECK(add_entry(entry, glob.after(to_text(entry.filename()))));
    }
    return {};
  }

  Result<void> add_entry(const Path& entry, const GlobState& glob) {
    // Links to folders are not followed: they lead out of the roots, or round in circles.
    std::error_code error;
    const bool is_folder = fs::is_directory(fs::symlink_status(entry, error));
    if (!(is_folder ? glob.may_match_below() : glob.matched())) {
      return {};
    }
    matches_ += glob.matched() ? 1 : 0;
    JEV_TRY(hidden, is_hidden_or_ignored(entry, entry.parent_path()));
    if (const auto path = access_->resolve(entry); path && !hidden) {
      if (is_folder) {
        // A junction on Windows looks like a plain folder until it is resolved.
        return *path == entry ? add_folder(*path, glob) : Result<void>();
      }
      if (read_.contains(*path)) {
        return {};
      }
      // A link must not bring in what the walk itself would pass over.
      JEV_TRY(target_hidden, *path == entry ? Result<bool>(false)
                                            : is_hidden_or_ignored(*path, entry.parent_path()));
      if (auto text = access_->read(*path); text && !target_hidden) {
        return take(*path, std::move(*text));
      }
    }
    passed_.insert(entry);
    return {};
  }

  /// Hidden counts from where the path leaves `folder`.
  Result<bool> is_hidden_or_ignored(const Path& path, const Path& folder) {
    const bool is_hidden =
        std::any_of(std::ranges::mismatch(folder, path).in2, path.end(),
                    [](const Path& part) { return to_text(part).starts_with('.'); });
    return is_hidden ? true : git_.ignores(path);
  }

  Result<void> take(const Path& path, std::string text) {
    read_.insert(path);
    return (*visit_)(access_->shown(path), std::move(text));
  }

  const FileAccess* access_;
  const FileVisitor* visit_;
  const std::atomic<bool>* stop_;
  GitIgnores git_;
  std::set<Path> read_;
  std::set<Path> passed_;
  std::size_t matches_ = 0;
};

}  // namespace

Result<std::size_t> walk_files(const std::vector<std::string>& paths, const FileAccess& access,
                               const FileVisitor& visit, const std::atomic<bool>& stop) {
  Walk walk(access, visit, stop);
  for (const std::string& named : paths) {
    if (stop) {
      return fail("stopped");
    }
    JEV_CHECK(walk.add(named));
  }
  return walk.skipped();
}

}  // namespace jevcore::io
