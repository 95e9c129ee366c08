#include "tree/branch_rank.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace otherwords {

std::vector<std::vector<int>> ranked_children(const Tree& tree) {
  const int size = static_cast<int>(tree.nodes.size());
  std::vector<std::vector<int>> children(size);
  std::vector<std::pair<int, double>> best_leaf(size);
  // Backwards, every node comes after all of its descendants.
  for (int id = size - 1; id >= 0; --id) {
    const TreeNode& node = tree.nodes[id];
    std::ranges::sort(children[id], std::greater(), [&](int child) {
      return std::pair(best_leaf[child], -tree.nodes[child].token->token.id);
    });
    best_leaf[id] =
        children[id].empty() ? std::pair(node.depth, node.path_logprob) : best_leaf[children[id].front()];
    if (node.parent) children[*node.parent].push_back(id);
  }
  return children;
}

void assign_branch_ranks(Tree& tree) {
  const std::vector<std::vector<int>> children = ranked_children(tree);
  tree.nodes.front().branch_rank = 0;
  for (std::size_t id = 0; id < children.size(); ++id) {
    int rank = *tree.nodes[id].branch_rank;
    for (const int child : children[id]) tree.nodes[child].branch_rank = rank++;
  }
}

}  // namespace otherwords
