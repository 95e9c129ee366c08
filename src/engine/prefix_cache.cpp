#include "engine/prefix_cache.h"

#include <algorithm>
#include <iterator>
#include <ranges>

namespace otherwords {

void PrefixCache::clear() {
  pending_.clear();
  children_.clear();
  nodes_.clear();
  store_.clear();
}

void PrefixCache::begin_batch(std::span<const std::span<const TokenId>> coming) {
  ++batch_;
  held_ = 0;
  pending_.clear();
  // Otherwise the first text's new token would evict the last text's, whose return would evict the next.
  for (const std::span<const TokenId> ids : coming) {
    const std::vector<Nodes::iterator> path = find_path(ids);
    for (const Nodes::iterator& node : path | std::views::reverse) {
      node->awaited_in = batch_;
      nodes_.splice(nodes_.begin(), nodes_, node);
    }
  }
}

std::vector<PrefixCache::Nodes::iterator> PrefixCache::find_path(std::span<const TokenId> ids) const {
  std::vector<Nodes::iterator> path;
  for (const TokenId id : ids) {
    const auto child = children_.find({path.empty() ? nullptr : &*path.back(), id});
    if (child == children_.end()) break;
    path.push_back(child->second);
  }
  return path;
}

bool PrefixCache::can_hold(std::span<const TokenId> ids) const {
  if (held_ + ids.size() <= limits_.most_tokens) return true;
  const auto shared =
      std::ranges::count(find_path(ids), batch_, [](const auto& node) { return node->batch; });
  return held_ + ids.size() - shared <= limits_.most_tokens;
}

std::vector<PrefixCache::Node*> PrefixCache::hold(std::span<const TokenId> ids) {
  // The path goes to the front in its own order. What exists of it goes first, to be safe from eviction.
  std::vector<Nodes::iterator> path = find_path(ids);
  auto place = nodes_.begin();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (i == path.size()) {
      path.push_back(add_node(path.empty() ? nullptr : &*path.back(), ids[i]));
      place = i == 0 ? nodes_.begin() : std::next(path[i - 1]);
    }
    const auto node = path[i];
    nodes_.splice(place, nodes_, node);
    place = std::next(node);
    if (node->batch == batch_) continue;
    node->batch = batch_;
    ++held_;
    // A node that a stopped run left behind is pending again.
    if (node->state.empty()) pending_.push_back(&*node);
  }
  std::vector<Node*> nodes(path.size());
  std::ranges::transform(path, nodes.begin(), [](const auto& node) { return &*node; });
  return nodes;
}

PrefixCache::Nodes::iterator PrefixCache::add_node(const Node* parent, TokenId token) {
  float* slot = nullptr;
  const bool spares_oldest =
      nodes_.size() <= held_ || (nodes_.back().awaited_in == batch_ && nodes_.size() < limits_.most_tokens);
  if (nodes_.size() >= limits_.usual_tokens && !spares_oldest) {
    const Node& oldest = nodes_.back();
    slot = oldest.slot;
    children_.erase({oldest.previous, oldest.token});
    nodes_.pop_back();
  } else {
    slot = store_.add_slot();
  }
  const auto node = nodes_.emplace(nodes_.end());
  node->token = token;
  node->index = parent == nullptr ? 0 : parent->index + 1;
  node->slot = slot;
  node->previous = parent;
  children_.emplace(std::pair(parent, token), node);
  return node;
}

}  // namespace otherwords
