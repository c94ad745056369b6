#include "binary/support/folder.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <system_error>

namespace blackbox {
namespace {

const char* windows_drive() {
  return secure_getenv("JEVCORE_TEST_DRIVE");
}

}  // namespace

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "jevcore-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), name);
  }
  path_ = std::filesystem::canonical(name);
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, const std::string& content) const {
  const std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream stream(file, std::ios::binary);
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  stream << content;
  return file;
}

std::string native(const std::string& path) {
  if (windows_drive() == nullptr) {
    return path;
  }
  std::string windows = windows_drive() + path;
  std::ranges::replace(windows, '/', '\\');
  return windows;
}

std::string path_list(const std::vector<std::string>& paths) {
  std::string list;
  for (const std::string& path : paths) {
    if (!list.empty()) {
      list += windows_drive() == nullptr ? ':' : ';';
    }
    list += native(path);
  }
  return list;
}

}  // namespace blackbox
