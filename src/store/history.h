#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/record.h"

// The runs that the user has kept.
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
  int version = 0;
  int earlier_versions = 0;
  std::string details;

  void visit_fields(FieldVisitor& field) {
    field.record("RunSummary");
    field("id", id);
    field("kind", kind);
    field("title", title, "The start of its first prompt or text, or its first file's name.");
    field("models", models, "Their ids, parted by commas.");
    field("details", details, "What tells it from other runs of that prompt: its conditions and its size.");
    field("name", name, "What the user called it.");
    field("pinned", pinned);
    field("created_at", created_at, "In UTC, as 2026-01-31T12:00:00Z.");
    field("updated_at", updated_at);
    field("version", version, "Rises with each save that changes the document.");
    field("earlier_versions", earlier_versions, "How many are kept.");
  }
};

struct SavedRun {
  RunSummary summary;
  JsonText document;
  JsonText view;

  void visit_fields(FieldVisitor& field) {
    field.record("SavedRun");
    field("run", summary);
    field.json("view", view, "", "As the page saved it. Empty for a run from the command line.");
    field.json("document", document, "Document");
  }
};

struct HistoryQuery {
  std::string search;  // Each word must occur, in any letter case.
  int skip = 0;
  int most = 0;
};

// Refuses what cannot be a run's id.
void check_run_id(const std::string& id);

// Pinned runs first, then the last saved first.
[[nodiscard]] std::vector<RunSummary> list_runs(const HistoryQuery& query);
// The latest version, unless one is named. The summary is the run's either way.
[[nodiscard]] SavedRun load_run(const std::string& id, std::optional<int> version = {});

struct RunVersion {
  int version = 0;
  std::string saved_at;
  std::string title;
  std::string models;

  void visit_fields(FieldVisitor& field) {
    field("version", version);
    field("saved_at", saved_at);
    field("title", title);
    field("models", models);
  }
};

// Those before the latest, newest first.
[[nodiscard]] std::vector<RunVersion> list_versions(const std::string& id);

struct SaveBasis {
  std::optional<int> version;  // What the save builds on, or 0 for a new run. Any other is then a conflict.
  bool supersedes = false;     // That version is not kept, unless it was pinned or named.
};

// Adds it, with a new id if it has none. One that is there keeps its name, its pin and its first time, and
// what it held becomes an earlier version. Of the summary, only the id, the kind, the title and the models
// are read.
RunSummary save_run(const SavedRun& run, const std::string& searched_text, const SaveBasis& basis);

struct RunChange {
  std::optional<std::string> name;  // Empty removes it.
  std::optional<bool> pinned;
  std::optional<bool> deleted;  // It can be restored for a day, and is erased at a change after that.
  std::optional<std::string> view_json;
  std::optional<int> view_version;  // The view is dropped unless this is the latest.
};

RunSummary change_run(const std::string& id, const RunChange& change);

[[nodiscard]] std::optional<std::string> load_draft();
void save_draft(const std::string& draft_json);

}  // namespace otherwords
