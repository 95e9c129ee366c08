#include "tree/branches.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <set>
#include <tuple>
#include <utility>

#include "core/utf8.h"

namespace otherwords {

namespace {

// A branch is read again from this far before its fork, and half as far back is trusted to begin at a word's
// edge.
constexpr int tokens_before_fork = 64;

std::string end_of_prompt(const TreeCondition& condition) {
  std::string bytes;
  const std::span<const Token> tokens = condition.prompt_tokens;
  for (const Token& token : tokens.last(std::min<std::size_t>(tokens.size(), 4)))
    bytes += token.special ? "\n" : token.bytes;
  return decode_lossily(bytes);
}

}  // namespace

std::vector<int> leaves_of(const Tree& tree) {
  std::vector<bool> has_child(tree.nodes.size());
  for (const TreeNode& node : tree.nodes) {
    if (node.parent) has_child[*node.parent] = true;
  }
  std::vector<int> leaves;
  for (int id = 1; id < std::ssize(tree.nodes); ++id) {
    if (!has_child[id]) leaves.push_back(id);
  }
  return leaves;
}

std::vector<int> path_to(const Tree& tree, int node) {
  std::vector<int> path;
  for (; node != 0; node = *tree.nodes[node].parent) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

std::string text_up_to(const Tree& tree, int node) {
  std::string text;
  for (const int id : path_to(tree, node)) text += tree.nodes[id].added_text;
  return text;
}

std::vector<NodeSpan> find_in_branches(const TreeCondition& condition, const SpanFinder& find) {
  const Tree& tree = condition.tree;
  std::set<std::tuple<int, int, std::string>> found;
  std::vector<bool> read(tree.nodes.size());
  for (const int leaf : leaves_of(tree)) {
    std::vector<int> path;
    for (int id = leaf, again = 0; id != 0 && again < tokens_before_fork; id = *tree.nodes[id].parent) {
      again += read[id] ? 1 : 0;
      read[id] = true;
      path.push_back(id);
    }
    std::ranges::reverse(path);
    const bool from_root = tree.nodes[path.front()].depth == 1;
    std::string text = from_root ? end_of_prompt(condition) : "";
    std::vector<std::size_t> starts;
    for (const int id : path) {
      starts.push_back(text.size());
      text += tree.nodes[id].added_text;
    }
    for (const auto& [begin, end] : find(text, starts.front())) {
      auto first = std::ranges::upper_bound(starts, begin) - 1;
      const auto last = std::ranges::lower_bound(starts, end) - 1;
      // The earlier pieces of a character add no text.
      if (*first == begin) first = std::ranges::lower_bound(starts, begin);
      if (!from_root && last - starts.begin() < tokens_before_fork / 2) continue;
      found.emplace(path[last - starts.begin()], path[first - starts.begin()],
                    text.substr(begin, end - begin));
    }
  }
  std::vector<NodeSpan> spans;
  spans.reserve(found.size());
  for (const auto& [node, first_node, text] : found) spans.push_back({first_node, node, text});
  return spans;
}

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
