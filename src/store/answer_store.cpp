#include "store/answer_store.hpp"

#include "store/sqlite.hpp"

#include <cstdint>
#include <system_error>
#include <utility>

namespace jevcore::store {
namespace {

namespace fs = std::filesystem;
using schedule::KeptReply;

/// "JEVS", in the field that SQLite sets aside to tell one program's files from another's.
constexpr std::uint32_t application_id = 0x4A455653;
constexpr std::uint32_t format_version = 1;

constexpr std::string_view table = R"(
CREATE TABLE IF NOT EXISTS replies (
  digest BLOB PRIMARY KEY,
  kind INTEGER NOT NULL,
  model TEXT NOT NULL,
  answers TEXT NOT NULL,
  kept_at INTEGER NOT NULL
) WITHOUT ROWID)";

std::uint32_t number_at(std::string_view header, std::size_t offset) {
  std::uint32_t number = 0;
  for (const char byte : header.substr(offset, 4)) {
    number = (number << 8U) | static_cast<std::uint8_t>(byte);
  }
  return number;
}

Result<void> require_known_version(std::uint32_t version) {
  if (version > format_version) {
    return fail("it has version {} of the format, and this release knows {}; upgrade jevcore-mcp",
                version, format_version);
  }
  return {};
}

/// True if the file is empty, and so can become a store.
Result<bool> check_header(const Database& database) {
  constexpr std::size_t header_size = 100;
  constexpr std::size_t version_offset = 60;
  constexpr std::size_t application_offset = 68;
  JEV_TRY(header, read_header(database, header_size));
  if (header.empty()) {
    return true;
  }
  if (!header.starts_with("SQLite format 3") ||
      number_at(header, application_offset) != application_id) {
    return fail("it is not a store of answers, and was left alone");
  }
  JEV_CHECK(require_known_version(number_at(header, version_offset)));
  return false;
}

/// A later release may have raised the version in its journal alone, which the header does not
/// show.
Result<std::uint32_t> current_version(const Database& database) {
  JEV_TRY(row, prepare(database, "PRAGMA user_version"));
  if (sqlite3_step(row.get()) != SQLITE_ROW) {
    return error_of(database);
  }
  return static_cast<std::uint32_t>(sqlite3_column_int(row.get(), 0));
}

}  // namespace

class AnswerStore::Connection {
public:
  /// Null if there is nothing to read.
  static Result<std::unique_ptr<Connection>> open(const io::Path& path, Access access) {
    const bool writes = access == Access::write;
    std::error_code error;
    if (!writes && !fs::exists(path, error)) {
      return nullptr;
    }
    // Even a reader may have to finish what a killed writer left. SQLite falls back to reading a
    // file that cannot be written.
    JEV_TRY(database,
            open_database(path, SQLITE_OPEN_READWRITE | (writes ? SQLITE_OPEN_CREATE : 0)));
    sqlite3_busy_timeout(database.get(), 10'000);
    JEV_TRY(is_empty, check_header(database));
    if (is_empty && writes) {
      // SQLite gives its journals the same permissions.
      fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write, error);
    }
    JEV_TRY(version, current_version(database));
    JEV_CHECK(require_known_version(version));
    if (version == 0 && !writes) {
      return nullptr;
    }
    JEV_CHECK(execute(database, "PRAGMA synchronous = NORMAL"));
    if (version == 0) {
      JEV_CHECK(execute(database, fmt::format("BEGIN IMMEDIATE; {}; PRAGMA application_id = {}; "
                                              "PRAGMA user_version = {}; COMMIT",
                                              table, application_id, format_version)));
    }
    JEV_TRY(select, prepare(database, "SELECT kind, model, answers FROM replies WHERE digest = ?"));
    JEV_TRY(insert, prepare(database,
                            "INSERT INTO replies VALUES (?, ?, ?, ?, strftime('%s')) "
                            "ON CONFLICT (digest) DO UPDATE SET kind = excluded.kind, "
                            "model = excluded.model, answers = excluded.answers, "
                            "kept_at = excluded.kept_at WHERE kind != 0"));
    return std::make_unique<Connection>(std::move(database), std::move(select), std::move(insert));
  }

  Connection(Database database, Statement select, Statement insert)
      : database_(std::move(database)), select_(std::move(select)), insert_(std::move(insert)) {}

  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// At rest the store is one plain file, which can be committed, or read where nothing can be
  /// written. This fails harmlessly while another process has it open.
  ~Connection() {
    sqlite3_busy_timeout(database_.get(), 0);
    sqlite3_exec(database_.get(), "PRAGMA journal_mode = DELETE", nullptr, nullptr, nullptr);
  }

  Result<std::optional<KeptReply>> find(const Digest& digest) {
    bind_digest(select_, digest);
    const int status = sqlite3_step(select_.get());
    Result<std::optional<KeptReply>> found;
    if (status == SQLITE_ROW) {
      const int kind = sqlite3_column_int(select_.get(), 0);
      if (kind >= 0 && kind <= static_cast<int>(KeptReply::Kind::blocked)) {
        found =
            KeptReply{static_cast<KeptReply::Kind>(kind), text_at(select_, 1), text_at(select_, 2)};
      }
    } else if (status != SQLITE_DONE) {
      found = error_of(database_);
    }
    sqlite3_reset(select_.get());
    return found;
  }

  /// Each reply is a transaction of its own, so a killed process loses none that has arrived.
  Result<void> keep(const Digest& digest, const KeptReply& kept) {
    // With a write-ahead log, a commit does not wait for the disk, nor a reader for a writer. If
    // another process is in the way just now, writing still works, more slowly, until the next try.
    is_logging_ = is_logging_ || execute(database_, "PRAGMA journal_mode = WAL").has_value();
    bind_digest(insert_, digest);
    sqlite3_bind_int(insert_.get(), 2, static_cast<int>(kept.kind));
    bind_text(3, kept.model);
    bind_text(4, kept.answers);
    Result<void> done;
    if (sqlite3_step(insert_.get()) != SQLITE_DONE) {
      done = error_of(database_);
    }
    sqlite3_reset(insert_.get());
    return done;
  }

private:
  static void bind_digest(const Statement& statement, const Digest& digest) {
    sqlite3_bind_blob(statement.get(), 1, digest.data(), static_cast<int>(digest.size()), nullptr);
  }

  void bind_text(int place, const std::string& text) {
    sqlite3_bind_text(insert_.get(), place, text.c_str(), static_cast<int>(text.size()), nullptr);
  }

  Database database_;
  Statement select_;
  Statement insert_;
  bool is_logging_ = false;
};

AnswerStore::AnswerStore(io::Path path, Access access, std::string name)
    : path_(std::move(path)), access_(access), name_(std::move(name)) {}

AnswerStore::~AnswerStore() = default;

std::unexpected<Error> AnswerStore::named(const Error& error) const {
  return fail("cannot use {}: {}", name_, error.message);
}

Result<void> AnswerStore::inspect() const {
  const auto inspected = [this]() -> Result<void> {
    std::error_code error;
    const auto status = fs::status(path_, error);
    if (status.type() == fs::file_type::not_found) {
      return fs::is_directory(path_.parent_path(), error) ? Result<void>()
                                                          : fail("its folder does not exist");
    }
    if (!fs::is_regular_file(status)) {
      return fail("{}", error ? error.message() : "it is not a regular file");
    }
    JEV_TRY(database, open_database(path_, SQLITE_OPEN_READONLY));
    JEV_CHECK(check_header(database));
    return {};
  }();
  return inspected ? inspected : named(inspected.error());
}

Result<void> AnswerStore::connect() {
  if (!connection_) {
    auto opened = Connection::open(path_, access_);
    if (!opened) {
      return named(opened.error());
    }
    connection_ = std::move(*opened);
  }
  return {};
}

Result<std::optional<KeptReply>> AnswerStore::find(const Digest& digest) {
  JEV_CHECK(connect());
  if (!connection_) {
    return std::nullopt;
  }
  auto found = connection_->find(digest);
  return found ? std::move(found) : named(found.error());
}

Result<void> AnswerStore::keep(const Digest& digest, const KeptReply& kept) {
  if (access_ == Access::read) {
    return {};
  }
  JEV_CHECK(connect());
  const auto done = connection_->keep(digest, kept);
  return done ? done : named(done.error());
}

void AnswerStore::remove() {
  connection_.reset();
  if (access_ == Access::write) {
    for (const char* const ending : {"-wal", "-shm", "-journal", ""}) {
      std::error_code ignored;
      fs::remove(io::Path(path_) += ending, ignored);
    }
  }
}

}  // namespace jevcore::store
