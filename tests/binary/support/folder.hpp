#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace blackbox {

// A temporary folder, removed with the object.
class Folder {
public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::string path() const { return path_; }
  std::string operator/(const std::string& name) const { return path_ / name; }

  // Makes the file and the folders above it, and gives its path.
  std::string write(const std::string& name, const std::string& content) const;

private:
  std::filesystem::path path_;
};

// An absolute path as the program writes it. For a Windows build under wine, set
// JEVCORE_TEST_DRIVE to the drive that stands for the root, `Z:`.
std::string native(const std::string& path);
// Absolute paths, separated as in the program's PATH.
std::string path_list(const std::vector<std::string>& paths);

}  // namespace blackbox
