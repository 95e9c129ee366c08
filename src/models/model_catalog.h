#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "record/json.h"
#include "workers/engines.h"

namespace otherwords {

struct ModelEntry {
  std::string id;
  std::optional<std::string> revision;
  bool cached = false;
  std::optional<std::uint64_t> size_bytes;
  std::optional<Task> task;
  std::optional<std::string> note;
  std::optional<std::string> problem;
  std::string engine = "own";
  bool fits = true;

  void visit_fields(FieldVisitor& field) {
    field.record("ModelEntry", "A model that is suggested or in the cache.");
    field("id", id);
    field("revision", revision, "The cached commit.");
    field("cached", cached, "Whether its weights are on this machine.");
    field("size_bytes", size_bytes, "The size of its weight files.");
    field("task", task, "`causal` models write text.");
    field("note", note, "Why it is suggested; null if it is not.");
    field("problem", problem, "Why it cannot run; null if nothing is known against it.");
    field("engine", engine,
          "Who would run it: `own`, `transformers` or `llama.cpp`. Only our own repeats its results to the "
          "bit, whatever the batch and the threads.");
    field("fits", fits, "Whether the memory that is free now would hold it.");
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
[[nodiscard]] std::vector<ModelEntry> list_models(std::span<const std::string> folders = {},
                                                  const EngineChoice& choice = {});

// The same for any one model. Fetches the small files only.
[[nodiscard]] ModelEntry look_up_model(const ModelQuery& query);

// What `otherwords models describe` shows. Fetches the small files only.
[[nodiscard]] Json describe_model(const ModelQuery& query, const Monitor& monitor);

// Brings the Hub's current revision into the cache, if the model can run, and describes it.
[[nodiscard]] Json pull_model(ModelQuery query, const Monitor& monitor);

}  // namespace otherwords
