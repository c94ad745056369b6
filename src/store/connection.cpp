#include "store/connection.hpp"

#include <filesystem>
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

Stored<void> require_known_version(std::uint32_t version) {
  if (version > format_version) {
    return store_error(fmt::format(
        "it has version {} of the format, and this release knows {}; upgrade jevcore-mcp", version,
        format_version));
  }
  return {};
}

/// True if the file is empty, and so can become a store.
Stored<bool> check_header(const Database& database) {
  constexpr std::size_t header_size = 100;
  constexpr std::size_t version_offset = 60;
  constexpr std::size_t application_offset = 68;
  JEV_TRY(header, read_header(database, header_size));
  if (header.empty()) {
    return true;
  }
  if (!header.starts_with("SQLite format 3") ||
      number_at(header, application_offset) != application_id) {
    return store_error("it is not a store of answers, and was left alone");
  }
  JEV_CHECK(require_known_version(number_at(header, version_offset)));
  return false;
}

/// A later release may have raised the version in its journal alone, which the header does not
/// show.
Stored<std::uint32_t> current_version(const Database& database) {
  JEV_TRY(row, prepare(database, "PRAGMA user_version"));
  if (sqlite3_step(row.get()) != SQLITE_ROW) {
    return error_of(database);
  }
  return static_cast<std::uint32_t>(sqlite3_column_int(row.get(), 0));
}

/// A killed process leaves its log behind. If the file is then replaced, as by `git checkout`,
/// SQLite would apply that log to the wrong file. A file that owns a log says so in its header.
Stored<void> remove_foreign_log(const Database& database, const io::Path& path) {
  constexpr std::size_t mode_offset = 18;
  std::error_code ignored;
  sqlite3_file* const file = file_of(database);
  if (file == nullptr || !fs::exists(io::Path(path).concat("-wal"), ignored)) {
    return {};
  }
  // While this is held, nobody can change the header's mode.
  if (const int status = file->pMethods->xLock(file, SQLITE_LOCK_SHARED); status != SQLITE_OK) {
    return store_error(sqlite3_errstr(status), status);
  }
  const auto header = read_header(database, mode_offset + 1);
  if (header && header->ends_with('\1')) {
    fs::remove(io::Path(path) += "-wal", ignored);
    fs::remove(io::Path(path) += "-shm", ignored);
  }
  file->pMethods->xUnlock(file, SQLITE_LOCK_NONE);
  return {};
}

void bind_digest(const Statement& statement, const Digest& digest) {
  sqlite3_bind_blob(statement.get(), 1, digest.data(), static_cast<int>(digest.size()), nullptr);
}

void bind_text(const Statement& statement, int place, const std::string& text) {
  sqlite3_bind_text(statement.get(), place, text.c_str(), static_cast<int>(text.size()), nullptr);
}

}  // namespace

Stored<void> inspect_file(const io::Path& path) {
  JEV_TRY(database, open_database(path, SQLITE_OPEN_READONLY));
  JEV_CHECK(check_header(database));
  return {};
}

Stored<std::unique_ptr<Connection>> Connection::open(const io::Path& path, bool writes) {
  std::error_code error;
  if (!writes && !fs::exists(path, error)) {
    return nullptr;
  }
  // Even a reader may have to finish what a killed writer left. SQLite falls back to reading a
  // file that cannot be written.
  JEV_TRY(database, open_database(path, SQLITE_OPEN_READWRITE | (writes ? SQLITE_OPEN_CREATE : 0)));

  JEV_TRY(is_empty, check_header(database));
  if (is_empty && writes) {
    // SQLite gives its journals the same permissions.
    fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write, error);
  }
  JEV_CHECK(remove_foreign_log(database, io::to_path(sqlite3_db_filename(database.get(), "main"))));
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
                          "kept_at = excluded.kept_at WHERE kind != 0 OR excluded.kind = 0"));
  return std::make_unique<Connection>(std::move(database), std::move(select), std::move(insert));
}

Connection::Connection(Database database, Statement select, Statement insert)
    : database_(std::move(database)), select_(std::move(select)), insert_(std::move(insert)) {}

/// At rest the store is one plain file, which can be committed, or read where nothing can be
/// written. This fails harmlessly while another process has it open.
Connection::~Connection() {
  sqlite3_exec(database_.get(), "PRAGMA journal_mode = DELETE", nullptr, nullptr, nullptr);
}

Stored<std::optional<KeptReply>> Connection::find(const Digest& digest) {
  bind_digest(select_, digest);
  const int status = sqlite3_step(select_.get());
  Stored<std::optional<KeptReply>> found;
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

Stored<void> Connection::write(const Replies& replies) {
  // With a write-ahead log, a commit does not wait for the disk, nor a reader for a writer. If
  // another process is in the way just now, writing still works, more slowly, until the next try.
  is_logging_ = is_logging_ || execute(database_, "PRAGMA journal_mode = WAL").has_value();
  JEV_CHECK(execute(database_, "BEGIN IMMEDIATE"));
  auto done = insert_all(replies);
  if (!done) {
    sqlite3_exec(database_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
  }
  return done;
}

Stored<void> Connection::insert_all(const Replies& replies) {
  for (const auto& [digest, kept] : replies) {
    bind_digest(insert_, digest);
    sqlite3_bind_int(insert_.get(), 2, static_cast<int>(kept.kind));
    bind_text(insert_, 3, kept.model);
    bind_text(insert_, 4, kept.answers);
    sqlite3_step(insert_.get());
    if (sqlite3_reset(insert_.get()) != SQLITE_OK) {
      return error_of(database_);
    }
  }
  return execute(database_, "COMMIT");
}

}  // namespace jevcore::store
