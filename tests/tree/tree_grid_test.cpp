#include "tree/grid.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <random>

#include "explore/beam_search.h"
#include "support/table_model.h"
#include "terminal/terminal.h"

namespace otherwords {
namespace {

Tree random_tree(unsigned seed, int beams, int length) {
  std::mt19937 random(seed);
  TableModel::Table table{.vocabulary = {"a", "b", "c", "d", "e", "<end>"}, .end_of_text = {5}};
  for (TokenId id = 0; id < 6; ++id) {
    for (int next = 0; next < 6; ++next)
      table.row_after[id].push_back(static_cast<double>(1 + (random() % 99)) / 600);
  }
  TableModel model(table);
  std::vector<BeamSearch> searches{{Prefix({0}), {.beams = beams, .length = length, .end_of_text = {5}}}};
  run_searches(model, searches, {}, [](std::size_t, const BeamStep&) {});
  return searches[0].tree();
}

// Reads a node's parent off the grid as a person would: up its fork's line, then one cell to the left.
RC_GTEST_PROP(TreeGrid, EveryNodeIsDrawnOnceAndItsLineLeadsToItsParent, (unsigned seed)) {
  const Tree tree = random_tree(seed, *rc::gen::inRange(1, 7), *rc::gen::inRange(1, 14));
  const auto grid = place_branches(split_into_branches(tree), 0, tree.nodes.back().depth + 1);
  std::vector<int> drawn(tree.nodes.size());
  for (std::size_t row = 0; row < grid.size(); ++row) {
    for (int column = 0; column < std::ssize(grid[row]); ++column) {
      const std::optional<int> id = grid[row][column].node;
      if (!id || ++drawn[*id] > 1 || column == 0) continue;
      RC_ASSERT(tree.nodes[*id].depth == column);
      std::size_t top = row;
      while (grid[top][column].from_above) --top;
      RC_ASSERT(grid[top][column - 1].node == tree.nodes[*id].parent);
    }
  }
  RC_ASSERT(drawn == std::vector<int>(tree.nodes.size(), 1));
  const int best = tree.beams.front().node;
  RC_ASSERT(grid[0][tree.nodes[best].depth].node == best);
}

TEST(Percent, NeverRoundsToNothingOrToCertainty) {
  EXPECT_EQ(percent(std::log(0.214)), "21%");
  EXPECT_EQ(percent(std::log(0.9999)), ">99%");
  EXPECT_EQ(percent(std::log(0.0042)), "0.4%");
  EXPECT_EQ(percent(std::log(3e-9)), "3e-7%");
  EXPECT_EQ(percent(std::log(9.8e-9)), "1e-6%");
  EXPECT_EQ(percent(-2000), "3e-867%");  // e^-2000 is 2.58e-869.
}

}  // namespace
}  // namespace otherwords
