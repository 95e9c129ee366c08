#pragma once

#include <cstddef>
#include <vector>

#include "core/document.h"

namespace otherwords {

// Edits worth trying for one word of a scored sentence, without their gains. They come from the model's own
// alternatives, which should be many, and from the word's spelling; no word has a rule of its own.
[[nodiscard]] std::vector<Suggestion> propose_edits(const ScoreCondition& sentence, std::size_t word_index);

}  // namespace otherwords
