#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "samples/statistics/pairing.h"
#include "samples/statistics/phrase_index.h"

namespace otherwords {

// Those that differ between conditions a and b at a false discovery rate of 5%, the surest first, without
// fragments. Each `phrase` is an entry of the index.
[[nodiscard]] std::vector<DifferingPhrase> find_differing_phrases(const PhraseIndex& index, int a, int b,
                                                                  std::span<const Stratum> strata,
                                                                  std::size_t most);

}  // namespace otherwords
