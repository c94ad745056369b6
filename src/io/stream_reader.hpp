#pragma once

#include "base/result.hpp"
#include "io/inbox.hpp"
#include "io/os.hpp"

#include <memory>
#include <optional>
#include <string>

namespace jevcore::io {

/// Reads a file on a thread of its own, a bounded way ahead, and wakes the inbox when there is
/// more. A thread is the one way that serves pipes, terminals and files alike on every system.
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

  /// What has arrived since the last call, which may be nothing. Never blocks.
  Chunk take();

private:
  struct Shared;
  std::shared_ptr<Shared> shared_;
};

}  // namespace jevcore::io
