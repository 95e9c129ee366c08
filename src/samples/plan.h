#pragma once

#include <vector>

#include "core/samples.h"
#include "request/conditions.h"

// From a request to the conditions that it samples.
namespace otherwords {

[[nodiscard]] std::vector<Field> sample_fields();

struct SamplePlan {
  std::vector<PlannedCondition> conditions;
  std::vector<SampleSettings> settings;
  std::vector<int> counts;
};

// Refuses what is past a limit, except for the budget of requests. Downloads no weights.
[[nodiscard]] SamplePlan plan_samples(const Request& request, RunContext& context);

}  // namespace otherwords
