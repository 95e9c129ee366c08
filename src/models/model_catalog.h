#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/model_plan.h"
#include "record/json.h"
#include "hub/model_files.h"

namespace otherwords {

// `ModelEntry` of schemas.json.
struct ModelEntry {
  std::string id;
  std::optional<std::string> revision;
  bool cached = false;
  std::optional<std::uint64_t> size_bytes;
  std::optional<Task> task;
  std::optional<std::string> note;     // Why it is suggested.
  std::optional<std::string> problem;  // Why it cannot run.
};

// The folders, the suggested models, then the others in the cache. Uses no network and loads nothing, so it
// may be called from any thread.
[[nodiscard]] std::vector<ModelEntry> list_models(std::span<const std::string> folders = {});
[[nodiscard]] Json models_json(std::span<const ModelEntry> models);

// What `otherwords models describe` shows. Fetches the small files only.
[[nodiscard]] Json describe_model(const std::string& name, const HubOptions& hub, const Monitor& monitor);

// Brings the Hub's current revision into the cache, if the model can run, and describes it.
[[nodiscard]] Json pull_model(const std::string& name, HubOptions hub, const Monitor& monitor);

}  // namespace otherwords
