#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "core/token.h"

namespace otherwords {

// A row of logits as a distribution: a token's probability is its weight over the total.
struct Softmax {
  std::span<const float> logits;
  std::span<float> weights;  // 1 for the highest logit. Zeros pad them to whole vectors.
  float highest = 0;
  double total = 0;

  // At temperature 1, a logit less this is its log-probability. Not finite if a logit is NaN or plus
  // infinity.
  [[nodiscard]] double normalizer() const { return highest + std::log(total); }
};

// `weights` is memory that the result points into.
[[nodiscard]] Softmax softmax(std::span<const float> logits, double temperature, std::vector<float>& weights);

// Over a row's distribution: the mean of the log-probability, and of its square.
struct LogprobMoments {
  double mean = 0;
  double mean_square = 0;
};

// For a row at temperature 1.
[[nodiscard]] LogprobMoments logprob_moments(const Softmax& row);
// The sum of the probabilities, each times its share.
[[nodiscard]] double weighted_mass(const Softmax& row, std::span<const float> shares);

// The sum of all the weights up to the end of each block of them.
inline constexpr std::size_t total_block = 256;
[[nodiscard]] std::vector<double> running_totals(std::span<const float> weights);

[[nodiscard]] int count_above(std::span<const float> logits, float bar);

// The ids of the `count` highest logits: highest first, and the lower id first among equals.
[[nodiscard]] std::vector<TokenId> highest_logits(std::span<const float> logits, int count);

}  // namespace otherwords
