#pragma once

#include <span>
#include <string>

#include "answers/document.h"
#include "terminal/terminal.h"

namespace otherwords {

// The words and sentences that matter most to the first few answers in `order`. `mark` names the condition.
[[nodiscard]] std::string draw_influences(const AnswersCondition& condition, std::string_view mark,
                                          std::span<const std::size_t> order, const Terminal& terminal);

}  // namespace otherwords
