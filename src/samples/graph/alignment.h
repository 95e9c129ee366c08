#pragma once

#include <vector>

#include "samples/graph/corpus.h"
#include "samples/graph/similarity.h"
#include "core/monitor.h"

namespace otherwords {

// For each text of a corpus, the node of each unit. Along every text the nodes' numbers rise.
struct Alignment {
  int node_count = 0;
  std::vector<std::vector<int>> nodes;
};

// Partial order alignment (Lee, Grasso and Sharlow 2002): each text in turn joins the best chain of nodes
// that the graph so far offers it, and its other units become new nodes.
[[nodiscard]] Alignment align_texts(const Corpus& corpus, const Likeness& likeness, const Monitor& monitor);

}  // namespace otherwords
