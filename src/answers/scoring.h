#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "answers/document.h"
#include "core/language_model.h"
#include "explore/word_ends.h"

namespace otherwords {

// The answers to one prompt. Their forms must have their tokens, and no two the same. Their events are then
// disjoint, so the answers' probabilities total at most 1.
struct AnswerSet {
  Prefix prompt;
  std::span<Answer> answers;
};

// Is told before each batch how many forms are done.
using FormsListener = std::function<void(std::size_t done)>;

// Gives each form its log-probabilities, and each answer their sum. The sets share forward passes. `ends` is
// null for a model that cannot weigh sets of tokens.
void score_answers(LanguageModel& model, WordEndSets* ends, std::span<const AnswerSet> sets,
                   const Monitor& monitor, const FormsListener& on_forms);

// Nothing if no form has a probability.
[[nodiscard]] std::optional<double> sum_of(std::span<const AnswerForm> forms);

// From each answer's `logprob` and `premise_logprob`, all the rest. Ratios are to the first condition, and
// every condition has the same answers. Odds are against the answer at `versus`.
void derive_answer_measures(std::span<AnswersCondition> conditions, std::optional<std::size_t> versus);

}  // namespace otherwords
