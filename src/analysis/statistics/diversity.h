#pragma once

#include <span>

#include "analysis/statistics/wording.h"
#include "core/statistics.h"

namespace otherwords {

[[nodiscard]] Diversity measure_diversity(std::span<const Output> outputs, std::span<const Words> words);

}  // namespace otherwords
