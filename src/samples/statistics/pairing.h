#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "request/document.h"

namespace otherwords {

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

}  // namespace otherwords
