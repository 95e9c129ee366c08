#include "ops/model_memory.h"

#include <fmt/format.h>

#include "engine/machine.h"

namespace otherwords {

std::uint64_t bytes_to_run(std::uint64_t weight_bytes) {
  return weight_bytes + (weight_bytes / 10) + 50'000'000;
}

void require_memory(const ModelPlan& plan, std::uint64_t reclaimable_bytes) {
  const std::uint64_t needed = bytes_to_run(plan.weights.size_bytes);
  const std::uint64_t room = available_memory_bytes() + reclaimable_bytes;
  if (needed <= room) return;
  throw Error(
      ErrorCode::too_large,
      fmt::format("{} needs about {} of memory and only {} is available; choose a smaller model or free "
                  "some memory.",
                  plan.info.reference.id, describe_bytes(needed), describe_bytes(room)));
}

ModelMemory::ModelMemory(std::optional<std::uint64_t> budget_bytes)
    : budget_bytes_(budget_bytes.value_or(available_memory_bytes() / 2)) {}

std::shared_ptr<const ModelPlan> ModelMemory::plan(const std::string& key, ModelFiles& files) {
  std::unique_lock lock(mutex_);
  if (auto known = plans_[key].lock()) return known;
  lock.unlock();  // Planning may download.
  auto fresh = std::make_shared<const ModelPlan>(plan_model(files));
  lock.lock();
  if (auto known = plans_[key].lock()) return known;
  plans_[key] = fresh;
  return fresh;
}

std::uint64_t ModelMemory::loaded_bytes() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(plans_, [](const auto& entry) { return entry.second.expired(); });
  std::uint64_t bytes = 0;
  for (const auto& [key, weak] : plans_) {
    if (const auto plan = weak.lock(); plan && plan->matrices->are_in_use())
      bytes += plan->weights.size_bytes;
  }
  return bytes;
}

bool ModelMemory::has_room_for(const ModelPlan& plan) {
  const std::uint64_t bytes = plan.weights.size_bytes;
  return plan.matrices->are_in_use() ||
         (loaded_bytes() + bytes <= budget_bytes_ && bytes_to_run(bytes) <= available_memory_bytes());
}

}  // namespace otherwords
