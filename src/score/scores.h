#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/language_model.h"
#include "score/document.h"
#include "text/segments.h"

// From a model's predictions to the scores of tokens, words and texts.
namespace otherwords {

// Copies a prediction's numbers to the token that it was made for.
void apply_prediction(const Prediction& prediction, TokenScore& token);

// Tokens that were not scored count for nothing.
[[nodiscard]] ScoreSummary summarize_scores(std::span<const TokenScore> tokens);

// What the model expected at a place between two tokens.
struct BoundaryOdds {
  // That a word is over here, which the end of the text shows too. None where nothing can show it.
  std::optional<double> word_over;
  double space = 0;  // That the next token begins with white space. Only for the `whitespace` rule.
};

// Before each token and after the last: the ending of the word that is over there, if there is one.
[[nodiscard]] std::vector<std::string_view> word_endings(const ScoreCondition& condition);

// Fills in a condition's words, and its region if it has one, from its tokens. `odds` are for before each
// token and after the last, or empty if the model cannot tell.
//
// A word has the tokens that overlap it, and a lone space just before them. Words that share a token are
// one word. docs/text.md gives the correction of Pimentel and Meister (2024) as it is used here.
void score_words(ScoreCondition& condition, WordRule rule, std::span<const std::optional<BoundaryOdds>> odds);

// Compares two scorings of one text by words, so their tokenizers may differ. Where either joins words in
// one token, those words are compared together. Words that either left unscored are left out.
[[nodiscard]] ModelComparison compare_words(const ScoreCondition& own, const ScoreCondition& other,
                                            int other_index);

}  // namespace otherwords
