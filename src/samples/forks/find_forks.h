#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "samples/outline/make_outline.h"
#include "samples/plan.h"

namespace otherwords {

// Empty if the outputs have neither outcomes nor verdicts.
[[nodiscard]] std::vector<OutcomeGroup> group_by_outcome(std::span<const SampleCondition> conditions);

// Whether it is one of those that gather what has no outcome of its own.
[[nodiscard]] bool is_remainder(const OutcomeGroup& group);

// Needs the document's `outcomes`. Nothing if no prompt has outputs whose outcomes differ.
[[nodiscard]] std::optional<std::vector<Fork>> find_forks(const SamplesDocument& document,
                                                          const OutlineOptions& options,
                                                          const Monitor& monitor);

// Before any sampling.
void require_testable(const SamplePlan& plan, const SampleRequest& request);

// Gives a test to each fork that the request names. Those of `earlier` are kept where they still hold.
void test_forks(SamplesDocument& document, const SamplePlan& plan, const SampleRequest& request,
                const SamplesDocument& earlier, RunContext& context);

[[nodiscard]] std::string draw_forks(std::span<const Fork> forks, const Terminal& terminal);
[[nodiscard]] CsvTable fork_table(std::span<const Fork> forks);

}  // namespace otherwords
