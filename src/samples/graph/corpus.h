#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "samples/document.h"

namespace otherwords {

// Outputs cut into units: words, phrases, sentences or tokens. It points into the conditions.
struct Corpus {
  struct Source {
    int condition = 0;
    int output = 0;
  };

  // All the outputs that are cut into the same units.
  struct Text {
    std::vector<std::string_view> units;
    std::vector<int> keys;
    std::vector<Source> sources;
  };

  Split split = Split::word;
  std::optional<std::uint64_t> sample_seed;
  std::vector<std::string> keys;  // The distinct matching keys, sorted.
  std::vector<Text> texts;        // The most typical first. Neither order depends on that of the outputs.
};

struct CorpusOptions {
  Split split = Split::word;     // To split by token, every output must have its tokens.
  std::size_t most_outputs = 0;  // Past this, a sample is drawn with the seed.
  std::uint64_t seed = 0;
};

[[nodiscard]] Corpus make_corpus(std::span<const SampleCondition> conditions, const CorpusOptions& options);

// False if many of the outputs' words are in another script, or if their sentences have too few English stop
// words.
[[nodiscard]] bool looks_english(const SampleCondition& condition);

}  // namespace otherwords
