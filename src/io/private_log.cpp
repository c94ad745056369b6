#include "io/private_log.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

namespace jevcore::io {
namespace {

std::unexpected<Error> log_failure() {
  return fail("{}", std::generic_category().message(errno));
}

#ifdef _WIN32

int open_log(const Path& path) {
  return _wopen(path.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_BINARY | O_NOINHERIT,
                S_IREAD | S_IWRITE);
}

/// A file on Windows has the permissions of its folder.
Result<void> make_private(int /*descriptor*/) {
  return {};
}

#else

int open_log(const Path& path) {
  return open(path.c_str(),
              O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC,
              S_IRUSR | S_IWUSR);
}

Result<void> make_private(int descriptor) {
  struct stat status{};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid()) {
    return fail("it is not a regular file of this user's");
  }
  const bool is_shared = (status.st_mode & (S_IRWXG | S_IRWXO)) != 0;
  return is_shared && fchmod(descriptor, S_IRUSR | S_IWUSR) != 0 ? log_failure() : Result<void>();
}

#endif

Result<void> write_privately(int descriptor, std::string_view line) {
  JEV_CHECK(make_private(descriptor));
  const auto written = ::write(descriptor, line.data(), static_cast<unsigned>(line.size()));
  if (written < 0) {
    return log_failure();
  }
  return std::cmp_equal(written, line.size()) ? Result<void>() : fail("it has no more room");
}

}  // namespace

Result<void> append_to_private_log(const Path& path, std::string_view line) {
  const int descriptor = open_log(path);
  if (descriptor < 0) {
    return log_failure();
  }
  auto written = write_privately(descriptor, line);
  close(descriptor);
  return written;
}

}  // namespace jevcore::io
