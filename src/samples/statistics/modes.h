#pragma once

#include <optional>
#include <span>
#include <vector>

#include "samples/statistics/distances.h"
#include "samples/statistics/phrase_index.h"

namespace otherwords {

struct Clusters {
  std::vector<std::vector<std::size_t>> members;  // The largest first.
  std::optional<double> silhouette;               // None for a single cluster.
};

// Ward's method, cut into the number of clusters, from 2 to 8, with the best mean silhouette. One cluster if
// even that is hardly above 0.
[[nodiscard]] Clusters find_clusters(const Matrix& distances);

// Fills `modes` and `mode_separation`, from all the conditions together.
void find_modes(std::span<const SampleCondition> conditions, const PhraseIndex& index, Vocabulary& vocabulary,
                const VectorBackend& backend, Statistics& statistics);

}  // namespace otherwords
