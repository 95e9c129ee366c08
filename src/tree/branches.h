#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "explore/tree.h"
#include "text/segments.h"
#include "tree/document.h"

// A tree's branches: their texts, their ranks, and where they loop or part.
namespace otherwords {

[[nodiscard]] std::vector<int> leaves_of(const Tree& tree);

// From the root's child to the node.
[[nodiscard]] std::vector<int> path_to(const Tree& tree, int node);

// What the tokens up to a node add to the prompt.
[[nodiscard]] std::string text_up_to(const Tree& tree, int node);

// Gets some text of a branch, and where in it the prompt ends.
using SpanFinder = std::function<std::vector<ByteRange>(std::string_view text, std::size_t from)>;

// What `find` finds in the text of any branch, each once, in order of its last node. So a word counts if some
// branch ends it there, or ends with it.
[[nodiscard]] std::vector<NodeSpan> find_in_branches(const TreeCondition& condition, const SpanFinder& find);

// Each node's children, ordered by their deepest leaf, then that leaf's probability, then their token id.
[[nodiscard]] std::vector<std::vector<int>> ranked_children(const Tree& tree);

// Algorithm 1 of "Revealing the Unwritten", the generAItor paper: the root has rank 0, and the i-th of a
// node's ranked children has the node's rank plus i.
void assign_branch_ranks(Tree& tree);

// Marks the nodes that say again, for at least three tokens and one whole round, the round just before them.
void mark_loops(Tree& tree);

// Finds where each winning beam's text first differs from the first condition's, and the first's from the
// earliest of the others'.
void mark_first_differences(std::span<TreeCondition> conditions);

}  // namespace otherwords
