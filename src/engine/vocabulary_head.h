#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/language_model.h"
#include "core/tokenizer.h"
#include "engine/kernels/linear.h"

namespace otherwords {

struct HeadInput {
  std::span<const float> state;
  std::optional<TokenId> given;
};

// Turns final states into predictions. It holds the logits of a block of rows at a time, never of all.
class VocabularyHead {
 public:
  VocabularyHead(std::string model, Linear output, std::shared_ptr<const Tokenizer> tokenizer);

  [[nodiscard]] std::vector<Prediction> predict(std::span<const HeadInput> inputs,
                                                const PredictionOptions& options, const Monitor& monitor);

 private:
  [[nodiscard]] Prediction summarize(std::span<const float> logits, std::optional<TokenId> given,
                                     const PredictionOptions& options) const;

  std::string model_;
  Linear output_;
  std::shared_ptr<const Tokenizer> tokenizer_;
  RowBuffer states_;
  RowBuffer logits_;
};

}  // namespace otherwords
