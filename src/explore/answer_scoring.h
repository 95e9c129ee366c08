#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "core/answers.h"
#include "core/language_model.h"

namespace otherwords {

struct WordEnds {
  // The tokens that show a word to be over, in sets that do not overlap. None if a model cannot weigh them.
  std::vector<std::shared_ptr<const TokenSet>> sets;

  [[nodiscard]] bool has(TokenId id) const;
};

// Is told before each batch how many forms are done, and of how many.
using FormsListener = std::function<void(std::size_t done, std::size_t total)>;

// Gives each form its log-probabilities, and each answer their sum. The forms must have their tokens, and no
// two the same. Their events are then disjoint, so the answers' probabilities total at most 1.
void score_answers(LanguageModel& model, const Prefix& prompt, const WordEnds& ends,
                   std::span<Answer> answers, const Monitor& monitor, const FormsListener& on_forms);

}  // namespace otherwords
