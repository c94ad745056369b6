#include "io/skipped.hpp"

#include "base/result.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace jevcore::io {
namespace {

/// Endings that text also has, such as `ts` and `svg`, are not among them.
constexpr std::string_view media_endings =
    " .apng .avif .bmp .gif .heic .heif .icns .ico .jpeg .jpg .jxl .png .psd .tif .tiff .webp"
    " .aac .aif .aiff .flac .m4a .mid .midi .mp3 .oga .ogg .opus .wav .wma"
    " .3gp .avi .flv .m4v .mkv .mov .mp4 .mpeg .mpg .ogv .webm .wmv ";

bool may_hold_text(std::string_view path, bool is_folder) {
  const std::string_view name = path.substr(path.rfind('/') + 1);
  const std::string ending = ascii_lower(name.substr(std::min(name.rfind('.'), name.size())));
  const bool is_media =
      !is_folder && !ending.contains(' ') && media_endings.contains(fmt::format(" {} ", ending));
  return name != ".git" && !is_media;
}

}  // namespace

void Skipped::add(std::string_view reason, std::string_view path, bool is_folder) {
  constexpr std::size_t paths_kept = 3;
  const auto known = std::ranges::find(groups, reason, &Group::reason);
  Group& group = known == groups.end() ? groups.emplace_back(Group{std::string(reason)}) : *known;
  ++count;
  if (++group.count <= paths_kept) {
    group.paths.emplace_back(path);
  }
  if (reason != excluded && may_hold_text(path, is_folder)) {
    unread.emplace(path, reason);
  }
}

void Skipped::remove(const std::string& path) {
  if (const auto entry = unread.extract(path)) {
    const auto group = std::ranges::find(groups, entry.mapped(), &Group::reason);
    --count;
    std::erase(group->paths, path);
    if (--group->count == 0) {
      groups.erase(group);
    }
  }
}

std::string Skipped::describe_unread() const {
  if (unread.empty()) {
    return {};
  }
  constexpr std::size_t most_named = 100;
  std::vector<std::string> named;
  for (auto entry = unread.begin(); entry != unread.end() && named.size() < most_named; ++entry) {
    named.push_back(fmt::format("{} ({})", entry->first, entry->second));
  }
  const std::size_t more = unread.size() - named.size();
  return fmt::format("not read: {}{}. Exclude what does not matter, and name the rest outright",
                     fmt::join(named, ", "), more > 0 ? fmt::format(", and {} more", more) : "");
}

}  // namespace jevcore::io
