#pragma once

#include <span>
#include <vector>

#include "study/study.h"

// Which cells are compared. Each list comes with its labels, sentences and adjusted p-values.
namespace otherwords {

// Cells with the index of each one's level in every factor.
struct Grid {
  std::vector<const Factor*> factors;
  std::vector<std::span<const int>> studied_levels;  // Of each factor.
  std::vector<std::vector<int>> levels;
  std::span<const Cell> cells;
};

// With more levels than this, each is compared with the first only.
inline constexpr std::size_t most_levels_in_all_pairs = 6;

[[nodiscard]] std::vector<Effect> find_effects(const Grid& grid, const StudyMeasure& measure);

// Of each two factors with two levels, and of a factor whose four levels are named like a 2 by 2.
[[nodiscard]] std::vector<Interaction> find_interactions(const Grid& grid, const StudyMeasure& measure);

[[nodiscard]] std::vector<Correlation> find_correlations(const Study& study);

}  // namespace otherwords
