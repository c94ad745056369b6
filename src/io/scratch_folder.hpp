#pragma once

#include "base/result.hpp"
#include "io/os.hpp"
#include "io/program.hpp"

#include <functional>
#include <string_view>
#include <utility>

namespace jevcore::io {

/// A temporary folder that only this user can enter. It is removed with this object.
class ScratchFolder {
public:
  static Result<ScratchFolder> create();

  ScratchFolder(ScratchFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
  ScratchFolder& operator=(ScratchFolder&&) = delete;
  ~ScratchFolder();

  const Path& path() const { return path_; }
  /// Makes a file in it of all that `fill` gives to its sink.
  Result<Path> write(std::string_view name,
                     const std::function<Result<void>(const OutputSink&)>& fill) const;

private:
  explicit ScratchFolder(Path path) : path_(std::move(path)) {}

  Path path_;
};

}  // namespace jevcore::io
