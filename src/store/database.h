#pragma once

#include <filesystem>
#include <functional>

namespace SQLite {  // NOLINT(readability-identifier-naming)
class Database;
}

// The user's history and settings, in one SQLite file. Each call opens it anew, so any thread of any process
// may make one.
namespace otherwords {

// In OTHERWORDS_HOME, else in the XDG data folder.
[[nodiscard]] std::filesystem::path database_path();

// Does nothing if there is no file yet.
void read_database(const std::function<void(SQLite::Database&)>& read);

// One transaction, which is on the disk when this returns. Makes the file, or migrates it, if need be.
void write_database(const std::function<void(SQLite::Database&)>& write);

}  // namespace otherwords
