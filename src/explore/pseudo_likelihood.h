#pragma once

#include <vector>

#include "core/encoders.h"
#include "score/document.h"
#include "core/tokenizer.h"

namespace otherwords {

// Tokens of which those from `first_scored` up to `end_scored` are scored, and the rest only read.
struct MaskedPassage {
  EncodedText text;
  int first_scored = 0;
  int end_scored = 0;
};

// How many of a passage's tokens the model sees at once. In a longer passage, these are the nearest to the
// token that is scored.
[[nodiscard]] int passage_room(const ModelInfo& model, const SpecialTokens& specials);

// Predicts each token with it masked (Salazar et al. 2020), and under `pll_word` the later pieces of its
// word too (Kauf and Ivanova 2023), since they would give it away. `specials` must have a mask.
[[nodiscard]] std::vector<Prediction> score_by_masking(MaskedModel& model, const SpecialTokens& specials,
                                                       const MaskedPassage& passage, ScoreMethod method,
                                                       const PredictionOptions& options,
                                                       const Monitor& monitor);

}  // namespace otherwords
