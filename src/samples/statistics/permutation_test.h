#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "samples/statistics/distances.h"
#include "core/monitor.h"
#include "samples/statistics/statistics.h"

namespace otherwords {

// For each stratum, how many outputs each condition has. A matrix of distances has the strata in turn, each
// with a's first.
using StratumSizes = std::vector<std::pair<int, int>>;

// Tests by the energy distance (Székely and Rizzo), permuting within the strata. It keeps its permutations
// for the next test of the same sizes.
class PermutationTest {
 public:
  PermutationTest(int permutations, std::uint64_t seed, const Arithmetic& arithmetic)
      : permutations_(permutations), seed_(seed), arithmetic_(&arithmetic) {}

  // Gives `p_value` and `effect`.
  [[nodiscard]] TestResult run(Matrix distances, const StratumSizes& sizes, const Monitor& monitor);

  // A few outputs can be dealt in only a few ways.
  [[nodiscard]] double smallest_p(const StratumSizes& sizes) const;

 private:
  void deal(const StratumSizes& sizes, std::size_t outputs);

  int permutations_;
  std::uint64_t seed_;
  const Arithmetic* arithmetic_;
  StratumSizes dealt_sizes_;
  std::vector<Matrix>
      deals_;  // Blocks of rows, each a weight for every output. The first row is the real one.
};

}  // namespace otherwords
