#pragma once

#include <optional>
#include <span>
#include <vector>

#include "explore/tree.h"

// Where a tree's tokens go in the terminal, in cells: a column for each step.
namespace otherwords {

// A run of nodes that reads as one line.
struct Branch {
  std::optional<int> parent;  // The branch that it leaves.
  int first_depth = 0;
  std::vector<int> nodes;
};

// The best beam first. After a branch come those that leave it, the latest fork first, so that each can be
// drawn below those before it without a line crossing a word.
[[nodiscard]] std::vector<Branch> split_into_branches(const Tree& tree);

struct GridCell {
  std::optional<int> node;
  bool from_above = false;  // The line of a fork, at the cell's left.
  bool to_below = false;
};

// The rows for the depths from `first_depth` up to but not including `end_depth`.
[[nodiscard]] std::vector<std::vector<GridCell>> place_branches(std::span<const Branch> branches,
                                                                int first_depth, int end_depth);

}  // namespace otherwords
