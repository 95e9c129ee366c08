#pragma once

#include <span>
#include <string_view>

#include "request/document.h"
#include "record/json.h"

namespace otherwords {

[[nodiscard]] std::string_view method_name(ScoreMethod method);

// The index of the first token that ends after `omit_before`.
[[nodiscard]] int first_reported_token(const ScoreCondition& condition);

// `TokenScore` and `ScoreCondition` of schemas.json.
[[nodiscard]] Json token_scores_json(std::span<const TokenScore> tokens);
void append_condition(std::string& text, const ScoreCondition& condition);

}  // namespace otherwords
