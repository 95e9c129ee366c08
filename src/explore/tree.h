#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/token.h"

// A beam search and all that it threw away. formats/schemas.json describes each field for users.
namespace otherwords {

enum class NodeStatus : std::uint8_t { open, extended, dropped, eos, length };

struct TreeNode {
  std::optional<int> parent;
  std::optional<ScoredToken> token;
  std::optional<int> rank;
  std::optional<int> rank_above;
  std::string added_text;
  double path_logprob = 0;
  int depth = 0;
  NodeStatus status = NodeStatus::open;
  std::optional<int> end_step;
  std::optional<int> branch_rank;
  // Known once the model has been asked what follows this node.
  std::vector<ScoredToken> next;
  std::optional<double> left_out_probability;
  std::optional<int> edit;
  bool forced = false;
  std::optional<int> loop_period;
};

struct Beam {
  int node = 0;
  std::string text;
  std::vector<TokenId> token_ids;
  double logprob = 0;
  double score = 0;
};

enum class SearchEnd : std::uint8_t { length, settled, stopped };

struct Tree {
  // A node's id is its index. The root is first, and a parent comes before its children.
  std::vector<TreeNode> nodes;
  std::vector<Beam> beams;
  std::optional<double> beams_logprob;
  std::optional<SearchEnd> ended;
};

}  // namespace otherwords
