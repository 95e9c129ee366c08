#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "samples/document.h"

// An index of phrases takes some twenty times the memory of its text, so a very large set is described by a
// sample.
namespace otherwords {

struct OutputSample {
  std::vector<SampleCondition> conditions;
  std::vector<std::vector<int>> places;  // Of each of their outputs in the whole condition, ascending.

  [[nodiscard]] std::size_t size() const;
  // Makes the statistics of the sample name outputs by those places.
  void renumber(Statistics& statistics) const;
};

// Nothing where all the outputs can be described. Where there are many prompts it takes whole ones, which
// keeps conditions paired.
[[nodiscard]] std::optional<OutputSample> sample_if_large(std::span<const SampleCondition> conditions,
                                                          std::uint64_t seed);

}  // namespace otherwords
