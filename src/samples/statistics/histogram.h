#pragma once

#include <span>
#include <vector>

#include "samples/statistics/vocabulary.h"
#include "samples/statistics/statistics.h"

namespace otherwords {

// If the outputs are mostly numbers, a bin for each value, rising. Else, if they are mostly a few words, a
// bin for each answer, the commonest first. Else none.
[[nodiscard]] std::vector<HistogramBin> make_histogram(std::span<const SampleCondition> conditions,
                                                       const OutputWords& words, const Wording& wording);

}  // namespace otherwords
