#pragma once

#include <cstdint>
#include <span>

#include "samples/statistics/distances.h"
#include "core/monitor.h"
#include "samples/statistics/statistics.h"
#include "text/english.h"

namespace otherwords {

// All the statistics but the user's own measures.
[[nodiscard]] Statistics describe_outputs(std::span<const SampleCondition> conditions,
                                          const english::WordSet& stop_words, std::uint64_t seed,
                                          const Arithmetic& arithmetic, const Monitor& monitor);

}  // namespace otherwords
