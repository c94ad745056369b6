#pragma once

#include "base/result.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

/// Everything that differs between operating systems. All text is UTF-8.
namespace jevcore::io {

using Path = std::filesystem::path;

inline Path to_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

/// With `/` between the parts on every system.
inline std::string to_text(const Path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

#ifdef _WIN32
inline constexpr bool on_windows = true;
#else
inline constexpr bool on_windows = false;
#endif

inline constexpr std::string_view path_list_separator = on_windows ? ";" : ":";

/// Makes the standard streams carry plain bytes, a closed pipe an error rather than a signal, and
/// an interrupt or termination request the end of the process.
void prepare_process();

/// While it lives, the first interrupt, termination request or hang-up does not end the process: it
/// is noted, and `wake` is called on another thread. A second one still ends it at once.
class DeferredInterrupts {
public:
  /// `wake` must not throw, and must own all that it uses.
  explicit DeferredInterrupts(std::function<void()> wake);
  DeferredInterrupts(const DeferredInterrupts&) = delete;
  DeferredInterrupts& operator=(const DeferredInterrupts&) = delete;
  ~DeferredInterrupts();
};

bool was_interrupted();
/// Ends the process as a deferred interrupt would have, if there was one.
void end_if_interrupted();

std::vector<std::string> arguments(int count, char** values);
std::map<std::string, std::string, std::less<>> environment_variables();
Result<Path> executable_path();

/// The canonical path. MinGW's std::filesystem::canonical sees no links, short names or case.
Path real_path(const Path& path, std::error_code& error);
/// Leads to the file from which standard input was redirected, if it was.
Path standard_input_path();

enum class Stream { output, error };

/// Blocks until all is written. False if the stream is closed.
bool write(Stream stream, std::string_view bytes);
/// Like write, but an interrupt waits for it, so that no line is left half printed unless
/// the reader has stalled.
bool write_uninterrupted(Stream stream, std::string_view bytes);

bool is_terminal(Stream stream);
std::size_t terminal_columns(Stream stream);

/// From now on, the process ends as soon as nobody can read its output, where the system tells.
/// While interrupts are deferred, that counts as one first.
void exit_when_output_closes();

/// A file open for reading. Errors give the reason alone, without the path.
class File {
public:
  static Result<File> standard_input();
  /// Whatever the path names, a pipe included.
  static Result<File> open(const Path& path);
  /// A regular file at a canonical path. Never blocks, and fails if a link has been put anywhere
  /// along the path since it was resolved.
  static Result<File> open_regular(const Path& canonical);

  File(File&& other) noexcept : handle_(std::exchange(other.handle_, closed)) {}
  File& operator=(File&&) = delete;
  ~File();

  void swap(File& other) noexcept { std::swap(handle_, other.handle_); }

  /// Blocks for at least one byte; 0 at the end.
  Result<std::size_t> read(std::span<char> buffer) const;

  std::intptr_t handle() const { return handle_; }

private:
  static constexpr std::intptr_t closed = -1;

  explicit File(std::intptr_t handle) : handle_(handle) {}

  std::intptr_t handle_;
};

}  // namespace jevcore::io
