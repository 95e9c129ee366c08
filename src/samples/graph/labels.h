#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "samples/graph/word_graph.h"

namespace otherwords {

// One output's passage through a node.
struct Visit {
  int condition = 0;
  std::span<const std::string_view> units;  // As many in every visit of one node, and adjacent in memory.
  std::span<const int> keys;
  std::optional<double> probability;

  [[nodiscard]] std::string_view text() const { return {units.front().begin(), units.back().end()}; }
};

// The node's counts, variants and label. They do not depend on the order of the visits.
[[nodiscard]] GraphNode describe_node(std::span<const Visit> visits, std::size_t condition_count);

}  // namespace otherwords
