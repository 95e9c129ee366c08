#pragma once

#include <vector>

#include "score/document.h"
#include "score/proofread/dictionary.h"
#include "score/scorer.h"

namespace otherwords {

// Where the words begin that the dictionary lacks, and has something near to.
[[nodiscard]] std::vector<int> misspelled_offsets(const std::string& text, const Dictionary& dictionary);

// Suggestions for the words of a scored text that have any of these code points, best first. The edits are
// proofreading's, and each is judged by scoring its whole sentence again, alone but for the context before
// the first.
[[nodiscard]] std::vector<Suggestion> suggest_edits(const ScoreCondition& condition, std::vector<int> offsets,
                                                    const PlannedCondition& model, ScoreSettings settings,
                                                    const Dictionary& dictionary, const RunContext& context);

}  // namespace otherwords
