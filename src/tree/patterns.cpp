#include "tree/patterns.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "tree/branch_text.h"

namespace otherwords {
namespace {

constexpr int longest_period = 64;
constexpr int fewest_repeated_tokens = 3;

std::string winner_text(const Tree& tree) {
  return tree.beams.empty() ? "" : text_up_to(tree, tree.beams.front().node);
}

// The winner's last node if its text ends before that byte.
std::optional<int> winner_node_at(const Tree& tree, std::size_t byte) {
  if (tree.beams.empty()) return std::nullopt;
  for (std::size_t end = 0; const int id : path_to(tree, tree.beams.front().node)) {
    end += tree.nodes[id].added_text.size();
    if (end > byte) return id;
  }
  return tree.beams.front().node;
}

}  // namespace

void mark_loops(Tree& tree) {
  // For each period, how many tokens up to a node equal the one that far before them.
  std::vector<std::array<std::int16_t, longest_period + 1>> runs(tree.nodes.size());
  for (std::size_t id = 1; id < tree.nodes.size(); ++id) {
    TreeNode& node = tree.nodes[id];
    node.loop_period.reset();
    for (int period = 1, earlier = *node.parent; period <= longest_period && earlier != 0;
         ++period, earlier = *tree.nodes[earlier].parent) {
      if (tree.nodes[earlier].token->token.id != node.token->token.id) continue;
      const int needed = std::max(period, fewest_repeated_tokens);
      runs[id][period] = static_cast<std::int16_t>(std::min(runs[*node.parent][period] + 1, needed));
      if (runs[id][period] < needed || node.loop_period) continue;
      for (int left = needed, at = static_cast<int>(id); left > 0; --left, at = *tree.nodes[at].parent) {
        if (!tree.nodes[at].loop_period) tree.nodes[at].loop_period = period;
      }
    }
  }
}

void mark_first_differences(std::span<TreeCondition> conditions) {
  if (conditions.empty()) return;
  const std::string first = winner_text(conditions.front().tree);
  std::optional<std::size_t> earliest;
  for (TreeCondition& other : conditions.subspan(1)) {
    const std::string text = winner_text(other.tree);
    if (text == first) continue;
    const std::size_t byte = std::ranges::mismatch(text, first).in1 - text.begin();
    other.first_difference = winner_node_at(other.tree, byte);
    earliest = std::min(earliest.value_or(byte), byte);
  }
  if (earliest) conditions.front().first_difference = winner_node_at(conditions.front().tree, *earliest);
}

}  // namespace otherwords
