#include "store/answer_store.hpp"

#include "store/connection.hpp"

#include <filesystem>
#include <thread>
#include <utility>

namespace jevcore::store {

AnswerStore::AnswerStore(io::Path path, Access access, std::string name)
    : path_(std::move(path)), access_(access), name_(std::move(name)) {}

AnswerStore::~AnswerStore() = default;

std::string AnswerStore::named(std::string_view reason) const {
  return fmt::format("cannot use {}: {}", name_, reason);
}

Result<void> AnswerStore::inspect() const {
  namespace fs = std::filesystem;
  std::error_code error;
  const auto status = fs::status(path_, error);
  if (status.type() == fs::file_type::not_found) {
    return fs::is_directory(path_.parent_path(), error)
               ? Result<void>()
               : fail("{}", named("its folder does not exist"));
  }
  if (!fs::is_regular_file(status)) {
    return fail("{}", named(error ? error.message() : "it is not a regular file"));
  }
  const auto inspected = inspect_file(path_);
  return inspected ? Result<void>() : fail("{}", named(inspected.error().message));
}

Stored<void> AnswerStore::connect() {
  was_used_ = true;
  if (!connection_) {
    JEV_TRY(opened, Connection::open(path_, access_ == Access::write));
    connection_ = std::move(opened);
  }
  return {};
}

Stored<std::optional<schedule::KeptReply>> AnswerStore::find(const Digest& digest) {
  if (const auto unwritten = pending_.find(digest); unwritten != pending_.end()) {
    return unwritten->second;
  }
  auto found = [&]() -> Stored<std::optional<schedule::KeptReply>> {
    JEV_CHECK(connect());
    return connection_ ? connection_->find(digest) : std::nullopt;
  }();
  if (!found) {
    found.error().message = named(found.error().message);
  }
  return found;
}

void AnswerStore::keep(const Digest& digest, const schedule::KeptReply& kept) {
  if (access_ == Access::read) {
    return;
  }
  if (kept.kind == schedule::KeptReply::Kind::answered) {
    pending_.insert_or_assign(digest, kept);
  } else {
    pending_.emplace(digest, kept);
  }
}

/// After a lock, the answers stay for another try, up to a bound on their memory.
Stored<void> AnswerStore::write_pending() {
  constexpr std::size_t most_pending = 100'000;
  if (pending_.empty()) {
    return {};
  }
  auto written = connect();
  written = written ? connection_->write(pending_) : written;
  if (written || !written.error().is_busy || pending_.size() > most_pending) {
    pending_.clear();
  }
  return written;
}

Result<void> AnswerStore::advance(Time now) {
  const auto written = now >= next_write_ ? write_pending() : Stored<void>();
  if (!written) {
    next_write_ = now + Millis(20);
  }
  if (std::exchange(was_used_, false)) {
    idle_at_ = now + Millis(200);
  } else if (now >= idle_at_) {
    connection_.reset();
    idle_at_ = never;
  }
  return written || !pending_.empty() ? Result<void>() : fail("{}", named(written.error().message));
}

Time AnswerStore::next_wake() const {
  return pending_.empty() ? idle_at_ : next_write_;
}

Result<void> AnswerStore::close(Millis wait) {
  const Time until = Clock::now() + wait;
  auto written = write_pending();
  while (!pending_.empty() && Clock::now() < until) {
    std::this_thread::sleep_for(Millis(5));
    written = write_pending();
  }
  connection_.reset();
  return written ? Result<void>() : fail("{}", named(written.error().message));
}

void AnswerStore::remove() {
  pending_.clear();
  connection_.reset();
  if (access_ == Access::write) {
    for (const char* const ending : {"-wal", "-shm", "-journal", ""}) {
      std::error_code ignored;
      std::filesystem::remove(io::Path(path_) += ending, ignored);
    }
  }
}

}  // namespace jevcore::store
