#include "binary/support/child.hpp"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <utility>

namespace blackbox {
namespace {

using namespace std::chrono_literals;

// Only a hang should ever take this long, even under an emulator on a busy machine.
constexpr auto longest_wait = 60s;

bool steers_the_product(std::string_view name) {
  const std::array prefixes{"JEV_",  "TYPESAFE_", "OPENROUTER_", "OPENAI_", "SSL_CERT_",
                            "CURL_", "GIT_",      "DSH_",        "NO_COLOR"};
  return name.ends_with("_proxy") || name.ends_with("_PROXY") ||
         std::ranges::any_of(prefixes, [&](auto prefix) { return name.starts_with(prefix); });
}

std::vector<std::string> environment(const Env& added) {
  // The developer's own git configuration must not decide which files are ignored.
  const Env own = Env{{"GIT_CONFIG_GLOBAL", "/dev/null"}, {"GIT_CONFIG_NOSYSTEM", "1"}} + added;
  std::vector<std::string> entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string text = *entry;
    const std::string name = text.substr(0, text.find('='));
    if (!steers_the_product(name) && !own.contains(name)) {
      entries.push_back(text);
    }
  }
  for (const auto& [name, value] : own) {
    entries.emplace_back(name).append("=").append(value);
  }
  return entries;
}

std::vector<char*> c_array(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  std::ranges::transform(strings, pointers.begin(), [](auto& text) { return text.data(); });
  return pointers;
}

struct Pipe {
  int reader = -1;
  int writer = -1;
};

Pipe open_pipe() {
  std::array<int, 2> ends{};
  checked(pipe(ends.data()), "pipe");
  return {ends[0], ends[1]};
}

Pipe open_terminal() {
  Pipe ends;
  const winsize size{.ws_row = 30, .ws_col = 100};
  checked(openpty(&ends.reader, &ends.writer, nullptr, nullptr, &size), "openpty");
  return ends;
}

void close_once(int& descriptor) {
  if (descriptor >= 0) {
    close(std::exchange(descriptor, -1));
  }
}

void read_some(int& descriptor, std::string& text) {
  std::array<char, 65536> buffer;
  const ssize_t size = read(descriptor, buffer.data(), buffer.size());
  if (size > 0) {
    text.append(buffer.data(), size);
  } else {
    close_once(descriptor);
  }
}

std::string tail_of(const std::string& text) {
  return text.substr(text.size() - std::min<size_t>(text.size(), 3000));
}

}  // namespace

Env operator+(const Env& base, Env changes) {
  changes.insert(base.begin(), base.end());
  return changes;
}

int checked(int result, const char* call) {
  if (result == -1) {
    throw std::system_error(errno, std::generic_category(), call);
  }
  return result;
}

Child::Child(const std::string& program, const Launch& launch) {
  std::ignore = std::signal(SIGPIPE, SIG_IGN);
  std::vector<std::string> args = launch.args;
  args.insert(args.begin(), program);
  std::vector<std::string> entries = environment(launch.env);
  const std::vector<char*> argv = c_array(args);
  const std::vector<char*> envp = c_array(entries);

  const Pipe input = launch.input_file.empty()
                         ? open_pipe()
                         : Pipe{checked(open(launch.input_file.c_str(), O_RDONLY), "open")};
  const Pipe output = launch.terminal ? open_terminal() : open_pipe();
  const Pipe errors = launch.terminal ? Pipe{.writer = dup(output.writer)} : open_pipe();

  pid_ = checked(fork(), "fork");
  if (pid_ == 0) {
    // A group of its own, so that what a wrapper script starts ends with it.
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::ignore = std::signal(SIGPIPE, SIG_DFL);
    std::ignore = std::signal(SIGINT, SIG_DFL);
    std::ignore = std::signal(SIGHUP, SIG_DFL);
    dup2(input.reader, STDIN_FILENO);
    dup2(output.writer, STDOUT_FILENO);
    dup2(errors.writer, STDERR_FILENO);
    closefrom(STDERR_FILENO + 1);
    if (launch.before_exec) {
      launch.before_exec();
    }
    if (launch.directory.empty() || chdir(launch.directory.c_str()) == 0) {
      execvpe(argv[0], argv.data(), envp.data());
    }
    _exit(127);
  }
  close(input.reader);
  close(output.writer);
  close(errors.writer);
  in_ = input.writer;
  out_ = output.reader;
  err_ = errors.reader;
  fcntl(in_, F_SETFL, O_NONBLOCK);
}

Child::~Child() {
  if (running()) {
    kill(-pid_, SIGKILL);
    kill(pid_, SIGKILL);  // It may not have made its group yet.
    waitpid(pid_, nullptr, 0);
  }
  close_once(in_);
  close_once(out_);
  close_once(err_);
}

void Child::write(std::string_view text) {
  if (unwritten() == 0) {
    input_.clear();
    written_ = 0;
  }
  input_ += text;
}

void Child::end_input() {
  input_ends_ = true;
}

void Child::close_output() {
  close_once(out_);
}

void Child::signal(int number) const {
  checked(kill(pid_, number), "kill");
}

void Child::wait_until(std::string_view what, const std::function<bool()>& done) {
  const auto deadline = Clock::now() + longest_wait;
  while (!done()) {
    if (ended() || Clock::now() > deadline) {
      const std::string cause = ended() ? "exit " + std::to_string(status_) : "time-out";
      throw std::runtime_error(cause + " while waiting for " + std::string(what) +
                               "\nstdout: " + tail_of(out) + "\nstderr: " + tail_of(err));
    }
    serve_pipes();
  }
}

void Child::idle(Clock::duration time) {
  const auto end = Clock::now() + time;
  while (Clock::now() < end) {
    serve_pipes();
  }
}

int Child::wait() {
  wait_until("the process to end", [&] { return ended(); });
  return status_;
}

bool Child::ended() const {
  return !running() && (out_ < 0 || !reading_) && err_ < 0;
}

void Child::serve_pipes() {
  if (input_ends_ && unwritten() == 0) {
    close_once(in_);
  }
  std::array<pollfd, 3> pipes{
      {{unwritten() > 0 ? in_ : -1, POLLOUT}, {reading_ ? out_ : -1, POLLIN}, {err_, POLLIN}}};
  poll(pipes.data(), pipes.size(), 5);
  if (pipes[0].revents != 0) {
    write_some();
  }
  if (pipes[1].revents != 0) {
    read_some(out_, out);
  }
  if (pipes[2].revents != 0) {
    read_some(err_, err);
  }
  if (Clock::now() - sampled_ > 10ms) {
    peak_kib();
  }
  int status = 0;
  if (running() && waitpid(pid_, &status, WNOHANG) == pid_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
}

void Child::write_some() {
  const ssize_t size = ::write(in_, &input_[written_], unwritten());
  if (size >= 0) {
    written_ += size;
  } else if (errno != EAGAIN) {
    close_once(in_);
  }
}

// Not wait4's figure: that counts the test's own memory, which the child had until exec. The
// latest sample stands, since an early one may have been taken before exec too.
long Child::peak_kib() {
  sampled_ = Clock::now();
  if (const long peak = running() ? status_field("VmHWM:") : 0; peak > 0) {
    peak_kib_ = peak;
  }
  return peak_kib_;
}

long Child::resident_kib() const {
  return status_field("VmRSS:");
}

long Child::descriptors() const {
  return std::distance(std::filesystem::directory_iterator("/proc/" + std::to_string(pid_) + "/fd"),
                       {});
}

bool Child::is_asleep() const {
  std::string stat;
  std::getline(std::ifstream("/proc/" + std::to_string(pid_) + "/stat"), stat);
  return stat.contains(") S ");
}

long Child::status_field(std::string_view name) const {
  std::ifstream status("/proc/" + std::to_string(pid_) + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(name)) {
      return std::stol(line.substr(name.size()));
    }
  }
  return 0;
}

std::string run_tool(const std::string& program, const Launch& launch) {
  Child child(program, launch);
  child.end_input();
  if (const int status = child.wait(); status != 0) {
    throw std::runtime_error(program + " exited with " + std::to_string(status) + ": " + child.err);
  }
  return child.out;
}

}  // namespace blackbox
