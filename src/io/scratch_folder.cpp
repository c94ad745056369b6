#include "io/scratch_folder.hpp"

#include <sys/stat.h>
#ifdef _WIN32
#include <direct.h>
#endif

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

namespace jevcore::io {
namespace {

std::unexpected<Error> scratch_failure(std::error_code error = {errno, std::generic_category()}) {
  return fail("the folder for temporary files cannot be written: {}", error.message());
}

bool make_private_folder(const Path& path) {
#ifdef _WIN32
  // Each user has a folder of their own for temporary files.
  return _wmkdir(path.c_str()) == 0;
#else
  return mkdir(path.c_str(), S_IRWXU) == 0;
#endif
}

}  // namespace

Result<ScratchFolder> ScratchFolder::create() {
  std::error_code error;
  const Path temporary = std::filesystem::temp_directory_path(error);
  Path path = error ? temporary : std::filesystem::absolute(temporary, error);
  if (error) {
    return scratch_failure(error);
  }
  std::random_device random;
  path /= fmt::format("jevcore-{:08x}{:08x}", random(), random());
  if (!make_private_folder(path)) {
    return scratch_failure();
  }
  return ScratchFolder(std::move(path));
}

ScratchFolder::~ScratchFolder() {
  if (std::error_code ignored; !path_.empty()) {
    std::filesystem::remove_all(path_, ignored);
  }
}

Result<Path> ScratchFolder::write(
    std::string_view name, const std::function<Result<void>(const OutputSink&)>& fill) const {
  Path path = path_ / to_path(name);
  std::ofstream file(path, std::ios::binary);
  JEV_CHECK(fill([&](std::string_view bytes) {
    file.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    return file ? Result<void>() : scratch_failure();
  }));
  file.close();
  return file ? Result<Path>(std::move(path)) : scratch_failure();
}

}  // namespace jevcore::io
