#pragma once

#include "base/result.hpp"
#include "io/os.hpp"
#include "schedule/kept_reply.hpp"

#include <memory>
#include <optional>
#include <string>

namespace jevcore::store {

/// Answers kept between runs, in an SQLite file that several processes may share. The file is not
/// opened, or created, before the first lookup. docs/jobs.md gives its format.
class AnswerStore final : public schedule::ReplyStore {
public:
  enum class Access { read, write };

  /// `name` says in errors which file this is to the user.
  AnswerStore(io::Path path, Access access, std::string name);
  ~AnswerStore() override;

  /// Whether the path is free for a store, or holds one that this release can use. Changes nothing.
  Result<void> inspect() const;

  Result<std::optional<schedule::KeptReply>> find(const Digest& digest) override;
  Result<void> keep(const Digest& digest, const schedule::KeptReply& kept) override;

  /// Closes the store, and deletes its files if it may write.
  void remove();

private:
  class Connection;

  Result<void> connect();
  std::unexpected<Error> named(const Error& error) const;

  io::Path path_;
  Access access_;
  std::string name_;
  std::unique_ptr<Connection> connection_;
};

}  // namespace jevcore::store
