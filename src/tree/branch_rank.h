#pragma once

#include <vector>

#include "explore/tree.h"

namespace otherwords {

// Each node's children, ordered by their deepest leaf, then that leaf's probability, then their token id.
[[nodiscard]] std::vector<std::vector<int>> ranked_children(const Tree& tree);

// Algorithm 1 of "Revealing the Unwritten", the generAItor paper: the root has rank 0, and the i-th of a
// node's ranked children has the node's rank plus i.
void assign_branch_ranks(Tree& tree);

}  // namespace otherwords
