#pragma once

#include <cstddef>
#include <vector>

#include "samples/graph/word_graph.h"

namespace otherwords {

// The indices of at most `most` paths that between them pass through the most words, counting only nodes with
// at least `least_count` outputs. Each is a real output's, where the heaviest way through the graph need not
// be.
[[nodiscard]] std::vector<std::size_t> main_paths(const WordGraph& graph, int least_count, std::size_t most);

}  // namespace otherwords
