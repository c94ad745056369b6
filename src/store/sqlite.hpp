#pragma once

#include "base/result.hpp"
#include "io/os.hpp"
#include "schedule/kept_reply.hpp"

#include <sqlite3.h>

#include <memory>
#include <string>
#include <system_error>

/// The little of SQLite's C interface that the store needs, with owners and results.
namespace jevcore::store {

using Database = std::unique_ptr<sqlite3, decltype(&sqlite3_close)>;
using Statement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

template <class Value>
using Stored = std::expected<Value, schedule::StoreError>;

inline std::unexpected<schedule::StoreError> store_error(std::string message,
                                                         int status = SQLITE_ERROR) {
  const int kind = status % 256;
  return std::unexpected(
      schedule::StoreError{std::move(message), kind == SQLITE_BUSY || kind == SQLITE_PROTOCOL});
}

inline std::unexpected<schedule::StoreError> error_of(const Database& database) {
  return store_error(sqlite3_errmsg(database.get()), sqlite3_errcode(database.get()));
}

/// The path must be absolute, or SQLite would give names such as `:memory:` a meaning of its own.
inline Stored<Database> open_database(const io::Path& path, int flags) {
  sqlite3* opened = nullptr;
  const int status = sqlite3_open_v2(io::to_text(path).c_str(), &opened, flags, nullptr);
  Database database(opened, sqlite3_close);
  if (status != SQLITE_OK) {
    return error_of(database);
  }
  return database;
}

inline Stored<void> execute(const Database& database, const std::string& sql) {
  if (sqlite3_exec(database.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    return error_of(database);
  }
  return {};
}

inline Stored<Statement> prepare(const Database& database, const char* sql) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(database.get(), sql, -1, &prepared, nullptr) != SQLITE_OK) {
    return error_of(database);
  }
  return Statement(prepared, sqlite3_finalize);
}

inline std::string text_at(const Statement& row, int column) {
  const auto* bytes = static_cast<const char*>(sqlite3_column_blob(row.get(), column));
  return bytes == nullptr ? "" : std::string(bytes, sqlite3_column_bytes(row.get(), column));
}

/// The open file itself. It goes through SQLite because closing a descriptor of our own would drop
/// the locks of every connection in the process.
inline sqlite3_file* file_of(const Database& database) {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(database.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void*>(&file));
  return file != nullptr && file->pMethods != nullptr ? file : nullptr;
}

/// The file's first bytes, read without a lock or a journal, so that someone else's database is
/// left exactly as it is.
inline Stored<std::string> read_header(const Database& database, std::size_t size) {
  sqlite3_file* const file = file_of(database);
  // SQLite's own measure calls a file of one byte empty.
  std::error_code error;
  const auto length =
      std::filesystem::file_size(io::to_path(sqlite3_db_filename(database.get(), "main")), error);
  if (error || file == nullptr) {
    return store_error("it cannot be read");
  }
  std::string header(length == 0 ? 0 : size, '\0');
  if (!header.empty()) {
    // A short read leaves zeros, which are no store's header.
    file->pMethods->xRead(file, header.data(), static_cast<int>(size), 0);
  }
  return header;
}

}  // namespace jevcore::store
