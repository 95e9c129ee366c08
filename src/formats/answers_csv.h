#pragma once

#include <span>

#include "core/document.h"
#include "formats/csv_writer.h"

namespace otherwords {

[[nodiscard]] CsvWriter answers_csv(std::span<const AnswerCondition> conditions);
[[nodiscard]] CsvWriter answer_forms_csv(std::span<const AnswerCondition> conditions);

}  // namespace otherwords
