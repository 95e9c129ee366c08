#pragma once

#include <span>
#include <string>

#include "terminal/terminal.h"
#include "request/document.h"

namespace otherwords {

// The answers in order of their best rank in any condition. With several conditions they stand side by side,
// with ratios.
[[nodiscard]] std::string draw_answers(std::span<const AnswerCondition> conditions, int AnswerRanks::* order,
                                       const Terminal& terminal);

}  // namespace otherwords
