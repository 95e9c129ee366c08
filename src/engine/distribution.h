#pragma once

#include <span>

#include "core/language_model.h"
#include "core/tokenizer.h"
#include "engine/kernels/logits.h"

// What is asked of one row of logits, whoever computed it.
namespace otherwords {

// Lower than any real logit, and high enough that arithmetic on it stays finite. Such a token is impossible.
inline constexpr float lowest_logit = -1e9F;

// It is valid until the thread's next call. Refuses logits that are not numbers.
[[nodiscard]] Softmax distribution_of(std::span<const float> logits, const std::string& model);

[[nodiscard]] Prediction predict_from(const Softmax& row, const PredictionOptions& options,
                                      const Tokenizer& tokenizer);

[[nodiscard]] GivenToken weigh_token(const Softmax& row, TokenId token);

// Makes the draws with these indices.
void draw_from(const Softmax& row, std::span<const std::size_t> indices, std::span<const Draw> draws,
               const Tokenizer& tokenizer, std::span<DrawnToken> drawn);

}  // namespace otherwords
