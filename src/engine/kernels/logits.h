#pragma once

#include <span>
#include <vector>

#include "core/token.h"

namespace otherwords {

// Subtracting this from a logit gives its log-probability. Not finite if a logit is NaN or plus infinity.
[[nodiscard]] double log_sum_exp(std::span<const float> logits);

// Over a row's distribution: the mean of the log-probability, and of its square.
struct LogprobMoments {
  double mean = 0;
  double mean_square = 0;
};

// For these two, `normalizer` is the row's `log_sum_exp`.
[[nodiscard]] LogprobMoments logprob_moments(std::span<const float> logits, double normalizer);
// The sum of the probabilities, each times its weight.
[[nodiscard]] double weighted_mass(std::span<const float> logits, double normalizer,
                                   std::span<const float> weights);

[[nodiscard]] int count_above(std::span<const float> logits, float bar);

// The ids of the `count` highest logits: highest first, and the lower id first among equals.
[[nodiscard]] std::vector<TokenId> highest_logits(std::span<const float> logits, int count);

}  // namespace otherwords
