#pragma once

#include <span>

#include "samples/graph/corpus.h"
#include "samples/graph/similarity.h"
#include "request/document.h"
#include "core/monitor.h"

namespace otherwords {

// Aligns the corpus of these conditions, then makes one node of each chain that all its outputs go through
// whole.
[[nodiscard]] WordGraph build_graph(std::span<const SampleCondition> conditions, const Corpus& corpus,
                                    const Likeness& likeness, const Monitor& monitor);

}  // namespace otherwords
