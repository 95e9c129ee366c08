#pragma once

#include <span>
#include <string>

#include "core/document.h"

namespace otherwords {

[[nodiscard]] std::string answers_csv(std::span<const AnswerCondition> conditions);
[[nodiscard]] std::string answer_forms_csv(std::span<const AnswerCondition> conditions);

}  // namespace otherwords
