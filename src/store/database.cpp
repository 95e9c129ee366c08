#include "store/database.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <array>
#include <cstdlib>

#include "core/environment.h"
#include "core/error.h"
#include "hub/hub_settings.h"

namespace otherwords {
namespace {

constexpr int lock_patience_ms = 30'000;

// Step n takes a file from version n to n + 1. A released step never changes.
constexpr std::array migrations{R"(
  CREATE TABLE servers (
    name TEXT PRIMARY KEY, url TEXT NOT NULL, key_variable TEXT NOT NULL, parallel INTEGER NOT NULL,
    timeout_seconds INTEGER NOT NULL, hosted INTEGER, kind TEXT);
  CREATE TABLE server_models (
    server TEXT NOT NULL REFERENCES servers ON DELETE CASCADE, name TEXT NOT NULL, facts_json TEXT,
    PRIMARY KEY (server, name));
)",
                                // Documents lie apart from the list, and views apart from documents, so that
                                // neither is read or written for the other.
                                R"(
  CREATE TABLE runs (
    id TEXT PRIMARY KEY, position INTEGER NOT NULL UNIQUE, pinned INTEGER NOT NULL DEFAULT 0, deleted_at INTEGER,
    kind TEXT NOT NULL, created_at TEXT NOT NULL, updated_at TEXT NOT NULL, name TEXT, title TEXT NOT NULL,
    models TEXT NOT NULL, searched_name TEXT NOT NULL DEFAULT '', searched_text TEXT NOT NULL);
  CREATE INDEX listed_runs ON runs (pinned, position) WHERE deleted_at IS NULL;
  CREATE INDEX deleted_runs ON runs (deleted_at) WHERE deleted_at IS NOT NULL;
  CREATE TABLE documents (id TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE, json TEXT NOT NULL);
  CREATE TABLE views (id TEXT PRIMARY KEY REFERENCES runs ON DELETE CASCADE, json TEXT NOT NULL);
  CREATE TABLE drafts (name TEXT PRIMARY KEY, json TEXT NOT NULL);
)",
                                R"(
  ALTER TABLE runs ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
  ALTER TABLE runs ADD COLUMN marked_version INTEGER;
  UPDATE runs SET marked_version = 1;
  CREATE TABLE versions (
    id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE, version INTEGER NOT NULL, saved_at TEXT NOT NULL,
    title TEXT NOT NULL, models TEXT NOT NULL, view TEXT NOT NULL, document TEXT NOT NULL, PRIMARY KEY (id, version));
)",
                                "ALTER TABLE runs ADD COLUMN details TEXT NOT NULL DEFAULT ''"};

int checked_version(SQLite::Database& database) {
  const int version = database.execAndGet("PRAGMA user_version");
  if (version <= std::ssize(migrations)) return version;
  throw Error(ErrorCode::unsupported,
              fmt::format("{} is from a newer otherwords, and is left as it is; upgrade, or set "
                          "OTHERWORDS_HOME to another folder.",
                          database_path().string()));
}

[[noreturn]] void explain_failure(const SQLite::Exception& failure) {
  const std::string path = database_path().string();
  switch (failure.getErrorCode()) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
      throw Error(ErrorCode::failed,
                  fmt::format("{} cannot be changed ({}), though what it held is safe; free "
                              "some space on its disk.",
                              path, failure.getErrorStr()));
    case SQLITE_BUSY:
      throw Error(ErrorCode::busy,
                  fmt::format("Another program keeps {} locked; close that, and try again.", path));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      throw Error(
          ErrorCode::damaged_file,
          fmt::format("{} is damaged; restore it from a backup, or move it away to start afresh.", path));
    default:
      throw Error(ErrorCode::failed,
                  fmt::format("{} cannot be used ({}); check its permissions, or set OTHERWORDS_HOME.", path,
                              failure.getErrorStr()));
  }
}

// It keeps SQLite's rollback journal, since a write-ahead log is unsafe in the network homes of clusters.
SQLite::Database open_database(int flags) {
  SQLite::Database database(database_path().string(), flags, lock_patience_ms);
  database.exec("PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA; PRAGMA secure_delete = ON");
  return database;
}

}  // namespace

std::filesystem::path database_path() {
  const auto folder_in = [](const char* variable) {
    return hub::expand_home(environment_variable(variable));
  };
  std::filesystem::path folder = folder_in("OTHERWORDS_HOME");
  if (folder.empty()) {
    const std::filesystem::path data = folder_in("XDG_DATA_HOME");
    folder = (data.empty() ? hub::expand_home("~/.local/share") : data) / "otherwords";
  }
  return folder / "otherwords.db";
}

void read_database(const std::function<void(SQLite::Database&)>& read) {
  if (std::error_code ignored; !std::filesystem::exists(database_path(), ignored)) return;
  try {
    SQLite::Database database = open_database(SQLite::OPEN_READWRITE);
    if (checked_version(database) < std::ssize(migrations)) write_database([](SQLite::Database&) {});
    const SQLite::Transaction snapshot(database);
    read(database);
  } catch (const SQLite::Exception& failure) {
    explain_failure(failure);
  }
}

void write_database(const std::function<void(SQLite::Database&)>& write) {
  // Prompts are private, and a failure here shows when the file is opened.
  const std::filesystem::path folder = database_path().parent_path();
  if (std::error_code ignored; std::filesystem::create_directories(folder, ignored))
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, ignored);
  try {
    SQLite::Database database = open_database(SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    std::error_code not_ours;
    std::filesystem::permissions(database_path(),
                                 std::filesystem::perms::group_all | std::filesystem::perms::others_all,
                                 std::filesystem::perm_options::remove, not_ours);
    // Closing without a commit rolls back.
    database.exec("BEGIN IMMEDIATE");
    for (int version = checked_version(database); version < std::ssize(migrations); ++version)
      database.exec(fmt::format("{}; PRAGMA user_version = {}", migrations.at(version), version + 1));
    write(database);
    database.exec("COMMIT");
  } catch (const SQLite::Exception& failure) {
    explain_failure(failure);
  }
}

}  // namespace otherwords
