#pragma once

#include <span>

#include "request/document.h"
#include "score/scorer.h"

namespace otherwords {

// Lays out a text that follows the settings' context ids, or in a chat the condition's prompt tokens. It is
// the settings' `text_ids` if there are any, and the condition then gets the text that those spell. Returns
// all the ids.
[[nodiscard]] std::vector<TokenId> place_given_tokens(ScoreCondition& condition,
                                                      const ScoreSettings& settings, const ModelPlan& model);

}  // namespace otherwords
