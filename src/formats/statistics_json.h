#pragma once

#include <optional>

#include "samples/statistics/statistics.h"
#include "record/json.h"

namespace otherwords {

// A samples document's `statistics`, `phrases`, `comparisons`, `modes` and `histogram`. All are null if there
// are none.
[[nodiscard]] Json statistics_json(const std::optional<Statistics>& statistics);

[[nodiscard]] Json diversity_json(const Diversity& diversity);

}  // namespace otherwords
