#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "core/monitor.h"
#include "samples/document.h"
#include "samples/statistics/distances.h"
#include "samples/statistics/phrase_index.h"
#include "samples/statistics/statistics.h"

// Whether two conditions differ, and in what.
namespace otherwords {

// With fewer, two sets of one size cannot reach p < 0.05. Choosing by the pooled count does not bias the
// tests.
inline constexpr int fewest_tested_hits = 5;
inline constexpr double false_discovery_rate = 0.05;

// The outputs of two conditions that may change places if the conditions do not differ.
struct Stratum {
  std::vector<int> a;
  std::vector<int> b;
};

// One for each prompt if the two share several, which leaves out their other outputs; else one of all.
[[nodiscard]] std::vector<Stratum> find_strata(const SampleCondition& a, const SampleCondition& b);

// The indices, rising, of a random sample of at most `most` outputs. It does not depend on the outputs'
// order.
[[nodiscard]] std::vector<int> sample_of(const SampleCondition& condition, std::size_t most,
                                         std::uint64_t seed);

// Random whole strata, with at most `most` outputs of each condition in all. A large stratum gives a sample.
[[nodiscard]] std::vector<Stratum> sample_strata(std::vector<Stratum> strata, const SampleCondition& a,
                                                 const SampleCondition& b, std::size_t most,
                                                 std::uint64_t seed);

// For each stratum, how many outputs each condition has. A matrix of distances has the strata in turn, each
// with a's first.
using StratumSizes = std::vector<std::pair<int, int>>;

// Tests by the energy distance (Székely and Rizzo), permuting within the strata. It keeps its permutations
// for the next test of the same sizes.
class PermutationTest {
 public:
  PermutationTest(int permutations, std::uint64_t seed, const VectorBackend& backend)
      : permutations_(permutations), seed_(seed), backend_(&backend) {}

  // Gives `p_value` and `effect`.
  [[nodiscard]] TestResult run(Matrix distances, const StratumSizes& sizes, const Monitor& monitor);

  // A few outputs can be permuted in only a few ways.
  [[nodiscard]] double smallest_p(const StratumSizes& sizes) const;

 private:
  void permute(const StratumSizes& sizes, std::size_t outputs);

  int permutations_;
  std::uint64_t seed_;
  const VectorBackend* backend_;
  StratumSizes permuted_sizes_;
  std::vector<Matrix>
      blocks_;  // Blocks of rows, each a weight for every output. The first row is the real one.
};

// Fills `comparisons`, but for their phrases, and `permutations` and `adjustment`. A condition with no
// outputs is in no pair.
void compare_conditions(std::span<const SampleCondition> conditions, Vocabulary& vocabulary,
                        const VectorBackend& backend, const Monitor& monitor, Statistics& statistics);

// Those that differ between conditions a and b at a false discovery rate of 5%, the surest first, without
// fragments. Each `phrase` is an entry of the index.
[[nodiscard]] std::vector<DifferingPhrase> find_differing_phrases(const PhraseIndex& index, int a, int b,
                                                                  std::span<const Stratum> strata,
                                                                  std::size_t most);

}  // namespace otherwords
