#pragma once

#include <array>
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

  void visit_fields(FieldVisitor& field) {
    field("temperature", temperature);
    field("top_k", top_k);
    field("top_p", top_p);
    field("min_p", min_p);
  }
};

// A setting from 0 to 1 that narrows the distribution after top-k. Its option, its label and what servers are
// sent all come from its row.
struct Truncation {
  const char* name;  // As `transformers` and servers have it.
  std::string_view label;
  double SamplerSettings::* value;
  std::string_view help;

  [[nodiscard]] bool is_on(const SamplerSettings& sampler) const {
    return sampler.*value != SamplerSettings().*value;
  }
};

inline constexpr std::array truncations{
    Truncation{"top_p", "top-p", &SamplerSettings::top_p,
               "Then draw only from the fewest tokens that hold this share of the probability."},
    Truncation{"min_p", "min-p", &SamplerSettings::min_p,
               "Then draw only from tokens at least this many times as likely as the likeliest."}};

struct SampleSettings {
  SamplerSettings sampler;
  int length = 0;
  std::vector<std::string> stop;

  bool operator==(const SampleSettings&) const = default;

  void visit_fields(FieldVisitor& field) {
    field.record("SampleSettings", "How a condition was sampled.");
    sampler.visit_fields(field);
    field("length", length, "The most new tokens allowed.");
    field("stop", stop);
  }
};

NAMED_ENUM(Finish, eos, stop, length)

}  // namespace otherwords
