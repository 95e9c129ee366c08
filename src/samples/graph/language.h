#pragma once

#include "request/document.h"

namespace otherwords {

// False if many of the outputs' words are in another script, or if their sentences have too few English stop
// words.
[[nodiscard]] bool looks_english(const SampleCondition& condition);

}  // namespace otherwords
