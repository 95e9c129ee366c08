#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "answers/operation.h"
#include "request/conditions.h"

namespace otherwords {

// The study of a run's answers: of their log-odds against one of them, or else of their probabilities.
class AnswersStudy {
 public:
  // Checks the design before anything is scored. `versus` is an index of `answers`.
  AnswersStudy(const AnswersRequest& request, std::span<const PlannedCondition> planned,
               std::span<const Answer> answers, std::optional<std::size_t> versus);

  // `places` has each planned condition's index in the document, unless the run did not reach it.
  void add_to(AnswersDocument& document, std::span<const std::optional<int>> places,
              RunContext& context) const;

 private:
  [[nodiscard]] std::optional<double> value_of(std::span<const Answer> answers, int index) const;

  std::optional<std::size_t> versus_;
  bool is_within_;             // It is about the chances within the next tokens, and not the very next.
  std::vector<int> measured_;  // The answers that have a row for each condition.
  StudyMeasure measure_;
  Design design_;
};

}  // namespace otherwords
