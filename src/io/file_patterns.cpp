#include "io/file_patterns.hpp"

#include "io/skipped.hpp"

#include <algorithm>
#include <system_error>

namespace jevcore::io {
namespace {

/// The tags of an excluding glob.
enum : std::size_t { files_and_folders, folders_only };

bool is_present(const Path& named, const FileAccess& access) {
  std::error_code error;
  return std::filesystem::exists(access.start() / named, error);
}

}  // namespace

bool is_glob(const std::string& named, const FileAccess& access) {
  return has_wildcard(named) && !is_present(to_path(named), access);
}

AnchoredGlob anchor_glob(const std::string& pattern, const FileAccess& access) {
  AnchoredGlob glob{.folder = "."};
  auto& parts = glob.rest.parts;
  const Path whole = to_path(pattern);
  for (const Path& part : whole) {
    const Path next = glob.folder / part;
    // The last part stays in the glob, since it may name a file.
    if (parts.empty() && next != "." / whole &&
        (!has_wildcard(to_text(part)) || is_present(next, access))) {
      glob.folder = next;
    } else if (!part.empty()) {
      parts.push_back(to_text(part));
    }
  }
  return glob;
}

Result<void> Exclusions::add(const std::string& pattern) {
  if (pattern.starts_with('!')) {
    return fail("cannot exclude {}: name what to leave out, without the !", pattern);
  }
  const auto alternatives = expand_braces(pattern);
  if (!alternatives) {
    return fail("cannot exclude {}: {}", pattern, alternatives.error().message);
  }
  for (const std::string& alternative : *alternatives) {
    add_without_braces(alternative);
  }
  return {};
}

void Exclusions::add_without_braces(const std::string& pattern) {
  if (pattern.empty()) {
    return;
  }
  const Path written = to_path(pattern);
  const Path whole = written.has_filename() ? written : written.parent_path();
  Glob glob{.tag = written.has_filename() ? files_and_folders : folders_only};

  // An absolute path, or one through ".." or a link, is known only once it is resolved.
  auto [folder, rest] = anchor_glob(to_text(whole), *access_);
  if (const auto canonical = access_->resolve(folder)) {
    rest.tag = glob.tag;
    anchored_.emplace(*canonical, std::move(rest));
  }
  // What exists under that very name goes too, be it `app/[id]` or the target of a link.
  if (const auto canonical = access_->resolve(whole); canonical) {
    anchored_.emplace(
        canonical->parent_path(),
        Glob{.parts = {escape_glob(to_text(canonical->filename()))}, .tag = glob.tag});
  }

  if (!whole.has_parent_path()) {
    glob.parts.emplace_back("**");
  }
  for (const Path& part : whole.relative_path()) {
    if (part != ".") {
      glob.parts.push_back(to_text(part));
    }
  }
  if (pattern.starts_with("**")) {
    anywhere_.push_back(glob);
  }
  relative_.push_back(std::move(glob));
}

void Exclusions::add_origin(const Path& path, bool is_folder) {
  if (is_folder) {
    origins_.insert(path);
  }
  if (!is_inside(path, start_)) {
    origins_.insert(path.parent_path());
  }
}

std::optional<GlobMatcher> Exclusions::within(const Path& folder) const {
  GlobMatcher matcher;
  if (empty()) {
    return matcher;
  }
  const auto add = [&](const Glob& glob) { matcher.add(glob); };
  if (!is_inside(folder, start_)) {
    std::ranges::for_each(anywhere_, add);
  }
  Path reached;
  for (const Path& part : folder) {
    reached /= part;
    matcher = matcher.after(to_text(part));
    if (origins_.contains(reached)) {
      std::ranges::for_each(relative_, add);
    }
    for (auto [entry, end] = anchored_.equal_range(reached); entry != end; ++entry) {
      add(entry->second);
    }
    if (excludes(matcher, true)) {
      return std::nullopt;
    }
  }
  return matcher;
}

bool Exclusions::excludes(const GlobMatcher& entry, bool is_folder) {
  return std::ranges::any_of(
      entry.matches(), [&](std::size_t tag) { return is_folder || tag == files_and_folders; });
}

bool Exclusions::excludes(const Path& path, bool is_folder) const {
  if (is_folder) {
    return !within(path);
  }
  const auto matcher = within(path.parent_path());
  return !matcher || excludes(matcher->after(to_text(path.filename())), false);
}

std::string_view Exclusions::reason_against(const std::string& named, const Path& canonical) const {
  const Path written = (start_ / to_path(named)).lexically_normal();
  // It may be the one file of that folder that was wanted, so this does not count as on purpose.
  if (!within(canonical.parent_path()) || !within(written.parent_path())) {
    return "named, but in an excluded folder";
  }
  return excludes(canonical, false) || excludes(written, false) ? Skipped::excluded : "";
}

}  // namespace jevcore::io
