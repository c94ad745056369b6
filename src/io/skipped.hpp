#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace jevcore::io {

/// What folders and globs passed over. A folder counts as one.
struct Skipped {
  struct Group {
    std::string reason;
    std::size_t count = 0;
    /// The first few.
    std::vector<std::string> paths;
  };

  static constexpr std::string_view excluded = "excluded";
  static constexpr std::string_view unreadable = "cannot be read";

  std::size_t count = 0;
  std::vector<Group> groups;
  /// The reason for each path that may hold text and was not excluded on purpose. Only `.git`,
  /// pictures, sound and video are taken to hold none.
  std::map<std::string, std::string> unread;

  void add(std::string_view reason, std::string_view path, bool is_folder = false);
  /// For a file that was read after all.
  void remove(const std::string& path);
  /// Names what is unread, and says what to do. Empty if nothing is.
  std::string describe_unread() const;
};

}  // namespace jevcore::io
