#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model_plan.h"
#include "hub/model_files.h"
#include "record/json.h"

namespace otherwords {

struct ModelEntry {
  std::string id;
  std::optional<std::string> revision;
  bool cached = false;
  std::optional<std::uint64_t> size_bytes;
  std::optional<Task> task;
  std::optional<std::string> note;
  std::optional<std::string> problem;

  void visit_fields(FieldVisitor& field) {
    field.record("ModelEntry", "A model that is suggested or in the cache.");
    field("id", id);
    field("revision", revision, "The cached commit.");
    field("cached", cached, "Whether its weights are on this machine.");
    field("size_bytes", size_bytes, "The size of its weight files.");
    field("task", task, "`causal` models write text.");
    field("note", note, "Why it is suggested; null if it is not.");
    field("problem", problem, "Why it cannot run; null if nothing is known against it.");
  }
};

struct ModelList {
  std::vector<ModelEntry> models;

  void visit_fields(FieldVisitor& field) {
    field.record("ModelList", "The suggested models, then the others in the cache.");
    field("models", models);
  }
};

// The folders, the suggested models, then the others in the cache. Uses no network and loads nothing, so it
// may be called from any thread.
[[nodiscard]] std::vector<ModelEntry> list_models(std::span<const std::string> folders = {});

// What `otherwords models describe` shows. Fetches the small files only.
[[nodiscard]] Json describe_model(const std::string& name, const HubOptions& hub, const Monitor& monitor);

// Brings the Hub's current revision into the cache, if the model can run, and describes it.
[[nodiscard]] Json pull_model(const std::string& name, HubOptions hub, const Monitor& monitor);

}  // namespace otherwords
