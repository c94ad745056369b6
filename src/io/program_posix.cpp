#include "base/text.hpp"
#include "io/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <system_error>
#include <utility>

namespace jevcore::io {
namespace {

std::vector<char*> as_c_array(const std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (std::size_t i = 0; i < strings.size(); ++i) {
    pointers[i] = const_cast<char*>(strings[i].c_str());
  }
  return pointers;
}

class PosixChild final : public Child {
public:
  PosixChild() = default;
  PosixChild(const PosixChild&) = delete;
  PosixChild& operator=(const PosixChild&) = delete;

  ~PosixChild() override {
    for (const pollfd& stream : streams_) {
      close(stream.fd);
    }
    if (id_ > 0) {
      kill(id_, SIGKILL);
      while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
      }
    }
  }

  /// Gives an errno value, or 0.
  int spawn(const Path& path, const Program& program) {
    // A child that another thread started meanwhile would hold these pipes open.
    static std::mutex spawning;
    const std::scoped_lock lock(spawning);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    std::array<int, 2> write_ends{-1, -1};
    int error = 0;
    for (std::size_t i = 0; i < streams_.size() && error == 0; ++i) {
      std::array<int, 2> ends{-1, -1};
      error = pipe(ends.data()) == 0 ? 0 : errno;
      for (const int end : ends) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
      }
      streams_[i].fd = ends[0];
      write_ends[i] = ends[1];
      posix_spawn_file_actions_adddup2(&actions, ends[1], i == 0 ? STDOUT_FILENO : STDERR_FILENO);
    }
    pid_t id = 0;
    if (error == 0) {
      error = posix_spawn(&id, path.c_str(), &actions, nullptr, as_c_array(program.command).data(),
                          as_c_array(program.variables).data());
    }
    id_ = error == 0 ? id : 0;
    posix_spawn_file_actions_destroy(&actions);
    for (const int end : write_ends) {
      close(end);
    }
    return error;
  }

  bool read(std::string& output, std::string& errors) override {
    if (streams_[0].fd < 0 && streams_[1].fd < 0) {
      return false;
    }
    if (poll(streams_.data(), streams_.size(), 50) > 0) {
      read_ready(streams_[0], output);
      read_ready(streams_[1], errors);
    }
    return true;
  }

  std::optional<bool> outcome() override {
    int status = -1;
    if (waitpid(id_, &status, WNOHANG) == 0) {
      return std::nullopt;
    }
    id_ = 0;
    return status == 0;
  }

private:
  static void read_ready(pollfd& stream, std::string& text) {
    if (stream.revents == 0) {
      return;
    }
    std::array<char, 16384> buffer;
    if (const auto count = ::read(stream.fd, buffer.data(), buffer.size()); count > 0) {
      text.append(buffer.data(), count);
    } else {
      close(std::exchange(stream.fd, -1));
    }
  }

  pid_t id_ = 0;
  std::array<pollfd, 2> streams_{{{-1, POLLIN, 0}, {-1, POLLIN, 0}}};
};

}  // namespace

Result<Path> find_program(const std::string& name) {
  const std::string folders = environment_variables()["PATH"];
  for (const auto folder : split(folders, path_list_separator)) {
    if (Path path = Path(folder) / name; path.is_absolute() && access(path.c_str(), X_OK) == 0) {
      return path;
    }
  }
  return fail("{} is not on PATH", name);
}

Result<std::unique_ptr<Child>> Child::start(const Program& program) {
  JEV_TRY(path, find_program(program.command.front()));
  auto child = std::make_unique<PosixChild>();
  if (const int error = child->spawn(path, program); error != 0) {
    return fail("{} cannot be started: {}", program.command.front(),
                std::generic_category().message(error));
  }
  return child;
}

}  // namespace jevcore::io
