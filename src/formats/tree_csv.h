#pragma once

#include <span>
#include <string>

#include "core/document.h"

namespace otherwords {

// One row for each node but the roots.
[[nodiscard]] std::string tree_csv(std::span<const TreeCondition> conditions);

// These need a word list. Coverage has a row for each branch rank of each condition, and then of each pool.
[[nodiscard]] std::string matches_csv(std::span<const TreeCondition> conditions);
[[nodiscard]] std::string coverage_csv(std::span<const TreeCondition> conditions,
                                       std::span<const PooledCoverage> pools);

}  // namespace otherwords
