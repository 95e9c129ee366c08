#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "core/language_model.h"
#include "core/sampler.h"
#include "explore/output.h"

namespace otherwords {

// If so many first outputs have no reply, the rest will have none either.
inline constexpr std::size_t telling_outputs = 3;

// All that an output's random numbers depend on, besides its index.
using RandomStream = std::vector<std::uint32_t>;

// Without a server's address or a folder's path, so that moving a model changes none of its samples.
[[nodiscard]] std::string name_in_seeds(const ModelReference& model);

// From 0 up to but not including 1. Not std::uniform_real_distribution, whose numbers differ from one
// standard library to another.
[[nodiscard]] double next_uniform(std::mt19937_64& random);

// `repeat` tells apart conditions that are alike in all the rest.
[[nodiscard]] RandomStream random_stream(std::uint64_t seed, const std::string& model, const Prefix& prefix,
                                         const SamplerSettings& sampler, int repeat);

struct SampleSet {
  Prefix prefix;
  SampleSettings settings;
  RandomStream stream;
  int count = 0;
  std::vector<Output> outputs;  // Each at its place. Of those here at the start, only the missing are made.
};

struct OutputPlace {
  std::size_t set = 0;
  std::size_t output = 0;

  auto operator<=>(const OutputPlace&) const = default;
};

// Whether nothing of it has come yet.
[[nodiscard]] bool is_blank(const Output& output);

// In the order in which they are made. A server's output arrives whole, and a drawn one is missing until it
// has finished.
[[nodiscard]] std::vector<OutputPlace> missing_places(std::span<const SampleSet> sets,
                                                      const ModelInfo& model);

// Fills each set up to its count, and reports the outputs that grew at each step. The sets share forward
// passes. After a stop or a failure, which throws, the outputs that were not over have no `finish`.
void sample_outputs(LanguageModel& model, std::span<SampleSet> sets, const Monitor& monitor,
                    const std::function<void(std::span<const OutputPlace>)>& on_step);

}  // namespace otherwords
