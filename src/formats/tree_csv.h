#pragma once

#include <span>

#include "request/document.h"
#include "record/csv.h"

namespace otherwords {

// One row for each node but the roots.
[[nodiscard]] CsvWriter tree_csv(std::span<const TreeCondition> conditions);

// These need a word list. Coverage has a row for each branch rank of each condition, and then of each pool.
[[nodiscard]] CsvWriter matches_csv(std::span<const TreeCondition> conditions);
[[nodiscard]] CsvWriter coverage_csv(std::span<const TreeCondition> conditions,
                                     std::span<const PooledCoverage> pools);

}  // namespace otherwords
