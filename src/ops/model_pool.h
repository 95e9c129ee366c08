#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "core/language_model.h"
#include "engine/model_plan.h"
#include "hub/model_files.h"

namespace otherwords {

struct PoolOptions {
  HubOptions hub;
  // For the weights of all loaded models; by default, half of the memory available at the start.
  // A single model may exceed it, if the machine has room.
  std::optional<std::uint64_t> budget_bytes;
};

// With room to work in: activations, logits and a start on the prefix cache.
[[nodiscard]] std::uint64_t bytes_to_run(std::uint64_t weight_bytes);

// Refuses a model that would not fit even if `reclaimable_bytes` were freed.
void require_memory(const ModelPlan& plan, std::uint64_t reclaimable_bytes);

// The models that stay loaded between runs. The least recently used goes first. For one thread.
class ModelPool {
 public:
  explicit ModelPool(const PoolOptions& options);

  // Reads the small files only, and refuses a model that the machine cannot hold.
  [[nodiscard]] std::shared_ptr<const ModelPlan> plan(const std::string& name, const Monitor& monitor);

  // Downloads and loads it if need be. Valid until the next call to the pool.
  [[nodiscard]] LanguageModel& language_model(const std::string& name, const Monitor& monitor);

 private:
  struct Entry {
    std::string name;
    std::string version;
    std::shared_ptr<const ModelPlan> plan;
    std::unique_ptr<LanguageModel> loaded;
  };

  Entry& use(const std::string& name, ModelFiles& files);
  [[nodiscard]] std::uint64_t loaded_bytes() const;
  void make_room(std::uint64_t weight_bytes);

  HubOptions hub_;
  std::uint64_t budget_bytes_;
  std::list<Entry> entries_;  // Most recently used first.
};

}  // namespace otherwords
