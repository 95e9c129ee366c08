#pragma once

#include <span>
#include <vector>

#include "core/language_model.h"
#include "engine/kernels/logits.h"

namespace otherwords {

// The distribution that a sampler draws from after one prefix.
class TokenSampler {
 public:
  struct Sample {
    TokenId id = 0;
    double logprob = 0;  // In this distribution.
  };

  // `raw` is at temperature 1. `scratch` is memory that it uses for as long as it lives.
  TokenSampler(const Softmax& raw, const SamplerSettings& settings, std::vector<float>& scratch);

  // The tokens share [0, 1) in order of id, each as much as its probability.
  [[nodiscard]] Sample draw(double uniform) const;

  // Gives the token what the draw asks about.
  void describe(const Draw& asked, DrawnToken& drawn) const;

 private:
  std::span<const float> logits_;
  std::span<float> weights_;
  std::vector<double> running_totals_;  // At the end of each block of weights.
};

}  // namespace otherwords
