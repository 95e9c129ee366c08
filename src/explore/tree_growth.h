#pragma once

#include <vector>

#include "explore/tree.h"

// What a beam search and an edit both do to a tree.
namespace otherwords {

// Adds a child with its text, depth and path's log-probability, and returns its id.
int add_child(Tree& tree, int parent, const ScoredToken& token, std::optional<int> rank, NodeStatus status);

// From the root.
[[nodiscard]] std::vector<TokenId> tokens_to(const Tree& tree, int node);

[[nodiscard]] double beam_score(const TreeNode& node, double length_penalty);

// Makes these nodes the beams, in this order. None may be an ancestor of another.
void set_beams(Tree& tree, const std::vector<int>& nodes, double length_penalty);

}  // namespace otherwords
