#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "request/document.h"

namespace otherwords {

// In bytes.
[[nodiscard]] std::size_t edit_distance(std::string_view a, std::string_view b);

// The words that are one token of a vocabulary, without their leading space.
using Lexicon = std::vector<std::string>;

// Edits worth trying for one word of a scored sentence, without their gains. They come from the model's own
// alternatives, which should be many, and from the word's spelling; no word has a rule of its own.
[[nodiscard]] std::vector<Suggestion> propose_edits(const ScoreCondition& sentence, std::size_t word_index,
                                                    const Lexicon& lexicon);

}  // namespace otherwords
