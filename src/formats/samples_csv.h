#pragma once

#include <optional>
#include <span>

#include "request/document.h"
#include "record/csv.h"

namespace otherwords {

// One row for each output, with its mode and the user's measures if there are statistics.
[[nodiscard]] CsvWriter samples_csv(std::span<const SampleCondition> conditions,
                                    const std::optional<Statistics>& statistics);

}  // namespace otherwords
