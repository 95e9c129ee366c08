#include "engine/distribution.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/checks.h"
#include "engine/token_sampler.h"

namespace otherwords {

Softmax distribution_of(std::span<const float> logits, const std::string& model) {
  thread_local std::vector<float> weights;
  const Softmax distribution = softmax(logits, 1, weights);
  checked_result(distribution.normalizer(), model);
  return distribution;
}

Prediction predict_from(const Softmax& row, const PredictionOptions& options, const Tokenizer& tokenizer) {
  const double normalizer = row.normalizer();
  Prediction prediction;
  for (const TokenId id : highest_logits(row.logits, options.top_k)) {
    if (row.logits[id] > lowest_logit)
      prediction.top.push_back({tokenizer.token(id), row.logits[id] - normalizer});
  }
  if (options.spread) {
    const auto [mean, mean_square] = logprob_moments(row);
    prediction.spread = {
        .entropy_bits = std::max(-mean, 0.0) / std::numbers::ln2,
        .deviation_bits = std::sqrt(std::max(mean_square - (mean * mean), 0.0)) / std::numbers::ln2};
  }
  for (const auto& set : options.mass_of) prediction.masses.push_back(weighted_mass(row, *set));
  return prediction;
}

GivenToken weigh_token(const Softmax& row, TokenId token) {
  const float logit = row.logits[token];
  return {logit - row.normalizer(), 1 + count_above(row.logits, logit)};
}

void draw_from(const Softmax& row, std::span<const std::size_t> indices, std::span<const Draw> draws,
               const Tokenizer& tokenizer, std::span<DrawnToken> drawn) {
  thread_local std::vector<float> scratch;
  std::optional<TokenSampler> sampler;
  const SamplerSettings* settings = nullptr;
  for (const std::size_t i : indices) {
    if (settings == nullptr || *settings != draws[i].sampler) sampler.emplace(row, draws[i].sampler, scratch);
    settings = &draws[i].sampler;
    const auto [id, logprob] = sampler->draw(draws[i].uniform);
    drawn[i] = {tokenizer.token(id), row.logits[id] - row.normalizer(), logprob};
    sampler->describe(draws[i], drawn[i]);
  }
}

}  // namespace otherwords
