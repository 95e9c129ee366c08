#pragma once

#include "core/language_model.h"
#include "remote/server_vocabulary.h"

// From a server's values to predictions. A reply that is wrong is an error, and one that is missing is
// unknown.
namespace otherwords::remote {

// Likeliest first, and the lower id first among equals.
void keep_likeliest(std::vector<WireToken>& tokens, int count);

// Whether their probabilities add up to more than 1, by more than a server's rounding.
[[nodiscard]] bool exceed_certainty(std::span<const WireToken> tokens);

// A log-probability of 0 with no alternatives is a server's placeholder, and not certainty.
[[nodiscard]] bool is_placeholder(const WireStep& step);

// A step for each scored token of the passage, and no other.
[[nodiscard]] std::vector<WireStep> steps_of_passage(std::vector<WireStep> steps, const Passage& passage,
                                                     const WirePrompt& prompt, ServerVocabulary& vocabulary,
                                                     Connection& connection);

[[nodiscard]] std::vector<Prediction> predictions_of(std::vector<WireStep> steps, int top_k,
                                                     ServerVocabulary& vocabulary, Connection& connection);

}  // namespace otherwords::remote
