#pragma once

#include <optional>
#include <set>
#include <span>
#include <vector>

#include "core/language_model.h"
#include "explore/tree.h"

namespace otherwords {

// Changes a finished tree. Every node keeps the probability that the model gives it.
class TreeEditor {
 public:
  TreeEditor(Tree tree, double length_penalty);

  // The node that these tokens lead to from the root.
  [[nodiscard]] std::optional<int> find(std::span<const TokenId> path) const;
  [[nodiscard]] std::optional<std::vector<TokenId>> path_of(std::span<const std::string> texts) const;
  [[nodiscard]] const TreeNode& node(int id) const { return tree_.nodes[id]; }

  // Adds the token if it is new there, and returns its node. `prediction` has it as `given`.
  int force(int parent, const Token& token, const Prediction& prediction, bool ends_text, int edit);
  // Adds the tree of a search that began at this node. Its final beams join the others.
  void graft(int node, const Tree& grown, int edit);
  // With its descendants.
  void remove(int node);
  // Leaves only the path to the node.
  void keep_only(int node);

  [[nodiscard]] Tree finish() &&;

 private:
  [[nodiscard]] std::optional<int> child_of(int parent, TokenId token) const;
  void note_asked(int node);
  void drop(const std::vector<bool>& dropped);

  Tree tree_;
  double length_penalty_;
  std::set<int> beam_ends_;
};

}  // namespace otherwords
