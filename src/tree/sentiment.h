#pragma once

#include <span>
#include <vector>

#include "request/run_context.h"
#include "tree/document.h"
#include "tree/operation.h"

namespace otherwords {

// A substitute, with a warning, if this is the usual classifier and it cannot be fetched.
[[nodiscard]] std::string available_classifier(const std::string& name, RunContext& context);

// Classifies the text of each branch, from the root to its leaf, and on request to each of its words.
[[nodiscard]] SentimentSource judge_branches(std::span<TreeCondition> conditions, const TreeRequest& request,
                                             RunContext& context);

}  // namespace otherwords
