#include "samples/graph/main_paths.h"

#include <algorithm>

namespace otherwords {

std::vector<std::size_t> main_paths(const WordGraph& graph, int least_count, std::size_t most) {
  std::vector<std::size_t> words_left;
  words_left.reserve(graph.nodes.size());
  for (const GraphNode& node : graph.nodes)
    words_left.push_back(node.count < least_count ? 0 : node.count * node.pieces.size());
  const auto gain = [&](const GraphPath& path) {
    std::size_t words = 0;
    for (const GraphStep& step : path.steps) words += words_left[step.node];
    return words;
  };
  std::vector<std::size_t> chosen;
  while (chosen.size() < most && !graph.paths.empty()) {
    const auto best = std::ranges::max_element(graph.paths, {}, gain);
    if (gain(*best) == 0) break;
    chosen.push_back(best - graph.paths.begin());
    for (const GraphStep& step : best->steps) words_left[step.node] = 0;
  }
  return chosen;
}

}  // namespace otherwords
