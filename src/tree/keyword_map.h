#pragma once

#include <span>

#include "request/conditions.h"

namespace otherwords {

// By the language model's own embeddings, or by the request's `embedder` if the conditions' models differ.
[[nodiscard]] KeywordMap map_keywords(std::span<TreeCondition> conditions,
                                      std::span<const PlannedCondition> planned, const Request& request,
                                      RunContext& context);

}  // namespace otherwords
