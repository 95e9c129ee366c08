#include "engine/vocabulary_head.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "engine/checks.h"
#include "engine/kernels/logits.h"
#include "engine/kernels/parallel.h"

namespace otherwords {

VocabularyHead::VocabularyHead(std::string model, Linear output, std::shared_ptr<const Tokenizer> tokenizer)
    : model_(std::move(model)), output_(std::move(output)), tokenizer_(std::move(tokenizer)) {}

std::vector<Prediction> VocabularyHead::predict(std::span<const HeadInput> inputs,
                                                const PredictionOptions& options, const Monitor& monitor) {
  constexpr std::size_t block_bytes = 20'000'000;
  const int vocabulary_size = output_.weights->outputs();
  const std::size_t block_rows = std::max<std::size_t>(block_bytes / sizeof(float) / vocabulary_size, 1);
  std::vector<Prediction> predictions(inputs.size());
  for (std::size_t first = 0; first < inputs.size(); first += block_rows) {
    monitor.throw_if_stopped();
    const Rows block = states_.rows(static_cast<int>(std::min(block_rows, inputs.size() - first)),
                                    output_.weights->inputs());
    for (int row = 0; row < block.count; ++row)
      std::ranges::copy(inputs[first + row].state, block[row].begin());
    const Rows logits = logits_.rows(block.count, vocabulary_size);
    apply_linear(output_, block, logits);
    parallel_for(block.count, [&](int row) {
      predictions[first + row] = summarize(logits[row], inputs[first + row].given, options);
    });
  }
  return predictions;
}

Prediction VocabularyHead::summarize(std::span<const float> logits, std::optional<TokenId> given,
                                     const PredictionOptions& options) const {
  const double normalizer = checked_result(log_sum_exp(logits), model_);
  Prediction prediction;
  for (const TokenId id : highest_logits(logits, options.top_k)) {
    prediction.top.push_back({tokenizer_->token(id), logits[id] - normalizer});
  }
  if (given) prediction.given = {logits[*given] - normalizer, 1 + count_above(logits, logits[*given])};
  if (options.spread) {
    const auto [mean, mean_square] = logprob_moments(logits, normalizer);
    prediction.spread = {
        .entropy_bits = std::max(-mean, 0.0) / std::numbers::ln2,
        .deviation_bits = std::sqrt(std::max(mean_square - (mean * mean), 0.0)) / std::numbers::ln2};
  }
  for (const auto& set : options.mass_of)
    prediction.masses.push_back(weighted_mass(logits, normalizer, *set));
  return prediction;
}

}  // namespace otherwords
