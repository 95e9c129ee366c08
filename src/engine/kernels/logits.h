#pragma once

#include <span>
#include <vector>

#include "core/token.h"

namespace otherwords {

// Subtracting this from a logit gives its log-probability. Not finite if a logit is NaN or plus infinity.
[[nodiscard]] double log_sum_exp(std::span<const float> logits);

// The ids of the `count` highest logits: highest first, and the lower id first among equals.
[[nodiscard]] std::vector<TokenId> highest_logits(std::span<const float> logits, int count);

}  // namespace otherwords
