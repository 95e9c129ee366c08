#include "tree/branches.h"

#include <gmock/gmock.h>

namespace otherwords {
namespace {

struct Edge {
  int parent;
  TokenId token;
  double logprob;
};

// The ranks of nodes 1 onwards.
std::vector<int> ranks_of(const std::vector<Edge>& edges) {
  Tree tree{.nodes = {TreeNode()}};
  for (const Edge& edge : edges) {
    const TreeNode parent = tree.nodes[edge.parent];
    tree.nodes.push_back({.parent = edge.parent,
                          .token = ScoredToken{{edge.token}, edge.logprob},
                          .path_logprob = parent.path_logprob + edge.logprob,
                          .depth = parent.depth + 1});
  }
  assign_branch_ranks(tree);
  EXPECT_EQ(tree.nodes[0].branch_rank, 0);
  std::vector<int> ranks;
  for (std::size_t id = 1; id < tree.nodes.size(); ++id) ranks.push_back(*tree.nodes[id].branch_rank);
  return ranks;
}

TEST(BranchRank, TheDeepestLeafWinsOverALikelierOne) {
  EXPECT_THAT(ranks_of({{0, 1, -0.1}, {0, 2, -5}, {2, 3, -5}}), testing::ElementsAre(1, 0, 0));
}

TEST(BranchRank, AtEqualDepthTheLeafCountsAndNotTheFirstToken) {
  EXPECT_THAT(ranks_of({{0, 1, -1}, {0, 2, -2}, {1, 3, -3}, {2, 3, -1}}), testing::ElementsAre(1, 0, 1, 0));
}

TEST(BranchRank, ATieGoesToTheLowerTokenId) {
  EXPECT_THAT(ranks_of({{0, 9, -1}, {0, 4, -1}, {0, 6, -1}}), testing::ElementsAre(2, 0, 1));
}

TEST(BranchRank, RanksAddUpAlongForks) {
  // Node 1 leads to depth 3. Node 2 is second at the root, and has three children of its own.
  EXPECT_THAT(
      ranks_of(
          {{0, 1, -1}, {0, 2, -1}, {1, 1, -1}, {2, 1, -3}, {2, 2, -1}, {2, 3, -2}, {3, 1, -1}, {3, 2, -2}}),
      testing::ElementsAre(0, 1, 0, 3, 1, 2, 0, 1));
}

}  // namespace
}  // namespace otherwords
