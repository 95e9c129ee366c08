#pragma once

#include <span>

#include "samples/statistics/distances.h"
#include "samples/statistics/phrase_index.h"

namespace otherwords {

// Fills `modes` and `mode_separation`, from all the conditions together.
void find_modes(std::span<const SampleCondition> conditions, const PhraseIndex& index, Wording& wording,
                const Arithmetic& arithmetic, Statistics& statistics);

}  // namespace otherwords
