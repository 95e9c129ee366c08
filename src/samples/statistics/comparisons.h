#pragma once

#include <span>

#include "samples/statistics/distances.h"
#include "request/document.h"
#include "core/monitor.h"
#include "samples/statistics/statistics.h"

namespace otherwords {

// Fills `comparisons`, but for their phrases, and `permutations` and `holm`. A condition with no outputs is
// in no pair.
void compare_conditions(std::span<const SampleCondition> conditions, Wording& wording,
                        const Arithmetic& arithmetic, const Monitor& monitor, Statistics& statistics);

}  // namespace otherwords
