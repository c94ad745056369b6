#pragma once

#include "base/time.hpp"
#include "io/os.hpp"
#include "schedule/kept_reply.hpp"

#include <map>
#include <memory>
#include <string>

namespace jevcore::store {

class Connection;

/// Answers kept between runs, in an SQLite file that several processes may share. It is open only
/// while it is in use, so that at rest it is one whole file. docs/internals/store.md gives its
/// format.
class AnswerStore final : public schedule::ReplyStore {
public:
  enum class Access { read, write };

  /// `name` says in errors which file this is to the user.
  AnswerStore(io::Path path, Access access, std::string name);
  ~AnswerStore() override;

  /// Whether the path is free for a store, or holds one that this release can use. Changes nothing.
  Result<void> inspect() const;

  std::expected<std::optional<schedule::KeptReply>, schedule::StoreError> find(
      const Digest& digest) override;
  /// It is written by the next `advance` or `close`.
  void keep(const Digest& digest, const schedule::KeptReply& kept) override;

  /// Writes what it can without waiting, and closes the file once it has gone unused for a moment.
  /// The owner calls it on each turn of its loop, and no later than `next_wake`. An error means
  /// that answers were lost.
  Result<void> advance(Time now);
  Time next_wake() const;
  /// Writes, and closes the file. What a lock keeps out for longer than `wait` stays unwritten.
  Result<void> close(Millis wait);
  /// Closes the store, and deletes its files if it may write.
  void remove();

private:
  std::expected<void, schedule::StoreError> connect();
  std::expected<void, schedule::StoreError> write_pending();
  std::string named(std::string_view reason) const;

  io::Path path_;
  Access access_;
  std::string name_;
  std::unique_ptr<Connection> connection_;
  std::map<Digest, schedule::KeptReply> pending_;
  bool was_used_ = false;
  Time idle_at_ = never;
  Time next_write_ = Time::min();
};

}  // namespace jevcore::store
