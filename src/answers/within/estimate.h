#pragma once

#include <vector>

#include "answers/document.h"

namespace otherwords {

// What the sampled paths say of one answer.
struct PathSums {
  // For each path, an unbiased estimate of the answer's chance, and whether the path itself has the answer.
  std::vector<double> sums;
  std::vector<bool> hits;
  double shared_variance = 0;  // Of the total of the sums, from random choices that several paths share.
  double at_least = 0;
  double at_most = 1;
};

// Without its examples.
[[nodiscard]] Within estimate_within(const PathSums& paths);

}  // namespace otherwords
