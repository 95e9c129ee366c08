#pragma once

#include <span>

#include "request/document.h"

namespace otherwords {

// From each answer's `logprob` and `premise_logprob`, all the rest. Ratios are to the first condition, and
// every condition has the same answers.
void derive_answer_measures(std::span<AnswerCondition> conditions);

}  // namespace otherwords
