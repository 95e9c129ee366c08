#pragma once

#include <vector>

#include "score/document.h"
#include "score/scorer.h"

namespace otherwords {

// Suggestions for the words of a scored text that have any of these code points, best first. Each edit is
// judged by scoring its whole sentence again, alone but for the context before the first.
[[nodiscard]] std::vector<Suggestion> suggest_edits(const ScoreCondition& condition, std::vector<int> offsets,
                                                    const PlannedCondition& model, ScoreSettings settings,
                                                    const RunContext& context);

}  // namespace otherwords
