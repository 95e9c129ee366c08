#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/language_model.h"

// What is in sets of outputs, and how they differ. formats/schemas.json describes each field for users.
namespace otherwords {

// Some of one condition's outputs, with a 95% Wilson interval for their share.
struct Share {
  std::vector<int> outputs;
  int of = 0;
  double low = 0;
  double high = 0;
};

struct Phrase {
  enum class Kind : std::uint8_t { common, name, differing, phrase, pattern, list };

  std::string text;
  Kind kind = Kind::common;
  std::vector<Share> shares;  // By condition.
};

struct DifferingPhrase {
  int phrase = 0;
  double p_value = 0;
  double p_adjusted = 0;
};

struct TestResult {
  double p_value = 1;
  double p_adjusted = 1;
  std::optional<double> effect;
  std::string sentence;
};

struct Comparison {
  int a = 0;
  int b = 0;
  TestResult whole;
  std::optional<TestResult> masked;
  std::vector<std::string> masked_words;
  int outputs_a = 0;
  int outputs_b = 0;
  int shared_prompts = 0;
  double smallest_p = 1;
  std::vector<DifferingPhrase> phrases;
};

struct Diversity {
  std::optional<double> score;
  std::optional<double> low;
  std::optional<double> high;
  int subset = 0;
  std::optional<double> distinct_share;
  std::optional<double> chance_of_new;
};

struct OutputIndex {
  int condition = 0;
  int output = 0;
};

struct Mode {
  std::vector<std::string> phrases;
  std::vector<Share> shares;
  OutputIndex typical;
  std::vector<OutputIndex> outliers;
};

struct HistogramBin {
  std::string text;
  std::optional<double> value;
  std::vector<Share> shares;
};

struct Statistics {
  std::optional<ModelReference> embedder;
  std::uint64_t seed = 0;
  int permutations = 0;
  bool holm = true;
  std::vector<Diversity> diversities;
  std::vector<Phrase> phrases;
  std::vector<Comparison> comparisons;
  std::vector<Mode> modes;
  std::optional<double> mode_separation;
  std::vector<HistogramBin> histogram;
};

}  // namespace otherwords
