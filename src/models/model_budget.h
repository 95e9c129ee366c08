#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "workers/engines.h"

namespace otherwords {

// With room to work in: activations, logits and a start on the prefix cache.
[[nodiscard]] std::uint64_t bytes_to_run(std::uint64_t weight_bytes);

// Refuses a model that would not fit even if `reclaimable_bytes` were freed.
void require_memory(const ModelPlan& plan, std::uint64_t reclaimable_bytes);

// What the model pools of a process share: each model's plan, and so its weights, and one budget for weights,
// caches and all else. For any thread.
class ModelBudget {
 public:
  // By default, half of the memory available at the start.
  explicit ModelBudget(std::optional<std::uint64_t> budget_bytes);

  struct Planned {
    std::shared_ptr<const ModelPlan> plan;
    FileStamps stamps;  // Of the files that it was made from.
  };

  // Made anew if those files have changed.
  [[nodiscard]] Planned plan(const ModelQuery& query, ModelFiles& files, const Monitor& monitor);

  [[nodiscard]] std::uint64_t loaded_bytes();
  [[nodiscard]] bool has_room_for(const ModelPlan& plan);

  // How much one model's prefix cache keeps.
  [[nodiscard]] std::uint64_t cache_bytes() const { return budget_bytes_ / 8; }

  // If the process holds more than the budget, calls `free_some` until it holds well under it, or that
  // returns false.
  void keep_within_budget(const std::function<bool()>& free_some);

  // Has the pools that are not at work unload their models, until this one fits.
  std::function<void(const ModelPlan&)> clear_idle_pools = [](const ModelPlan&) {};

 private:
  struct Kept {
    std::weak_ptr<const ModelPlan> plan;
    FileStamps stamps;
  };

  // The budget, unless a loaded model needs more by itself.
  [[nodiscard]] std::uint64_t allowed_bytes();

  std::uint64_t budget_bytes_;
  std::mutex mutex_;
  std::multimap<std::string, Kept> plans_;
};

}  // namespace otherwords
