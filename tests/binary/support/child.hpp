// A child process whose pipes are served by the test's own thread, so that a test decides when
// its output is read.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace blackbox {

using Clock = std::chrono::steady_clock;
using Env = std::map<std::string, std::string>;

// The entries of both. Those on the right win.
Env operator+(const Env& base, Env changes);

struct Launch {
  std::vector<std::string> args;
  Env env;  // Added to the test's own environment, less every setting that the product reads.
  std::string directory;
  std::string input_file;             // Standard input, in place of a pipe.
  bool terminal = false;              // Both outputs go to one pseudo-terminal, read as `out`.
  std::function<void()> before_exec;  // Runs after fork: system calls only.
};

class Child {
public:
  Child(const std::string& program, const Launch& launch);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  // Queues input. It is written while the test waits.
  void write(std::string_view text);
  // Ends the input once all that is queued has been written.
  void end_input();
  void close_output();
  void set_reading(bool reading) { reading_ = reading; }
  void signal(int number) const;

  // Serves the pipes until `done`. Throws if the child ends first or takes far too long.
  void wait_until(std::string_view what, const std::function<bool()>& done);
  void idle(Clock::duration time);
  // The exit status, or 128 plus the number of the fatal signal.
  int wait();

  bool running() const { return status_ < 0; }
  size_t unwritten() const { return input_.size() - written_; }

  // From /proc. The peak is sampled while waiting, so it outlives the child.
  long peak_kib();
  long resident_kib() const;
  long descriptors() const;
  bool is_asleep() const;

  std::string out;
  std::string err;

private:
  void serve_pipes();
  void write_some();
  bool ended() const;
  long status_field(std::string_view name) const;

  pid_t pid_ = -1;
  int in_ = -1;
  int out_ = -1;
  int err_ = -1;
  int status_ = -1;
  std::string input_;
  size_t written_ = 0;
  bool input_ends_ = false;
  bool reading_ = true;
  long peak_kib_ = 0;
  Clock::time_point sampled_;
};

// Runs a tool that a test needs, such as git, and gives its output. Throws if it fails.
std::string run_tool(const std::string& program, const Launch& launch);

// The result of a system call. Throws if that is -1.
int checked(int result, const char* call);

}  // namespace blackbox
