#pragma once

#include <memory>
#include <vector>

#include "core/language_model.h"
#include "engine/model_plan.h"
#include "text/segments.h"

namespace otherwords {

// The two sets of `BoundaryOdds`: the tokens that show a word to be over, then those that end the text.
[[nodiscard]] std::vector<std::shared_ptr<const TokenSet>> make_boundary_sets(const ModelPlan& model,
                                                                              WordRule rule);

}  // namespace otherwords
