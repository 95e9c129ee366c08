#include "engine/vocabulary_head.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "engine/checks.h"
#include "engine/kernels/parallel.h"
#include "engine/token_lottery.h"

namespace otherwords {

VocabularyHead::VocabularyHead(std::string model, Linear output, std::shared_ptr<const Tokenizer> tokenizer)
    : model_(std::move(model)), output_(std::move(output)), tokenizer_(std::move(tokenizer)) {}

void VocabularyHead::for_each_row(std::span<const HeadInput> inputs, const Monitor& monitor,
                                  const std::function<void(std::size_t, const Softmax&)>& use) {
  constexpr std::size_t block_bytes = 19'400'000;  // 96 rows of GPT-2's, a whole number of tiles.
  const int vocabulary_size = output_.weights->outputs();
  const std::size_t block_rows = std::max<std::size_t>(block_bytes / sizeof(float) / vocabulary_size, 1);
  for (std::size_t first = 0; first < inputs.size(); first += block_rows) {
    monitor.throw_if_stopped();
    const Rows block = states_.rows(static_cast<int>(std::min(block_rows, inputs.size() - first)),
                                    output_.weights->inputs());
    for (int row = 0; row < block.count; ++row)
      std::ranges::copy(inputs[first + row].state, block[row].begin());
    const Rows logits = logits_.rows(block.count, vocabulary_size);
    apply_linear(output_, block, logits);
    parallel_for(block.count, [&](int row) {
      thread_local std::vector<float> weights;
      const Softmax distribution = softmax(logits[row], 1, weights);
      checked_result(distribution.normalizer(), model_);
      use(first + row, distribution);
    });
  }
}

std::vector<Prediction> VocabularyHead::predict(std::span<const HeadInput> inputs,
                                                const PredictionOptions& options, const Monitor& monitor) {
  std::vector<Prediction> predictions(inputs.size());
  for_each_row(inputs, monitor, [&](std::size_t i, const Softmax& row) {
    predictions[i] = summarize(row, inputs[i].given, options);
  });
  return predictions;
}

std::vector<DrawnToken> VocabularyHead::draw(std::span<const HeadInput> inputs, std::span<const Draw> draws,
                                             const Monitor& monitor) {
  // Outputs that are alike so far have one state, and share its logits.
  std::vector<HeadInput> distinct;
  std::map<const float*, std::vector<std::size_t>> draws_of;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    std::vector<std::size_t>& own = draws_of[inputs[i].state.data()];
    if (own.empty()) distinct.push_back(inputs[i]);
    own.push_back(i);
  }
  std::vector<DrawnToken> drawn(draws.size());
  for_each_row(distinct, monitor, [&](std::size_t input, const Softmax& row) {
    thread_local std::vector<float> scratch;
    std::optional<TokenLottery> lottery;
    const SamplerSettings* settings = nullptr;
    for (const std::size_t i : draws_of.at(distinct[input].state.data())) {
      if (settings == nullptr || *settings != draws[i].sampler)
        lottery.emplace(row.logits, draws[i].sampler, scratch);
      settings = &draws[i].sampler;
      const auto [id, logprob] = lottery->draw(draws[i].uniform);
      drawn[i] = {tokenizer_->token(id), row.logits[id] - row.normalizer(), logprob};
    }
  });
  return drawn;
}

Prediction VocabularyHead::summarize(const Softmax& row, std::optional<TokenId> given,
                                     const PredictionOptions& options) const {
  const std::span<const float> logits = row.logits;
  const double normalizer = row.normalizer();
  Prediction prediction;
  for (const TokenId id : highest_logits(logits, options.top_k)) {
    prediction.top.push_back({tokenizer_->token(id), logits[id] - normalizer});
  }
  if (given) prediction.given = {logits[*given] - normalizer, 1 + count_above(logits, logits[*given])};
  if (options.spread) {
    const auto [mean, mean_square] = logprob_moments(row);
    prediction.spread = {
        .entropy_bits = std::max(-mean, 0.0) / std::numbers::ln2,
        .deviation_bits = std::sqrt(std::max(mean_square - (mean * mean), 0.0)) / std::numbers::ln2};
  }
  for (const auto& set : options.mass_of) prediction.masses.push_back(weighted_mass(row, *set));
  return prediction;
}

}  // namespace otherwords
