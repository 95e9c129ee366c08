#pragma once

#include <vector>

#include "request/document.h"

namespace otherwords {

// Compares two scorings of one text by words, so their tokenizers may differ. Where either joins words in
// one token, those words are compared together. Words that either left unscored are left out.
[[nodiscard]] ModelComparison compare_words(const ScoreCondition& own, const ScoreCondition& other,
                                            int other_index);

}  // namespace otherwords
