#include "explore/tree.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "core/utf8.h"

namespace otherwords {

namespace {

// The start of a character that the tokens after this node may complete.
std::string unfinished_bytes_at(const Tree& tree, int node) {
  constexpr std::size_t longest_character = 4;
  std::string bytes;
  for (; node != 0 && bytes.size() < longest_character; node = *tree.nodes[node].parent)
    bytes.insert(0, tree.nodes[node].token->token.bytes);
  return bytes.substr(bytes.size() - unfinished_tail_bytes(bytes));
}

Beam beam_ending_at(const Tree& tree, int node, double length_penalty) {
  Beam beam{.node = node,
            .logprob = tree.nodes[node].path_logprob,
            .score = beam_score(tree.nodes[node], length_penalty)};
  if (const NodeStatus status = tree.nodes[node].status; status != NodeStatus::open)
    beam.finish = status == NodeStatus::eos ? BeamFinish::eos : BeamFinish::length;
  std::vector<const TreeNode*> path;
  for (const TreeNode* at = &tree.nodes[node]; at->parent; at = &tree.nodes[*at->parent]) path.push_back(at);
  std::ranges::reverse(path);
  for (const TreeNode* at : path) {
    beam.token_ids.push_back(at->token->token.id);
    if (at->status != NodeStatus::eos) beam.text += at->token->token.bytes;
  }
  beam.text = decode_lossily(beam.text);
  return beam;
}

}  // namespace

int add_child(Tree& tree, int parent, const ScoredToken& token, std::optional<int> rank, NodeStatus status) {
  const std::string bytes =
      unfinished_bytes_at(tree, parent) + (status == NodeStatus::eos ? "" : token.token.bytes);
  const int depth = tree.nodes[parent].depth + 1;
  tree.nodes.push_back(
      {.id = static_cast<int>(tree.nodes.size()),
       .parent = parent,
       .token = token,
       .rank = rank,
       .added_text = decode_lossily(bytes.substr(0, bytes.size() - unfinished_tail_bytes(bytes))),
       .path_logprob = tree.nodes[parent].path_logprob + token.logprob,
       .depth = depth,
       .status = status,
       .end_step = status == NodeStatus::open ? std::nullopt : std::optional(depth)});
  return static_cast<int>(tree.nodes.size()) - 1;
}

std::vector<TokenId> tokens_to(const Tree& tree, int node) {
  std::vector<TokenId> ids;
  for (; node != 0; node = *tree.nodes[node].parent) ids.push_back(tree.nodes[node].token->token.id);
  std::ranges::reverse(ids);
  return ids;
}

double beam_score(const TreeNode& node, double length_penalty) {
  return node.path_logprob / std::pow(node.depth, length_penalty);
}

void set_beams(Tree& tree, const std::vector<int>& nodes, double length_penalty) {
  tree.beams.clear();
  tree.beams_logprob.reset();
  for (const int node : nodes) tree.beams.push_back(beam_ending_at(tree, node, length_penalty));
  if (nodes.empty()) return;
  const double highest = std::ranges::max_element(tree.beams, {}, &Beam::logprob)->logprob;
  double total = 0;
  for (const Beam& beam : tree.beams) total += std::exp(beam.logprob - highest);
  tree.beams_logprob = highest + std::log(total);
}

}  // namespace otherwords
