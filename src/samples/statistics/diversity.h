#pragma once

#include <span>

#include "samples/statistics/vocabulary.h"
#include "samples/statistics/statistics.h"

namespace otherwords {

[[nodiscard]] Diversity measure_diversity(std::span<const Output> outputs, std::span<const Words> words);

}  // namespace otherwords
