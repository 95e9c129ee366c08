#include "tree/branch_text.h"

#include <algorithm>
#include <set>
#include <tuple>

#include "text/utf8.h"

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

}  // namespace otherwords
