#pragma once

#include "base/sha256.hpp"
#include "store/sqlite.hpp"

#include <map>
#include <memory>

namespace jevcore::store {

using Replies = std::map<Digest, schedule::KeptReply>;

/// Whether the file is a store that this release can use, or is empty. Changes nothing.
Stored<void> inspect_file(const io::Path& path);

/// The store's file, while it is open. Nothing here waits for a lock.
class Connection {
public:
  /// Null if there is nothing to read.
  static Stored<std::unique_ptr<Connection>> open(const io::Path& path, bool writes);

  Connection(Database database, Statement select, Statement insert);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  Stored<std::optional<schedule::KeptReply>> find(const Digest& digest);
  /// All of them or none.
  Stored<void> write(const Replies& replies);

private:
  Stored<void> insert_all(const Replies& replies);

  Database database_;
  Statement select_;
  Statement insert_;
  bool is_logging_ = false;
};

}  // namespace jevcore::store
