#include "store/history.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "core/error.h"
#include "store/statements.h"
#include "text/letter_case.h"

namespace otherwords {
namespace {

constexpr const char* select_summary =
    "SELECT id, kind, title, models, name, pinned, created_at, updated_at, version, "
    "(SELECT count(*) FROM versions WHERE versions.id = runs.id), details FROM runs";

RunSummary summary_in(const SQLite::Statement& row) {
  return {row.getColumn(0).getString(), row.getColumn(1).getString(),  row.getColumn(2).getString(),
          row.getColumn(3).getString(), text_if_any(row.getColumn(4)), row.getColumn(5).getInt() != 0,
          row.getColumn(6).getString(), row.getColumn(7).getString(),  row.getColumn(8).getInt(),
          row.getColumn(9).getInt(),    row.getColumn(10).getString()};
}

[[noreturn]] void refuse_unknown_run(const std::string& id) {
  throw Error(
      ErrorCode::not_found,
      fmt::format("The history has no run {:.40}; it may have been deleted, or be in another history.", id));
}

RunSummary find_summary(SQLite::Database& database, const std::string& id) {
  SQLite::Statement row(database, fmt::format("{} WHERE id = ?", select_summary));
  row.bind(1, id);
  if (!row.executeStep()) refuse_unknown_run(id);
  return summary_in(row);
}

void erase_long_deleted(SQLite::Database& database) {
  execute(database, "DELETE FROM runs WHERE deleted_at < unixepoch() - 24 * 60 * 60");
}

// Keeps what the run holds as an earlier version. False if the save would change nothing but its view.
bool make_way(SQLite::Database& database, const SavedRun& run, const SaveBasis& basis) {
  const std::string& id = run.summary.id;
  SQLite::Statement row(database,
                        "SELECT version, deleted_at IS NOT NULL, version IS marked_version, json = ? "
                        "FROM runs JOIN documents USING (id) WHERE id = ?");
  SQLite::bind(row, run.document.text, id);
  const bool exists = row.executeStep();
  const bool is_deleted = exists && row.getColumn(1).getInt() != 0;
  if (is_deleted ? basis.version.has_value() : !exists && basis.version > 0) refuse_unknown_run(id);
  if (!exists) return true;
  // A save whose reply was lost may come again.
  if (row.getColumn(3).getInt() != 0 && !is_deleted) return false;
  if (const int latest = row.getColumn(0); basis.version.value_or(latest) != latest) {
    throw Error(
        ErrorCode::conflict,
        fmt::format(
            "The run {} is at version {}, and this save builds on {}; load it again, or save under a new id.",
            id, latest, *basis.version));
  }
  if (basis.version && basis.supersedes && row.getColumn(2).getInt() == 0) return true;
  execute(database,
          "INSERT INTO versions SELECT id, version, updated_at, title, models, views.json, documents.json "
          "FROM runs JOIN documents USING (id) JOIN views USING (id) WHERE id = ?",
          id);
  return true;
}

}  // namespace

void check_run_id(const std::string& id) {
  const auto is_plain = [](unsigned char c) { return std::isdigit(c) || std::islower(c); };
  if (id.size() >= 8 && id.size() <= 32 && std::ranges::all_of(id, is_plain)) return;
  throw Error(ErrorCode::bad_request,
              "That cannot be a run's id; give 8 to 32 small letters and digits, or none.");
}

std::vector<RunSummary> list_runs(const HistoryQuery& query) {
  constexpr std::size_t most_words = 20;
  std::vector<std::string> words;
  std::istringstream search(in_lower_case(query.search));
  std::string filter;
  for (std::string word; words.size() < most_words && search >> word; words.push_back(word))
    filter +=
        fmt::format(" AND (instr(searched_name, ?{0}) OR instr(searched_text, ?{0}))", words.size() + 1);
  std::vector<RunSummary> runs;
  read_database([&](SQLite::Database& database) {
    SQLite::Statement row(database, fmt::format("{} INDEXED BY listed_runs WHERE deleted_at IS NULL{} "
                                                "ORDER BY pinned DESC, position DESC LIMIT {} OFFSET {}",
                                                select_summary, filter, query.most, query.skip));
    for (int i = 0; i < std::ssize(words); ++i) row.bind(i + 1, words[i]);
    while (row.executeStep()) runs.push_back(summary_in(row));
  });
  return runs;
}

SavedRun load_run(const std::string& id, std::optional<int> version) {
  std::optional<SavedRun> run;
  read_database([&](SQLite::Database& database) {
    const RunSummary summary = find_summary(database, id);
    const bool is_earlier = version.value_or(summary.version) != summary.version;
    SQLite::Statement row(
        database,
        is_earlier
            ? "SELECT document, view FROM runs JOIN versions USING (id) WHERE id = ? AND deleted_at IS NULL "
              "AND versions.version = ?"
            : "SELECT documents.json, views.json FROM runs JOIN documents USING (id) JOIN views USING (id) "
              "WHERE id = ? AND deleted_at IS NULL AND version = ?");
    SQLite::bind(row, id, version.value_or(summary.version));
    if (row.executeStep()) {
      run = {summary, {row.getColumn(0).getString()}, {row.getColumn(1).getString()}};
    } else if (is_earlier) {
      throw Error(ErrorCode::not_found,
                  fmt::format("The run {0} has no version {1}; otherwords history versions {0} lists them.",
                              id, *version));
    }
  });
  if (!run) refuse_unknown_run(id);
  return *std::move(run);
}

std::vector<RunVersion> list_versions(const std::string& id) {
  std::optional<std::vector<RunVersion>> versions;
  read_database([&](SQLite::Database& database) {
    std::ignore = find_summary(database, id);
    SQLite::Statement row(
        database, "SELECT version, saved_at, title, models FROM versions WHERE id = ? ORDER BY version DESC");
    row.bind(1, id);
    for (versions.emplace(); row.executeStep();)
      versions->push_back({row.getColumn(0).getInt(), row.getColumn(1).getString(),
                           row.getColumn(2).getString(), row.getColumn(3).getString()});
  });
  if (!versions) refuse_unknown_run(id);
  return *std::move(versions);
}

RunSummary save_run(const SavedRun& run, const std::string& searched_text, const SaveBasis& basis) {
  RunSummary saved = run.summary;
  if (!saved.id.empty()) check_run_id(saved.id);
  write_database([&](SQLite::Database& database) {
    erase_long_deleted(database);
    if (saved.id.empty()) saved.id = database.execAndGet("SELECT lower(hex(randomblob(6)))").getString();
    if (!run.summary.id.empty() && !make_way(database, run, basis)) {
      execute(database, "REPLACE INTO views VALUES (?, ?)", saved.id, run.view.text);
      saved = find_summary(database, saved.id);
      return;
    }
    execute(database, R"(
      INSERT INTO runs (id, kind, title, models, details, searched_text, position, created_at, updated_at)
      VALUES (?, ?, ?, ?, ?, ?, (SELECT coalesce(max(position), 0) + 1 FROM runs),
              strftime('%Y-%m-%dT%H:%M:%SZ'), strftime('%Y-%m-%dT%H:%M:%SZ'))
      ON CONFLICT (id) DO UPDATE SET kind = excluded.kind, title = excluded.title, models = excluded.models,
        details = excluded.details, searched_text = excluded.searched_text, position = excluded.position,
        updated_at = excluded.updated_at, deleted_at = NULL, version = version + 1)",
            saved.id, saved.kind, saved.title, saved.models, saved.details, in_lower_case(searched_text));
    execute(database, "REPLACE INTO documents VALUES (?, ?)", saved.id, run.document.text);
    execute(database, "REPLACE INTO views VALUES (?, ?)", saved.id, run.view.text);
    saved = find_summary(database, saved.id);
  });
  return saved;
}

RunSummary change_run(const std::string& id, const RunChange& change) {
  RunSummary changed;
  write_database([&](SQLite::Database& database) {
    erase_long_deleted(database);
    if (change.name) {
      execute(database, "UPDATE runs SET name = nullif(?, ''), searched_name = ? WHERE id = ?", *change.name,
              in_lower_case(*change.name), id);
    }
    if (change.pinned)
      execute(database, "UPDATE runs SET pinned = ? WHERE id = ?", static_cast<int>(*change.pinned), id);
    if (change.name || change.pinned == true)
      execute(database, "UPDATE runs SET marked_version = version WHERE id = ?", id);
    if (change.deleted) {
      execute(database, "UPDATE runs SET deleted_at = iif(?, unixepoch(), NULL) WHERE id = ?",
              static_cast<int>(*change.deleted), id);
    }
    changed = find_summary(database, id);
    if (change.view_json && change.view_version.value_or(changed.version) == changed.version)
      execute(database, "UPDATE views SET json = ? WHERE id = ?", *change.view_json, id);
  });
  return changed;
}

std::optional<std::string> load_draft() {
  std::optional<std::string> draft;
  read_database([&](SQLite::Database& database) {
    draft = text_if_any(database.execAndGet("SELECT max(json) FROM drafts WHERE name = 'text'"));
  });
  return draft;
}

void save_draft(const std::string& draft_json) {
  write_database([&](SQLite::Database& database) {
    execute(database, "REPLACE INTO drafts VALUES ('text', ?)", draft_json);
  });
}

}  // namespace otherwords
