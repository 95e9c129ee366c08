#include "tree/editor.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "core/utf8.h"
#include "explore/tree.h"

namespace otherwords {

TreeEditor::TreeEditor(Tree tree, double length_penalty)
    : tree_(std::move(tree)), length_penalty_(length_penalty) {
  for (const Beam& beam : tree_.beams) beam_ends_.insert(beam.node);
}

std::optional<int> TreeEditor::child_of(int parent, TokenId token) const {
  for (int id = parent + 1; id < std::ssize(tree_.nodes); ++id) {
    if (tree_.nodes[id].parent == parent && tree_.nodes[id].token->token.id == token) return id;
  }
  return std::nullopt;
}

std::optional<int> TreeEditor::find(std::span<const TokenId> path) const {
  std::optional<int> node = 0;
  for (auto token = path.begin(); node && token != path.end(); ++token) node = child_of(*node, *token);
  return node;
}

std::optional<std::vector<TokenId>> TreeEditor::path_of(std::span<const std::string> texts) const {
  std::vector<TokenId> path;
  for (int id = 1, at = 0; id < std::ssize(tree_.nodes) && path.size() < texts.size(); ++id) {
    const TreeNode& node = tree_.nodes[id];
    if (node.parent != at || decode_lossily(node.token->token.bytes) != texts[path.size()]) continue;
    path.push_back(node.token->token.id);
    at = id;
  }
  return path.size() == texts.size() ? std::optional(path) : std::nullopt;
}

void TreeEditor::note_asked(int node) {
  tree_.nodes[node].left_out_probability = 1;  // Until `finish` takes the children's from it.
}

int TreeEditor::force(int parent, const Token& token, const Prediction& prediction, bool ends_text,
                      int edit) {
  if (const std::optional<int> known = child_of(parent, token.id)) return *known;
  note_asked(parent);
  const int id = add_child(tree_, parent, {token, prediction.given->logprob}, prediction.given->rank,
                           ends_text ? NodeStatus::eos : NodeStatus::open);
  tree_.nodes[id].top = prediction.top;
  tree_.nodes[id].rank_above = prediction.given->rank_above;
  tree_.nodes[id].edit = edit;
  tree_.nodes[id].forced = true;
  return id;
}

void TreeEditor::graft(int node, const Tree& grown, int edit) {
  std::map<std::pair<int, TokenId>, int> children;
  for (int id = 1; id < std::ssize(tree_.nodes); ++id)
    children[{*tree_.nodes[id].parent, tree_.nodes[id].token->token.id}] = id;
  std::vector<int> ids{node};
  for (const TreeNode& fresh : grown.nodes) {
    if (fresh.parent) {
      const int parent = ids[*fresh.parent];
      const auto [child, is_new] =
          children.emplace(std::pair(parent, fresh.token->token.id), tree_.nodes.size());
      if (is_new) {
        TreeNode& added = tree_.nodes[add_child(tree_, parent, *fresh.token, fresh.rank, fresh.status)];
        added.edit = edit;
        added.top = fresh.top;
        added.next = fresh.next;
        added.end_step =
            fresh.end_step ? std::optional(*fresh.end_step + tree_.nodes[node].depth) : std::nullopt;
      }
      ids.push_back(child->second);
    }
    if (fresh.left_out_probability) note_asked(ids.back());
  }
  for (const Beam& beam : grown.beams) beam_ends_.insert(ids[beam.node]);
}

void TreeEditor::drop(const std::vector<bool>& dropped) {
  std::vector<TreeNode> kept;
  std::vector<int> ids(tree_.nodes.size());
  std::set<int> beam_ends;
  for (std::size_t id = 0; id < ids.size(); ++id) {
    if (dropped[id]) continue;
    ids[id] = static_cast<int>(kept.size());
    TreeNode& node = kept.emplace_back(std::move(tree_.nodes[id]));
    node.id = ids[id];
    if (node.parent) node.parent = ids[*node.parent];
    if (beam_ends_.contains(static_cast<int>(id))) beam_ends.insert(ids[id]);
  }
  tree_.nodes = std::move(kept);
  beam_ends_ = std::move(beam_ends);
}

void TreeEditor::remove(int node) {
  std::vector<bool> dropped(tree_.nodes.size());
  dropped[node] = true;
  for (std::size_t id = node + 1; id < dropped.size(); ++id) dropped[id] = dropped[*tree_.nodes[id].parent];
  drop(dropped);
}

void TreeEditor::keep_only(int node) {
  std::vector<bool> dropped(tree_.nodes.size(), true);
  for (std::optional<int> id = node; id; id = tree_.nodes[*id].parent) dropped[*id] = false;
  drop(dropped);
}

Tree TreeEditor::finish() && {
  std::vector<std::optional<double>> kept(tree_.nodes.size());  // The probability of each node's children.
  for (const TreeNode& node : tree_.nodes) {
    if (node.parent) kept[*node.parent] = kept[*node.parent].value_or(0) + std::exp(node.token->logprob);
  }
  std::vector<int> beams;
  for (int id = 0; id < std::ssize(tree_.nodes); ++id) {
    TreeNode& node = tree_.nodes[id];
    if (node.left_out_probability) node.left_out_probability = std::max(0.0, 1 - kept[id].value_or(0));
    if (kept[id] || beam_ends_.contains(id)) node.next.clear();
    if (kept[id]) {
      node.status = NodeStatus::extended;
      node.end_step.reset();
      continue;
    }
    if (node.status == NodeStatus::extended) node.status = NodeStatus::open;
    if (!beam_ends_.contains(id)) continue;
    if (node.status != NodeStatus::eos) node.status = NodeStatus::length;
    node.end_step = node.depth;
    beams.push_back(id);
  }
  std::ranges::stable_sort(beams, std::greater(),
                           [&](int id) { return beam_score(tree_.nodes[id], length_penalty_); });
  set_beams(tree_, beams, length_penalty_);
  return std::move(tree_);
}

}  // namespace otherwords
