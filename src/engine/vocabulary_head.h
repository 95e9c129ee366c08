#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/language_model.h"
#include "core/tokenizer.h"
#include "engine/kernels/linear.h"
#include "engine/kernels/logits.h"

namespace otherwords {

struct HeadInput {
  std::span<const float> state;
  std::optional<TokenId> given;
};

// Turns final states into predictions. It holds the logits of a block of rows at a time, never of all.
class VocabularyHead {
 public:
  VocabularyHead(std::string model, Linear output, std::shared_ptr<const Tokenizer> tokenizer,
                 float logit_cap = 0);

  [[nodiscard]] std::vector<Prediction> predict(std::span<const HeadInput> inputs,
                                                const PredictionOptions& options, const Monitor& monitor);

  [[nodiscard]] std::vector<DrawnToken> draw(std::span<const HeadInput> inputs, std::span<const Draw> draws,
                                             const Monitor& monitor);

 private:
  // Gets the indices of the inputs that have one state, and its distribution. It is called on several
  // threads.
  using RowUse = std::function<void(std::span<const std::size_t>, const Softmax&)>;

  void for_each_row(std::span<const HeadInput> inputs, const Monitor& monitor, const RowUse& use);

  std::string model_;
  Linear output_;
  std::shared_ptr<const Tokenizer> tokenizer_;
  float logit_cap_;
  RowBuffer states_;
  RowBuffer logits_;
};

}  // namespace otherwords
