#pragma once

#include <span>
#include <string>
#include <vector>

#include "samples/outline/make_outline.h"

// The words and passages that could be forks.
namespace otherwords {

struct ForkCandidate {
  std::string label;
  bool is_passage = false;
  std::vector<std::size_t> outputs;  // Among those that are tested, rising.
  std::vector<OutputSpan> members;   // One for each of them.
  bool follows_answer = false;       // Mostly, so it cannot have led there.
};

// None has an answer's own words. Where `extract` found the outcome, only what comes before it counts.
[[nodiscard]] std::vector<ForkCandidate> find_fork_candidates(const SamplesDocument& document,
                                                              std::span<const OutputIndex> tested,
                                                              const OutlineOptions& options,
                                                              const Monitor& monitor);

}  // namespace otherwords
