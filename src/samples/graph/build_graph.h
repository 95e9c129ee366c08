#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/monitor.h"
#include "samples/document.h"
#include "samples/graph/corpus.h"
#include "samples/graph/similarity.h"
#include "samples/graph/word_graph.h"

namespace otherwords {

// One output's passage through a node.
struct NodeVisit {
  int condition = 0;
  std::span<const std::string_view> units;  // As many in every visit of one node, and adjacent in memory.
  std::span<const int> keys;
  std::optional<double> probability;

  [[nodiscard]] std::string_view text() const { return {units.front().begin(), units.back().end()}; }
};

// The node's counts, variants and label. They do not depend on the order of the visits.
[[nodiscard]] GraphNode describe_node(std::span<const NodeVisit> visits, std::size_t condition_count);

// Aligns the corpus of these conditions, then makes one node of each chain that all its outputs go through
// whole.
[[nodiscard]] WordGraph build_graph(std::span<const SampleCondition> conditions, const Corpus& corpus,
                                    const Similarity& similarity, const Monitor& monitor);

// The indices of at most `most` paths that between them pass through the most words, counting only nodes with
// at least `least_count` outputs. Each is a real output's, where the heaviest way through the graph need not
// be.
[[nodiscard]] std::vector<std::size_t> main_paths(const WordGraph& graph, int least_count, std::size_t most);

}  // namespace otherwords
