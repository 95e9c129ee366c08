#include "engine/vocabulary_head.h"

#include <algorithm>
#include <utility>

#include "engine/checks.h"
#include "engine/kernels/logits.h"
#include "engine/kernels/parallel.h"

namespace otherwords {

VocabularyHead::VocabularyHead(std::string model, Linear output, std::shared_ptr<const Tokenizer> tokenizer)
    : model_(std::move(model)), output_(std::move(output)), tokenizer_(std::move(tokenizer)) {}

std::vector<Prediction> VocabularyHead::predict(std::span<const std::span<const float>> states,
                                                const PredictionOptions& options, const Monitor& monitor) {
  constexpr std::size_t block_bytes = 20'000'000;
  const int vocabulary_size = output_.weights->outputs();
  const std::size_t block_rows = std::max<std::size_t>(block_bytes / sizeof(float) / vocabulary_size, 1);
  std::vector<Prediction> predictions(states.size());
  for (std::size_t first = 0; first < states.size(); first += block_rows) {
    monitor.throw_if_stopped();
    const Rows block = states_.gather(states.subspan(first, std::min(block_rows, states.size() - first)));
    const Rows logits = logits_.rows(block.count, vocabulary_size);
    apply_linear(output_, block, logits);
    parallel_for(block.count, [&](int row) { predictions[first + row] = summarize(logits[row], options); });
  }
  return predictions;
}

Prediction VocabularyHead::summarize(std::span<const float> logits, const PredictionOptions& options) const {
  const double normalizer = checked_result(log_sum_exp(logits), model_);
  Prediction prediction;
  for (const TokenId id : highest_logits(logits, options.top_k)) {
    prediction.top.push_back({tokenizer_->token(id), logits[id] - normalizer});
  }
  return prediction;
}

}  // namespace otherwords
