#pragma once

#include <span>

#include "core/language_model.h"
#include "score/document.h"

namespace otherwords {

// Copies a prediction's numbers to the token that it was made for.
void apply_prediction(const Prediction& prediction, TokenScore& token);

// Tokens that were not scored count for nothing.
[[nodiscard]] ScoreSummary summarize_scores(std::span<const TokenScore> tokens);

}  // namespace otherwords
