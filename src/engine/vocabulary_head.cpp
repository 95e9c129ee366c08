#include "engine/vocabulary_head.h"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/distribution.h"
#include "engine/kernels/parallel.h"

namespace otherwords {

VocabularyHead::VocabularyHead(std::string model, Linear output, std::shared_ptr<const Tokenizer> tokenizer,
                               float logit_cap)
    : model_(std::move(model)),
      output_(std::move(output)),
      tokenizer_(std::move(tokenizer)),
      logit_cap_(logit_cap) {}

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
    // A model with a cap has no bias here, so the state can be divided in the logits' place.
    for (int row = 0; logit_cap_ > 0 && row < block.count; ++row)
      for (float& each : block[row]) each /= logit_cap_;
    apply_linear(output_, block, logits,
                 {.activation = logit_cap_ > 0 ? Activation::tanh : Activation::none});
    parallel_for(block.count, [&](int row) {
      if (logit_cap_ > 0)
        for (float& each : logits[row]) each *= logit_cap_;
      use(groups[first + row], distribution_of(logits[row], model_));
    });
  }
}

std::vector<Prediction> VocabularyHead::predict(std::span<const HeadInput> inputs,
                                                const PredictionOptions& options, const Monitor& monitor) {
  std::vector<Prediction> predictions(inputs.size());
  for_each_row(inputs, monitor, [&](std::span<const std::size_t> sharing, const Softmax& row) {
    const Prediction shared = predict_from(row, options, *tokenizer_);
    for (const std::size_t i : sharing) {
      predictions[i] = shared;
      if (inputs[i].given) predictions[i].given = weigh_token(row, *inputs[i].given);
    }
  });
  return predictions;
}

std::vector<DrawnToken> VocabularyHead::draw(std::span<const HeadInput> inputs, std::span<const Draw> draws,
                                             const Monitor& monitor) {
  std::vector<DrawnToken> drawn(draws.size());
  for_each_row(inputs, monitor, [&](std::span<const std::size_t> sharing, const Softmax& row) {
    draw_from(row, sharing, draws, *tokenizer_, drawn);
  });
  return drawn;
}

}  // namespace otherwords
