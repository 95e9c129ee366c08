#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "core/sampler.h"
#include "explore/sampling.h"
#include "request/conditions.h"
#include "samples/operation.h"

// From a request to the conditions that it samples.
namespace otherwords {

struct SamplePlan {
  std::vector<PlannedCondition> conditions;
  std::vector<SampleSettings> settings;
  std::vector<int> counts;

  [[nodiscard]] std::int64_t total_count() const {
    return std::reduce(counts.begin(), counts.end(), std::int64_t{0});
  }
};

// Refuses what is past a limit, except for the budget of requests. Downloads no weights.
[[nodiscard]] SamplePlan plan_samples(const SampleRequest& request, RunContext& context);

// Gives it the earlier document's seed, and the counts that `more` asks for.
void extend_request(SampleRequest& request, const SamplesDocument& earlier);

// Puts each of the earlier document's outputs at its place in the set that would draw it again.
void keep_earlier_outputs(std::span<SampleSet> sets, const SamplePlan& plan, const Sequel& request,
                          const SamplesDocument& document, const RunContext& context);

// Without the blank ones. An output after a gap records its place.
[[nodiscard]] std::vector<Output> close_gaps(std::vector<Output> outputs);

}  // namespace otherwords
