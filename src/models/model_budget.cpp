#include "models/model_budget.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/byte_sizes.h"
#include "core/platform.h"

namespace otherwords {

std::uint64_t bytes_to_run(std::uint64_t weight_bytes) {
  return weight_bytes + (weight_bytes / 10) + 50'000'000;
}

void require_memory(const ModelPlan& plan, std::uint64_t reclaimable_bytes) {
  const std::uint64_t needed = bytes_to_run(plan.memory_bytes);
  const std::uint64_t room = available_memory_bytes() + reclaimable_bytes;
  if (needed <= room) return;
  throw Error(
      ErrorCode::too_large,
      fmt::format("{} needs about {} of memory and only {} is available; choose a smaller model or free "
                  "some memory.",
                  plan.info.reference.id, describe_bytes(needed), describe_bytes(room)));
}

ModelBudget::ModelBudget(std::optional<std::uint64_t> budget_bytes)
    : budget_bytes_(budget_bytes.value_or(available_memory_bytes() / 2)) {}

ModelBudget::Planned ModelBudget::plan(const ModelQuery& query, ModelFiles& files, const Monitor& monitor) {
  const std::string key = fmt::format("{}\n{}\n{}\n{}", query.name, files.revision().value_or(""),
                                      query.choice.engine, query.device());
  const auto find_current = [&]() -> Planned {
    for (auto [each, end] = plans_.equal_range(key); each != end; ++each) {
      const Kept& kept = each->second;
      if (auto plan = kept.plan.lock(); plan && are_current(kept.stamps)) return {plan, kept.stamps};
    }
    return {};
  };
  std::unique_lock lock(mutex_);
  if (Planned known = find_current(); known.plan) return known;
  lock.unlock();  // Planning may download.
  if (gguf_choice(query.name)) require_memory(outline_for_engine(query, files, monitor), loaded_bytes());
  const auto fresh = std::make_shared<const ModelPlan>(plan_for_engine(query, files, monitor));
  lock.lock();
  if (Planned known = find_current(); known.plan) return known;
  plans_.emplace(key, Kept{fresh, files.stamps()});
  return {fresh, files.stamps()};
}

std::uint64_t ModelBudget::loaded_bytes() {
  const std::scoped_lock lock(mutex_);
  std::erase_if(plans_, [](const auto& entry) { return entry.second.plan.expired(); });
  std::uint64_t bytes = 0;
  for (const auto& [key, kept] : plans_) {
    if (const auto plan = kept.plan.lock(); plan && plan->is_loaded()) bytes += plan->memory_bytes;
  }
  return bytes;
}

std::uint64_t ModelBudget::allowed_bytes() {
  const std::scoped_lock lock(mutex_);
  std::uint64_t allowed = budget_bytes_;
  for (const auto& [key, kept] : plans_) {
    if (const auto plan = kept.plan.lock(); plan && plan->is_loaded())
      allowed = std::max(allowed, bytes_to_run(plan->memory_bytes));
  }
  return allowed;
}

// The process is measured, since no sum of the caches' sizes would count the allocator's own waste.
void ModelBudget::keep_within_budget(const std::function<bool()>& free_some) {
  if (resident_memory_bytes() <= allowed_bytes()) return;
  return_freed_memory();
  while (resident_memory_bytes() > allowed_bytes() / 10 * 9 && free_some()) return_freed_memory();
}

bool ModelBudget::has_room_for(const ModelPlan& plan) {
  const std::uint64_t bytes = plan.memory_bytes;
  return plan.is_loaded() ||
         (loaded_bytes() + bytes <= budget_bytes_ && bytes_to_run(bytes) <= available_memory_bytes());
}

}  // namespace otherwords
