#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "core/language_model.h"
#include "engine/attention_plan.h"
#include "engine/key_value_store.h"

namespace otherwords {

struct CacheLimits {
  std::size_t usual_tokens = 0;  // Past this, old tokens give way to new.
  std::size_t most_tokens = 0;   // One batch may hold more than the usual, up to this.
};

// The work that a local model has done on recent prefixes, as a tree with one node for each token. Prefixes
// share the nodes that they have in common, so nothing is copied when a beam forks. The least recently used
// leaf goes first.
//
// The model goes through its texts a batch at a time:
//
//   cache.begin_batch(texts);
//   for (const auto text : texts)
//     if (cache.can_hold(text)) paths.push_back(cache.hold(text));
//   for (Node* node : cache.pending()) node->state = ...;  // Only what no earlier batch has computed.
//
// A LocalModel owns its cache, and the cache owns the nodes with their keys and values. A node's address
// holds until the next batch. One thread uses it.
class PrefixCache {
 public:
  // What was last asked of a node when a text was scored, and the answer.
  struct Scored {
    TokenId given = 0;
    PredictionOptions options;
    Prediction prediction;
  };

  struct Node : Position {
    std::vector<float> state;      // The transformer's final state; empty until it is computed.
    std::uint64_t batch = 0;       // The last batch that held it.
    std::uint64_t awaited_in = 0;  // The last batch that was going to.
    std::unique_ptr<Scored> scored;
  };

  PrefixCache(const Architecture& model, const CacheLimits& limits) : store_(model), limits_(limits) {}

  [[nodiscard]] const KeyValueStore& store() const { return store_; }
  [[nodiscard]] const CacheLimits& limits() const { return limits_; }
  [[nodiscard]] std::size_t tokens() const { return nodes_.size(); }

  // Gives all of its memory back.
  void clear();

  // Lets go of the last batch's nodes. What it has of the coming texts gives way only if memory runs out.
  void begin_batch(std::span<const std::span<const TokenId>> coming);
  // Whether the batch has room for this prefix too.
  [[nodiscard]] bool can_hold(std::span<const TokenId> ids) const;
  // The prefix's nodes, which stay until the next batch.
  std::vector<Node*> hold(std::span<const TokenId> ids);
  // The batch's nodes that are yet to be computed, parents first.
  [[nodiscard]] const std::vector<Node*>& pending() const { return pending_; }

 private:
  using Nodes = std::list<Node>;

  [[nodiscard]] std::vector<Nodes::iterator> find_path(std::span<const TokenId> ids) const;
  Nodes::iterator add_node(const Node* parent, TokenId token);

  KeyValueStore store_;
  CacheLimits limits_;
  // Most recently used first. A parent always comes before its children, so the last is a leaf.
  Nodes nodes_;
  std::map<std::pair<const Position*, TokenId>, Nodes::iterator> children_;
  std::vector<Node*> pending_;
  std::uint64_t batch_ = 0;
  std::size_t held_ = 0;
};

}  // namespace otherwords
