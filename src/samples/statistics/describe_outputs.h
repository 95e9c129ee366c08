#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/monitor.h"
#include "samples/document.h"
#include "samples/statistics/distances.h"
#include "samples/statistics/statistics.h"
#include "samples/statistics/vocabulary.h"
#include "text/english.h"

namespace otherwords {

inline constexpr int usual_diversity_subset = 10;

// Its expected value in a random subset of so many of the outputs.
[[nodiscard]] double distinct_bigram_share(std::span<const Words> words, int subset);

[[nodiscard]] Diversity measure_diversity(std::span<const Output> outputs, std::span<const Words> words);

// If the outputs are mostly numbers, a bin for each value, rising. Else, if they are mostly a few words, a
// bin for each answer, the commonest first. Else none.
[[nodiscard]] std::vector<HistogramBin> make_histogram(std::span<const SampleCondition> conditions,
                                                       const OutputWords& words,
                                                       const Vocabulary& vocabulary);

// The imported conditions in which an output is more like the next than like any other, beyond chance. That
// is a sign that the source changed while they were collected, or that they come in groups.
[[nodiscard]] std::vector<std::size_t> find_drifting(std::span<const SampleCondition> conditions,
                                                     std::uint64_t seed);

// Conditions that are a study's items are not tested against each other.
enum class PairTests : std::uint8_t { all, none };

// All the statistics but the user's own measures. Adds each condition's diversity to `diversities`.
[[nodiscard]] Statistics describe_outputs(std::span<const SampleCondition> conditions,
                                          const english::WordSet& stop_words, std::uint64_t seed,
                                          PairTests pairs, const VectorBackend& backend,
                                          const Monitor& monitor, std::vector<Diversity>& diversities);

}  // namespace otherwords
