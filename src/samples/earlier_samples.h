#pragma once

#include <span>

#include "explore/sampling.h"
#include "samples/plan.h"

namespace otherwords {

// With the earlier document's seed, and with the counts that `more` asks for.
[[nodiscard]] Request extend_request(const Request& request, const RunContext& context);

// Puts each of the earlier document's outputs at its place in the set that would draw it again.
void keep_earlier_outputs(std::span<SampleSet> sets, const SamplePlan& plan, const Request& request,
                          const RunContext& context);

// Without the blank ones. An output after a gap records its place.
[[nodiscard]] std::vector<Output> close_gaps(std::vector<Output> outputs);

}  // namespace otherwords
