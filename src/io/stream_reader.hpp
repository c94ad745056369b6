#pragma once

#include "base/result.hpp"
#include "io/inbox.hpp"
#include "io/os.hpp"

#include <memory>
#include <optional>
#include <string>

namespace jevcore::io {

/// Reads a pipe, a terminal or a file without blocking the loop, and only a bounded way ahead.
class StreamReader {
public:
  struct Chunk {
    std::string bytes;
    bool last = false;
    std::optional<Error> error;
  };

  StreamReader(File file, std::shared_ptr<Inbox> inbox);
  StreamReader(const StreamReader&) = delete;
  StreamReader& operator=(const StreamReader&) = delete;
  ~StreamReader();

  /// Some of what has arrived, which may be nothing. Never blocks.
  Chunk take();

  /// Sleeps until there is more to take, something reaches the inbox, or `until`.
  void wait(Time until);
  /// What any other sleep must poll, to end when there is more. None after the last chunk, or
  /// where the inbox tells.
  std::optional<int> descriptor() const;

private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace jevcore::io
