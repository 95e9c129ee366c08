#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "request/document.h"

namespace otherwords {

// The imported conditions in which an output is more like the next than like any other, beyond chance. That
// is a sign that the source changed while they were collected, or that they come in groups.
[[nodiscard]] std::vector<std::size_t> find_drifting(std::span<const SampleCondition> conditions,
                                                     std::uint64_t seed);

}  // namespace otherwords
