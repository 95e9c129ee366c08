#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "answers/document.h"
#include "core/language_model.h"
#include "explore/word_ends.h"

namespace otherwords {

// Is told before each batch how many forms are done, and of how many.
using FormsListener = std::function<void(std::size_t done, std::size_t total)>;

// Gives each form its log-probabilities, and each answer their sum. The forms must have their tokens, and no
// two the same. Their events are then disjoint, so the answers' probabilities total at most 1. `ends` is null
// for a model that cannot weigh sets of tokens.
void score_answers(LanguageModel& model, const Prefix& prompt, WordEndSets* ends, std::span<Answer> answers,
                   const Monitor& monitor, const FormsListener& on_forms);

// From each answer's `logprob` and `premise_logprob`, all the rest. Ratios are to the first condition, and
// every condition has the same answers.
void derive_answer_measures(std::span<AnswersCondition> conditions);

}  // namespace otherwords
