#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/token.h"

namespace otherwords {

// How a model's distribution is narrowed before each draw, in this order, as in `transformers`.
struct SamplerSettings {
  double temperature = 1;  // 0 takes the likeliest token.
  int top_k = 0;           // 0 keeps all. Tokens that tie with the last are kept too.
  double top_p = 1;
  double min_p = 0;

  bool operator==(const SamplerSettings&) const = default;
};

struct SampleSettings {
  SamplerSettings sampler;
  int length = 0;
  std::vector<std::string> stop;

  bool operator==(const SampleSettings&) const = default;
};

enum class Finish : std::uint8_t { eos, stop, length };

struct OutputToken {
  TokenId id = 0;
  double logprob = 0;
  int end = 0;  // In code points of the output's text. A token that is not in the text ends at its end.
};

// One text that a model wrote. Of an imported one, often only the text is known.
struct Output {
  std::string text;  // Without an end-of-text token or a stop string.
  std::optional<std::vector<OutputToken>> tokens;
  std::optional<double> logprob;
  std::optional<double> sampler_logprob;  // Under the narrowed distribution that it was drawn from.
  std::optional<Finish> finish;
  std::optional<int> source_line;
  std::optional<std::string> prompt;  // Where its condition has several.
  std::string reasoning;              // What the model wrote before its reply, which is no part of the text.
  std::optional<int> place;           // Among those asked for, which decides its seed. Only after a gap.
};

// What an import found, so that the user can choose otherwise.
struct ImportSummary {
  struct Group {
    std::string label;
    int outputs = 0;
    bool chosen = false;
  };

  std::vector<std::string> columns;       // Every column, or path to a plain value.
  std::vector<std::string> text_columns;  // Those that gave the outputs: one for each file, if they differ.
  std::vector<std::string> by;
  std::vector<Group> groups;
};

}  // namespace otherwords
