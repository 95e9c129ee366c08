#pragma once

#include <span>
#include <vector>

#include "core/monitor.h"
#include "samples/graph/corpus.h"
#include "samples/graph/similarity.h"

namespace otherwords {

// A node that a unit may join, with its score under GROVE's Algorithm A.1.
struct Candidate {
  int node = 0;
  double score = 0;
  bool same_key = false;
};

// Finds nodes by word and position, so that the cost of a unit does not grow with the graph.
//
// A unit is compared with those of a node's units that have its own key or the key of the node's first. So a
// node's meaning cannot drift, a step at a time, from where it began.
class CandidateIndex {
 public:
  CandidateIndex(const Similarity& similarity, std::size_t key_count);

  // Those above the threshold, each node once.
  [[nodiscard]] std::vector<Candidate> find(std::span<const int> text, int position) const;
  // Nodes are numbered from 0, in order of their first unit.
  void add(std::span<const int> text, int position, int node);

 private:
  struct Use {
    int position = 0;
    int node = 0;
    int key = 0;
    int before = 0;
    int after = 0;
    bool has_first_key = false;  // Of its node.

    bool operator==(const Use&) const = default;
  };
  using Uses = std::vector<Use>;  // By position, then oldest first.

  [[nodiscard]] double score(const Use& unit, const Use& other) const;
  [[nodiscard]] bool may_join(int key, const Use& other) const;
  void collect(const Use& unit, const Uses& uses, double best_similarity, int most,
               std::vector<Candidate>& found) const;

  const Similarity* similarity_;
  std::vector<Uses> by_key_;
  // Stop words, by one more than the key beside them.
  std::vector<Uses> by_before_;
  std::vector<Uses> by_after_;
  std::vector<std::vector<int>> node_keys_;
};

// For each text of a corpus, the node of each unit. Along every text the nodes' numbers rise.
struct Alignment {
  int node_count = 0;
  std::vector<std::vector<int>> nodes;
};

// Partial order alignment (Lee, Grasso and Sharlow 2002): each text in turn joins the best chain of nodes
// that the graph so far offers it, and its other units become new nodes.
[[nodiscard]] Alignment align_texts(const Corpus& corpus, const Similarity& similarity,
                                    const Monitor& monitor);

}  // namespace otherwords
