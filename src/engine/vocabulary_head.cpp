#include "engine/vocabulary_head.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "engine/checks.h"
#include "engine/kernels/parallel.h"
#include "engine/token_sampler.h"

namespace otherwords {

VocabularyHead::VocabularyHead(std::string model, Linear output, std::shared_ptr<const Tokenizer> tokenizer)
    : model_(std::move(model)), output_(std::move(output)), tokenizer_(std::move(tokenizer)) {}

void VocabularyHead::for_each_row(std::span<const HeadInput> inputs, const Monitor& monitor,
                                  const RowUse& use) {
  // Texts that are alike so far have one state, and share its logits.
  std::vector<std::vector<std::size_t>> groups;
  std::map<const float*, std::size_t> group_of;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const auto [entry, is_new] = group_of.emplace(inputs[i].state.data(), groups.size());
    if (is_new) groups.emplace_back();
    groups[entry->second].push_back(i);
  }

  constexpr std::size_t block_bytes = 19'400'000;  // 96 rows of GPT-2's, a whole number of tiles.
  const int vocabulary_size = output_.weights->outputs();
  const std::size_t block_rows = std::max<std::size_t>(block_bytes / sizeof(float) / vocabulary_size, 1);
  for (std::size_t first = 0; first < groups.size(); first += block_rows) {
    monitor.throw_if_stopped();
    const Rows block = states_.rows(static_cast<int>(std::min(block_rows, groups.size() - first)),
                                    output_.weights->inputs());
    for (int row = 0; row < block.count; ++row)
      std::ranges::copy(inputs[groups[first + row].front()].state, block[row].begin());
    const Rows logits = logits_.rows(block.count, vocabulary_size);
    apply_linear(output_, block, logits);
    parallel_for(block.count, [&](int row) {
      thread_local std::vector<float> weights;
      const Softmax distribution = softmax(logits[row], 1, weights);
      checked_result(distribution.normalizer(), model_);
      use(groups[first + row], distribution);
    });
  }
}

std::vector<Prediction> VocabularyHead::predict(std::span<const HeadInput> inputs,
                                                const PredictionOptions& options, const Monitor& monitor) {
  std::vector<Prediction> predictions(inputs.size());
  for_each_row(inputs, monitor, [&](std::span<const std::size_t> sharing, const Softmax& row) {
    const Prediction shared = summarize(row, options);
    for (const std::size_t i : sharing) {
      predictions[i] = shared;
      if (!inputs[i].given) continue;
      const float logit = row.logits[*inputs[i].given];
      predictions[i].given = {logit - row.normalizer(), 1 + count_above(row.logits, logit)};
    }
  });
  return predictions;
}

std::vector<DrawnToken> VocabularyHead::draw(std::span<const HeadInput> inputs, std::span<const Draw> draws,
                                             const Monitor& monitor) {
  std::vector<DrawnToken> drawn(draws.size());
  for_each_row(inputs, monitor, [&](std::span<const std::size_t> sharing, const Softmax& row) {
    thread_local std::vector<float> scratch;
    std::optional<TokenSampler> sampler;
    const SamplerSettings* settings = nullptr;
    for (const std::size_t i : sharing) {
      if (settings == nullptr || *settings != draws[i].sampler)
        sampler.emplace(row, draws[i].sampler, scratch);
      settings = &draws[i].sampler;
      const auto [id, logprob] = sampler->draw(draws[i].uniform);
      drawn[i] = {tokenizer_->token(id), row.logits[id] - row.normalizer(), logprob};
      sampler->describe(draws[i], drawn[i]);
    }
  });
  return drawn;
}

Prediction VocabularyHead::summarize(const Softmax& row, const PredictionOptions& options) const {
  const std::span<const float> logits = row.logits;
  const double normalizer = row.normalizer();
  Prediction prediction;
  for (const TokenId id : highest_logits(logits, options.top_k)) {
    prediction.top.push_back({tokenizer_->token(id), logits[id] - normalizer});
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

}  // namespace otherwords
