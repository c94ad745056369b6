#include "base/text.hpp"
#include "io/os.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#if __has_include(<linux/openat2.h>)
#include <linux/openat2.h>
#include <sys/syscall.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
extern char** environ;
#endif

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <system_error>
#include <thread>
#include <tuple>

namespace jevcore::io {
namespace {

std::atomic<bool> writing_a_line;
std::atomic<int> pending_signal;
/// While interrupts are deferred, the pipe on which the handler tells of one.
std::atomic<int> interrupt_pipe = -1;
std::atomic<bool> is_deferred;

std::unexpected<Error> os_failure(int code = errno) {
  return fail("{}", std::generic_category().message(code));
}

int descriptor_of(Stream stream) {
  return stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO;
}

/// Dying of the signal itself lets a calling shell stop too. Process 1 cannot, hence the exit.
[[noreturn]] void die_of(int signal) {
  static_cast<void>(std::raise(signal));
  _exit(128 + signal);
}

void on_stop_signal(int signal) {
  pending_signal = signal;
  if (const int pipe = interrupt_pipe; pipe >= 0) {
    const int saved = errno;
    is_deferred = true;
    std::ignore = ::write(pipe, "!", 1);
    errno = saved;
  } else if (!writing_a_line) {
    die_of(signal);
  }
}

/// The handler runs once, so a second signal ends the process whatever it is doing.
void catch_once(int signal) {
  struct sigaction action{};
  action.sa_handler = on_stop_signal;
  action.sa_flags = SA_RESETHAND | SA_NODEFER;
  sigaction(signal, &action, nullptr);
}

/// After an interrupt, a reader that takes nothing for a second is not waited for.
bool can_write_soon(int descriptor) {
  pollfd wanted{.fd = descriptor, .events = POLLOUT};
  return poll(&wanted, 1, 1000) > 0;
}

/// Whether a failed read or write is worth repeating. A host may hand over non-blocking streams.
bool wait_to_repeat(int descriptor, short event) {
  if (errno == EAGAIN) {
    pollfd wanted{.fd = descriptor, .events = event};
    poll(&wanted, 1, -1);
    return true;
  }
  return errno == EINTR;
}

}  // namespace

void prepare_process() {
#ifdef __GLIBC__
  // Left to itself, glibc raises these after one large line or reply, and then never gives back.
  // NOLINTBEGIN(concurrency-mt-unsafe): no other thread exists yet.
  mallopt(M_MMAP_THRESHOLD, mebibyte);
  mallopt(M_TRIM_THRESHOLD, 2 * mebibyte);
  // NOLINTEND(concurrency-mt-unsafe)
#endif
  struct sigaction action{};
  action.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &action, nullptr);
  // A limit on the size of files then fails the write, as a full disk does.
  sigaction(SIGXFSZ, &action, nullptr);
  catch_once(SIGINT);
  catch_once(SIGTERM);
}

DeferredInterrupts::DeferredInterrupts(std::function<void()> wake) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  // The thread inherits this mask, so that signals go to the loop and can end a write that is
  // stuck.
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  std::thread([heard = ends[0], wake = std::move(wake)] {
    for (char sign = 0; ::read(heard, &sign, 1) == 1;) {
      wake();
    }
    close(heard);
  }).detach();
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  interrupt_pipe = ends[1];
  // Under nohup, a hang-up stays ignored.
  if (struct sigaction old{}; sigaction(SIGHUP, nullptr, &old) == 0 && old.sa_handler != SIG_IGN) {
    catch_once(SIGHUP);
  }
}

DeferredInterrupts::~DeferredInterrupts() {
  close(interrupt_pipe.exchange(-1));
}

bool was_interrupted() {
  return is_deferred;
}

void end_if_interrupted() {
  if (is_deferred && pending_signal != 0) {
    die_of(pending_signal);
  }
}

std::vector<std::string> arguments(int count, char** values) {
  return {values + (count > 0 ? 1 : 0), values + count};
}

std::map<std::string, std::string, std::less<>> environment_variables() {
  std::map<std::string, std::string, std::less<>> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    if (const auto equals = text.find('='); equals != std::string_view::npos) {
      variables.emplace(text.substr(0, equals), text.substr(equals + 1));
    }
  }
  return variables;
}

Result<Path> executable_path() {
#ifdef __APPLE__
  std::array<char, 4096> link{};
  auto size = static_cast<std::uint32_t>(link.size());
  _NSGetExecutablePath(link.data(), &size);
#else
  const auto link = std::to_array("/proc/self/exe");
#endif
  std::error_code error;
  Path path = std::filesystem::canonical(link.data(), error);
  return error ? os_failure(error.value()) : Result<Path>(std::move(path));
}

Path standard_input_path() {
  return "/dev/stdin";
}

Path real_path(const Path& path, std::error_code& error) {
  return std::filesystem::canonical(path, error);
}

bool write(Stream stream, std::string_view bytes) {
  while (!bytes.empty()) {
    const bool is_hurried = pending_signal != 0;
    if (is_hurried && !can_write_soon(descriptor_of(stream))) {
      return false;
    }
    // A pipe that has room takes this much without blocking.
    const std::size_t size =
        is_hurried ? std::min<std::size_t>(bytes.size(), PIPE_BUF) : bytes.size();
    const auto count = ::write(descriptor_of(stream), bytes.data(), size);
    if (count >= 0) {
      bytes.remove_prefix(count);
    } else if (!wait_to_repeat(descriptor_of(stream), POLLOUT)) {
      return false;
    }
  }
  return true;
}

bool write_uninterrupted(Stream stream, std::string_view bytes) {
  writing_a_line = true;
  const bool written = pending_signal == 0 && write(stream, bytes);
  writing_a_line = false;
  if (pending_signal != 0 && !is_deferred) {
    die_of(pending_signal);
  }
  return written;
}

bool is_terminal(Stream stream) {
  return isatty(descriptor_of(stream)) == 1;
}

std::size_t terminal_columns(Stream stream) {
  winsize size{};
  return ioctl(descriptor_of(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

void exit_when_output_closes() {
  std::thread([] {
    // With no events asked for, only a hang-up or an error ends the wait.
    pollfd output{.fd = STDOUT_FILENO};
    while (poll(&output, 1, -1) < 0 && errno == EINTR) {
    }
    if (output.revents == 0) {
      return;
    }
    // Taking the pipe keeps the loop from closing it meanwhile.
    if (const int pipe = interrupt_pipe.exchange(-1); pipe >= 0) {
      // The loop ends the process once it has put its work away, unless it is stuck.
      is_deferred = true;
      std::ignore = ::write(pipe, "!", 1);
      std::this_thread::sleep_for(std::chrono::seconds(2));
    }
    _exit(0);
  }).detach();
}

Result<File> File::standard_input() {
  const int descriptor = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
  return descriptor < 0 ? os_failure() : Result<File>(File(descriptor));
}

Result<File> File::open(const Path& path) {
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY);
  return descriptor < 0 ? os_failure() : Result<File>(File(descriptor));
}

Result<File> File::open_regular(const Path& canonical) {
  constexpr int to_read = O_RDONLY | O_NONBLOCK | O_NOCTTY;
#ifdef O_PATH
  constexpr int pass_through = O_PATH | O_DIRECTORY;
#else
  constexpr int pass_through = O_RDONLY | O_DIRECTORY;
#endif
  File file(closed);
#if defined(SYS_openat2) && defined(RESOLVE_NO_SYMLINKS)
  // One call does what the loop does in two for each folder. Not every kernel has it.
  const open_how how{.flags = to_read | O_CLOEXEC, .mode = 0, .resolve = RESOLVE_NO_SYMLINKS};
  file.handle_ = syscall(SYS_openat2, AT_FDCWD, canonical.c_str(), &how, sizeof how);
#endif
  for (auto part = file.handle_ == closed ? canonical.begin() : canonical.end();
       part != canonical.end(); ++part) {
    const bool last = std::next(part) == canonical.end();
    const int mode = last ? to_read : pass_through;
    File next(openat(static_cast<int>(file.handle_), part->c_str(), mode | O_NOFOLLOW | O_CLOEXEC));
    if (next.handle_ == closed) {
      return os_failure();
    }
    std::swap(file.handle_, next.handle_);
  }
  struct stat status{};
  if (fstat(static_cast<int>(file.handle_), &status) != 0 || !S_ISREG(status.st_mode)) {
    return fail("it is not a regular file");
  }
  return file;
}

File::~File() {
  if (handle_ != closed) {
    close(static_cast<int>(handle_));
  }
}

Result<std::size_t> File::read(std::span<char> buffer) const {
  const auto descriptor = static_cast<int>(handle_);
  while (true) {
    if (const auto count = ::read(descriptor, buffer.data(), buffer.size()); count >= 0) {
      return count;
    }
    if (!wait_to_repeat(descriptor, POLLIN)) {
      return os_failure();
    }
  }
}

}  // namespace jevcore::io
