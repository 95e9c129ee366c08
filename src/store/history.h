#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// The runs that the user has kept. formats/schemas.json describes each field for users.
namespace otherwords {

struct RunSummary {
  std::string id;
  std::string kind;
  std::string title;
  std::string models;
  std::optional<std::string> name;
  bool pinned = false;
  std::string created_at;
  std::string updated_at;
};

struct SavedRun {
  RunSummary summary;
  std::string document_json;
  std::string view_json;
};

struct HistoryQuery {
  std::string search;  // Each word must occur, in any letter case.
  int skip = 0;
  int most = 0;
};

// Pinned runs first, then the last saved first.
[[nodiscard]] std::vector<RunSummary> list_runs(const HistoryQuery& query);
[[nodiscard]] SavedRun load_run(const std::string& id);

// Adds it, with a new id if it has none. One that is there keeps its name, its pin and its first time.
// Of the summary, only the id, the kind, the title and the models are read.
RunSummary save_run(const SavedRun& run, const std::string& searched_text);

struct RunChange {
  std::optional<std::string> name;  // Empty removes it.
  std::optional<bool> pinned;
  std::optional<bool> deleted;  // It can be restored for a day, and is erased at a change after that.
  std::optional<std::string> view_json;
};

RunSummary change_run(const std::string& id, const RunChange& change);

[[nodiscard]] std::optional<std::string> load_draft();
void save_draft(const std::string& draft_json);

}  // namespace otherwords
