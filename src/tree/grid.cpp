#include "tree/grid.h"

#include <algorithm>
#include <utility>

#include "tree/branches.h"

namespace otherwords {

std::vector<Branch> split_into_branches(const Tree& tree) {
  std::vector<std::vector<int>> children = ranked_children(tree);
  for (int id = tree.beams.empty() ? 0 : tree.beams.front().node; id != 0; id = *tree.nodes[id].parent) {
    std::ranges::stable_partition(children[*tree.nodes[id].parent],
                                  [&](int sibling) { return sibling == id; });
  }

  std::vector<Branch> branches;
  std::vector<std::pair<int, std::optional<int>>> forks{
      {0, std::nullopt}};  // A first node, and its parent branch.
  while (!forks.empty()) {
    const auto [first, parent] = forks.back();
    forks.pop_back();
    Branch branch{.parent = parent, .first_depth = tree.nodes[first].depth, .nodes = {first}};
    while (!children[branch.nodes.back()].empty()) {
      const std::vector<int>& next = children[branch.nodes.back()];
      for (std::size_t i = next.size() - 1; i > 0; --i) forks.emplace_back(next[i], branches.size());
      branch.nodes.push_back(next.front());
    }
    branches.push_back(std::move(branch));
  }
  return branches;
}

std::vector<std::vector<GridCell>> place_branches(std::span<const Branch> branches, int first_depth,
                                                  int end_depth) {
  std::vector<std::vector<GridCell>> grid;
  std::vector<int> first_free_row(end_depth - first_depth);
  std::vector<int> row_of(branches.size());
  for (std::size_t i = 0; i < branches.size(); ++i) {
    const Branch& branch = branches[i];
    const int offset = branch.first_depth - first_depth;
    const int start = std::max(offset, 0);
    const int end = std::min(offset + static_cast<int>(branch.nodes.size()), end_depth - first_depth);
    if (start >= end) continue;

    const int row = row_of[i] =
        *std::max_element(first_free_row.begin() + start, first_free_row.begin() + end);
    if (row == std::ssize(grid)) grid.emplace_back(first_free_row.size());
    for (int column = start; column < end; ++column) {
      grid[row][column].node = branch.nodes[column - offset];
      first_free_row[column] = row + 1;
    }
    if (!branch.parent || offset < 0) continue;
    for (int above = row_of[*branch.parent]; above < row; ++above) {
      grid[above][start].to_below = true;
      grid[above + 1][start].from_above = true;
    }
  }
  return grid;
}

}  // namespace otherwords
