#include "answers/preview.h"

#include <algorithm>

#include "answers/scoring.h"

namespace otherwords {

void Preview::offer() {
  constexpr std::size_t most_answers = 2000;
  if (!context_->on_event || conditions_.size() > limits::conditions || !pace_.is_due()) return;
  PreviewEvent event;
  AnswersDocument& document = event.document;
  std::ranges::copy_if(conditions_, std::back_inserter(document.conditions),
                       [](const AnswersCondition& each) { return !each.answers.empty(); });
  if (document.conditions.empty() ||
      conditions_.size() * document.conditions.front().answers.size() > most_answers)
    return;
  derive_answer_measures(document.conditions, versus_);
  document.request = request_->recorded();
  document.complete = false;
  context_->send(event);
}

}  // namespace otherwords
