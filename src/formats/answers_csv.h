#pragma once

#include <span>

#include "request/document.h"
#include "record/csv.h"

namespace otherwords {

[[nodiscard]] CsvWriter answers_csv(std::span<const AnswerCondition> conditions);
[[nodiscard]] CsvWriter answer_forms_csv(std::span<const AnswerCondition> conditions);

}  // namespace otherwords
