#pragma once

#include <span>
#include <vector>

#include "request/document.h"
#include "request/field.h"
#include "request/request.h"
#include "request/run_context.h"

namespace otherwords {

[[nodiscard]] std::vector<Field> sentiment_fields();

// With a substitute, and a warning, if the default classifier cannot be fetched.
[[nodiscard]] Request with_available_classifier(const Request& request, RunContext& context);

// Classifies the text of each branch, from the root to its leaf, and on request to each of its words.
[[nodiscard]] SentimentSource judge_branches(std::span<TreeCondition> conditions, const Request& request,
                                             RunContext& context);

}  // namespace otherwords
